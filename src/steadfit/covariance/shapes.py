"""Tests of whether the bulk is Gaussian. They only decide which other models get a try."""

from functools import cache

import numpy as np
from scipy.special import betainc, chdtrc, ndtr, ndtri, stdtr

from steadfit.core.linalg import squares
from steadfit.covariance import tuning
from steadfit.covariance.gaussian import Gaussian

EDGES = np.r_[np.arange(0, 4, 0.25), 4, 4.5, 5, 6, 8]
"""Of the bins in which cells are counted, by their distance from the bulk's mean."""


def moments(x: np.ndarray, used: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The skewness and the excess kurtosis of each row of x, or of its ``used`` cells."""
    used = np.ones((1, x.shape[1]), bool) if used is None else used
    x, counts = np.where(used, x, 0), np.maximum(used.sum(axis=1), 1)
    x = (x - (x.sum(axis=1) / counts)[:, None]) * used
    x /= np.sqrt(np.einsum("pn,pn->p", x, x) / counts)[:, None] + 1e-300
    squared = x * x
    third, fourth = (np.einsum("pn,pn->p", squared, power) / counts for power in (x, squared))
    return third, fourth - 3


def has_odd_cells(x: np.ndarray, bulk: Gaussian) -> bool:
    """Whether the columns, or their residuals given the others, are skewed or long-tailed."""
    (p, n), (skewness, kurtosis) = x.shape, moments(np.vstack([x, bulk.precision @ x]))
    statistics = (n / 6 * skewness**2 + n / 24 * np.maximum(kurtosis, 0) ** 2).reshape(2, p)
    # Jarque and Bera's test, of the worst column and of all. Its tail is longer than χ²'s.
    worst, pooled = chdtrc(2, statistics.max() / 2), chdtrc(2 * p, statistics.sum(axis=1).max())
    return bool(min(worst * p, pooled) < tuning.LEVEL)


def has_long_tails(x: np.ndarray, bulk: Gaussian) -> bool:
    """By the variance of the squared distances, which is what Mardia's kurtosis measures."""
    (p, n), distances = x.shape, squares(bulk.whiten(x))
    spread = np.var(distances / distances.mean()) * p / 2
    return bool((spread - 1) * np.sqrt(n / (2 + 4 / p)) > -ndtri(10 * tuning.LEVEL))


def ends_short(x: np.ndarray, bulk: Gaussian) -> np.ndarray:
    """For each column, a p-value that it reaches as far on both sides as the Gaussian bulk does.

    Outliers can only add rows. So where rows are missing, as below the zero of a skewed column, no
    Gaussian core with contamination will do.
    """
    z = (x - bulk.mean[:, None]) / np.sqrt(bulk.covariance.diagonal())[:, None]
    counts = (~np.isnan(x)).sum(axis=1, keepdims=True)
    ranks = 2 ** np.arange(int(np.log2(max(x.shape[1] / 16, 1))) + 1)
    levels = ndtr(np.nan_to_num([np.sort(side)[:, ranks - 1] for side in (z, -z)], nan=-np.inf))
    levels *= min(bulk.mass / x.shape[1], 1)
    # Against a share of the Gaussian's rows, so that a large table doesn't make much of little.
    p_values = betainc(np.maximum(counts + 1 - ranks, 1), ranks, 1 - tuning.SHORT_SHARE * levels)
    return p_values.min(axis=(0, 2))


def gains_of_skew(x: np.ndarray, bulk: Gaussian) -> np.ndarray:
    """Each column's log-likelihood as a shifted lognormal, less that as the bulk's Gaussian with
    or without a second one of outliers. Each has Akaike's charge."""
    present = ~np.isnan(x)
    counts, sd = present.sum(axis=1), np.sqrt(bulk.covariance.diagonal())
    z = np.where(present, (x - bulk.mean[:, None]) / sd[:, None], 0)
    z *= np.where(z.sum(axis=1) < 0, -1, 1)[:, None]

    def log_gaussian(values: np.ndarray, weights: np.ndarray, least: float = 1e-12) -> np.ndarray:
        mass = weights.sum(axis=-1, keepdims=True) + 1e-9
        squared = (values - (values * weights).sum(axis=-1, keepdims=True) / mass) ** 2
        variance = np.maximum((squared * weights).sum(axis=-1, keepdims=True) / mass, least)
        return np.log(mass / counts[:, None] / np.sqrt(variance)) - squared / variance / 2

    logs = np.log(z - z.min(axis=1, keepdims=True) + np.geomspace(0.03, 10, 8)[:, None, None])
    skewed = ((log_gaussian(logs, present) - logs) * present).sum(axis=-1).max(axis=0) - 3
    shares = np.array([z < 2, z >= 2]) * present
    for _ in range(tuning.RATE_STEPS):
        parts = log_gaussian(z, shares, 0.1)
        shares = np.exp(parts - (mixed := np.logaddexp(*parts))) * present
    plain = (log_gaussian(z, present) * present).sum(axis=1) - 2
    return skewed - np.maximum(plain, (mixed * present).sum(axis=1) - 5)


def gains_of_t(x: np.ndarray, bulk: Gaussian) -> np.ndarray:
    """Each column's log-likelihood as a t, less that as a Gaussian with wrong cells."""
    sizes = np.abs(x - bulk.mean[:, None]) / np.sqrt(bulk.covariance.diagonal())[:, None]
    places = EDGES[1:].searchsorted(sizes) + len(EDGES) * np.arange(len(x))[:, None]
    counts = np.bincount(places.ravel(), minlength=len(EDGES) * len(x)).reshape(len(x), -1)[:, :-1]
    tails, wild, mixed = ((counts @ table.T).max(axis=1) for table in _tables())
    return tails - np.maximum(wild, mixed) + 1  # Akaike's charge, for the one parameter more


@cache
def _tables() -> tuple[np.ndarray, ...]:
    """The log chances of the bins under each t, and under each Gaussian with wrong cells."""
    reach = EDGES / np.geomspace(0.6, 1.3, 30)[:, None]
    tails = np.diff(stdtr(np.array(tuning.FREEDOMS[:8])[:, None, None], reach))
    # Spread out as the model has them, or heaped where they can hardly be told from a tail.
    wrong = [np.minimum(EDGES, tuning.NEAR) / tuning.NEAR / 2 + EDGES / 400]
    wrong += [ndtr((EDGES - centre) / sd) / 2 for centre, sd in [(2.6, 0.3), (3.5, 1), (5.5, 1.5)]]
    wrong += [ndtr(EDGES / tuning.WIDER)]
    shares = np.geomspace(0.002, 0.5, 14)[:, None, None, None]
    mixed = np.diff(ndtr(reach)) + shares * np.diff(wrong)[:, None]
    flat = (table.reshape(-1, len(EDGES) - 1) + 1e-6 for table in (tails[1:], tails[:1], mixed))
    return tuple(np.log(table / table.sum(axis=1, keepdims=True)) for table in flat)
