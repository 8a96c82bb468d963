"""How surely a group of points is not of one Gaussian with the rest, however it was picked.

Evidence is minus the log of a p-value that is multiplied by the number of groups of that size. So
it stays valid for the best group that any search can find, at any sample size.
"""

import numpy as np
from scipy.special import betaln, gammaln

from steadfit.core.linalg import squares, unit
from steadfit.covariance import tuning


def _log_choices(n: int, k: np.ndarray) -> np.ndarray:
    """Sizes share the level as 1/k², since small groups are the ones short of evidence."""
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1) + 2 * np.log(np.maximum(k / 2, 1))


def _log_beta_tail(x: np.ndarray, a: float, b: float) -> np.ndarray:
    """An upper bound on the log of Beta(a, b)'s lower tail, tight where it is small."""
    x = np.minimum(x, 1 - 1e-12)
    rest = np.maximum(1 - x * max((a + b) / (a + 1), 1), 1e-300)
    return np.minimum(a * np.log(x) + b * np.log1p(-x) - np.log(a * rest) - betaln(a, b), 0)


def wilks(n: int, k: np.ndarray, sum_squared: np.ndarray) -> np.ndarray:
    """The share of the variance along a group's shift that is left within it and the rest."""
    return np.maximum(1 - sum_squared * (n / (k * (n - k) * (n - 1.0))), 1e-15)


def of_shift(n: int, p: int, k: np.ndarray, sum_squared: np.ndarray) -> np.ndarray:
    """For k of n whitened points whose sum has this squared length: Hotelling's test."""
    return -_log_beta_tail(wilks(n, k, sum_squared), (n - p - 1) / 2, p / 2) - _log_choices(n, k)


def of_clumps(z: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each row of ``groups``: that those whitened points are shifted, or close, or both."""
    (p, n), members = z.shape, groups.astype(float)
    k, totals = members.sum(axis=1), z @ members.T
    shifts = squares(totals)
    along = np.einsum("gn,gn->g", (unit(totals).T @ z) ** 2, members) - shifts / k
    freedom = np.outer([1, p - 1], k - 1)
    spreads = np.array([along, members @ squares(z) - shifts / k - along]) / np.maximum(freedom, 1)
    # Whitening has shrunk everything along the shift; that is the shift's evidence, not tightness.
    spreads[0] /= wilks(n, k, shifts)
    spreads = spreads.clip(1e-4, 1)
    tightness = (freedom * (spreads - 1 - np.log(spreads))).sum(axis=0) / 2  # Chernoff's, for a χ²
    return of_shift(n, p, k, shifts) + tightness - tuning.THREE_TESTS
