"""How much each row counts in the S-scale.

A plane can pass through a tight clump at the price of one parameter, and is then paid with a tiny
residual for each of its rows. That is how a cluster breaks the plain S-estimator. So the rows of a
clump count as few. Counts only rank the fits: in the M-step every row counts once.
"""

import numpy as np
from scipy.special import chdtri

from steadfit.core.linalg import SINGULAR, squares
from steadfit.core.ordering import evenly
from steadfit.core.problem import reined
from steadfit.core.scales import middle
from steadfit.regression import tuning


def clump_counts(points: np.ndarray) -> np.ndarray:
    """1 for an ordinary point, and less for one that is more crowded or more isolated.

    A point's reach is the distance within which a fifteenth of the points lie. It is crowded if
    that is short, and in an isolated clump if it is short beside the distance to a quarter of them.
    """
    z = _whitened(points).astype(np.float32)
    others = z[:, evenly(np.arange(z.shape[1]), tuning.REFERENCE_ROWS)]
    gaps, count = np.sort(squares(others) - 2 * z.T @ others), others.shape[1]
    ranks = np.array([tuning.CLUMP_SHARE, tuning.SURROUNDING_SHARE]) * count
    ranks = np.minimum(np.maximum(ranks.astype(int), 4), count - 1)
    near, far = np.maximum(gaps[:, ranks].T + squares(z), 1e-4)
    reaches = np.array([near, near / far], float)
    relative = (reaches / middle(reaches)[:, None]).min(axis=0) / tuning.USUAL_REACH**2
    return np.minimum(np.maximum(relative, tuning.LEAST_COUNT), 1)


def remoteness(x: np.ndarray) -> np.ndarray:
    """The squared length of each point, in units in which 99% of a Gaussian bulk is within 1."""
    lengths, (usual, unusual) = squares(x), chdtri(max(len(x), 1), [0.5, tuning.LEVERAGE_LEVEL])
    return lengths / (middle(lengths) * unusual / usual + SINGULAR)


def leverage_counts(x: np.ndarray) -> np.ndarray:
    """Less than 1 for the few rows whose standardised predictors lie apart from the others'.

    To fit a tenth of the rows, the plain S-scale accepts 30% more variance in all the others. With
    leverage, that is enough to flatten a slope.
    """
    lengths = remoteness(x)
    # The tail of a skewed predictor has rows on both sides of the limit, and loses nothing.
    near, far = (int((lengths > edge).sum()) for edge in tuning.LEVERAGE_VALLEY)
    discounts = (1 - np.maximum(lengths, 1) ** -2) * max(1 - (near - far) / max(far, 1), 0)
    return 1 - discounts * min(tuning.LEVERAGE_DISCOUNT / (discounts.mean() + 1e-300), 0.99)


def _whitened(points: np.ndarray) -> np.ndarray:
    """By the classical covariance: a robust one would stretch the thin core of skewed columns."""
    points = points / (np.abs(points).mean(axis=1)[:, None] + 1e-300)
    points = points * reined(points, tuning.WILD)
    points -= points.mean(axis=1)[:, None]
    variances, axes = np.linalg.eigh(points @ points.T / points.shape[1])
    return (axes / np.sqrt(np.maximum(variances, SINGULAR))).T @ points
