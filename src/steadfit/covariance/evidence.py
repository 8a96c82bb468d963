"""How surely a group of points is not of one Gaussian with the rest, however it was picked.

Evidence is minus the log of a p-value that is multiplied by the number of groups of that size. So
it stays valid for the best group that any search can find, at any sample size.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaln, gammaln

from steadfit.core.linalg import squares, unit

NEEDED = 4.5
THREE_TESTS = 4.0
"""What adding up the evidence of three tests, in place of one, gains by chance."""


def _log_choices(n: int, k: np.ndarray) -> np.ndarray:
    """Sizes share the level as 1/k², since small groups are the ones short of evidence."""
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1) + 2 * np.log(np.maximum(k / 2, 1))


def _log_beta_tail(log_x: np.ndarray, a: np.ndarray, b: ArrayLike) -> np.ndarray:
    """An upper bound on the log of Beta(a, b)'s lower tail, tight where it is small."""
    x = np.minimum(np.exp(log_x), 1 - 1e-12)
    rest = 1 - x * np.maximum((a + b) / (a + 1), 1)
    first = a * log_x + b * np.log1p(-x) - np.log(a) - betaln(a, b)
    return np.where(rest > 0, np.minimum(first - np.log(np.maximum(rest, 1e-300)), 0), 0)


def _wilks(n: int, k: np.ndarray | int, sum_squared: ArrayLike) -> np.ndarray:
    """The share of the variance along a group's shift that is left within it and the rest."""
    return np.maximum(1 - n * np.asarray(sum_squared) / (k * (n - k) * (n - 1)), 1e-15)


def of_shift(n: int, p: int, k: ArrayLike, sum_squared: ArrayLike) -> np.ndarray:
    """For k of n whitened points whose sum has this squared length: Hotelling's test."""
    k = np.asarray(k, float)
    wilks = _wilks(n, k, sum_squared)
    return -_log_beta_tail(np.log(wilks), np.asarray((n - p - 1) / 2), p / 2) - _log_choices(n, k)


def of_scatter(n: int, p: int, k: ArrayLike, log_wilks: np.ndarray, used: float = 1) -> np.ndarray:
    """For k points without which the scatter's determinant falls by this much: Rao's F.

    ``used`` is the number of parameters in the mean of each coordinate.
    """
    k = np.asarray(k, float)
    power = np.sqrt(np.where(p * k > 2, (p * p * k * k - 4) / np.maximum(p * p + k * k - 5, 1), 1))
    freedom = (n - used - (p + k + 1) / 2) * power - p * k / 2 + 1
    return -_log_beta_tail(log_wilks / power, freedom / 2, p * k / 2) - _log_choices(n, k)


def of_clump(z: np.ndarray, members: np.ndarray) -> float:
    """For whitened points that are shifted together, or close together, or both."""
    (p, n), group = z.shape, z[:, members]
    k, total = group.shape[1], group.sum(axis=1)
    centred = group - total[:, None] / k
    along, freedom = squares(centred.T @ unit(total[:, None]))[0], (k - 1) * np.array([1, p - 1])
    spreads = np.array([along, squares(centred).sum() - along]) / np.maximum(freedom, 1)
    # Whitening has shrunk everything along the shift; that is the shift's evidence, not tightness.
    spreads[0] /= _wilks(n, k, total @ total)
    spreads = spreads.clip(1e-4, 1)
    tightness = freedom @ (spreads - 1 - np.log(spreads)) / 2  # Chernoff's bound for a χ²
    return float(of_shift(n, p, k, total @ total) + tightness - THREE_TESTS)
