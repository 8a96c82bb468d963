"""Directions and centres from which whitened points look least Gaussian."""

import numpy as np

from steadfit.core.linalg import squares, unit
from steadfit.core.ordering import evenly
from steadfit.covariance import tuning
from steadfit.covariance.gaussian import Gaussian


def _tail(t: np.ndarray) -> np.ndarray:
    """A spline that counts a point more the further out it is, up to a limit."""
    return t.clip(1.2, 2.7) - 1.2


def seeds(z: np.ndarray) -> np.ndarray:
    """Points toward which unusually many others lie, which finds small clumps, and a few more."""
    chance, count = squares(z).cumsum(dtype=float), min(tuning.SCOUTS, 32 + z.shape[1] // 6)
    scouts = z[:, chance.searchsorted((np.arange(count) + 0.5) / count * chance[-1])]
    aims, starts = unit(scouts).T, range(0, z.shape[1], 512)  # in pieces that stay in the cache
    crowding = sum(_tail(aims @ z[:, start : start + 512]).sum(axis=1) for start in starts)
    return np.c_[
        scouts[:, np.argsort(-crowding)[: tuning.BEST_SCOUTS]],
        z[:, evenly(np.arange(z.shape[1]), tuning.OTHER_SCOUTS)],
    ]


def toward_tails(z: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Unit vectors, each led from a start toward a heavy tail. These show small clumps."""
    aims = unit(starts)
    for _ in range(tuning.PURSUIT_STEPS):
        aims = unit(z @ _tail(aims.T @ z).T + 1e-6 * aims)
    return aims


def toward_shapes(
    z: np.ndarray, starts: np.ndarray, tails: np.ndarray, axes: np.ndarray, half: np.ndarray
) -> np.ndarray:
    """Unit vectors that are led toward a skew, two humps or a peak. These show large clumps."""
    aims = unit(starts)
    weighted = z * np.minimum(squares(z), 4 * len(z))
    skew = np.c_[aims[:, tuning.BEST_SCOUTS // 2 :: 2], unit(weighted.sum(axis=1, keepdims=True))]
    by_kurtosis = np.linalg.eigh(weighted @ z.T)[1]
    humps = np.c_[aims[:, tuning.BEST_SCOUTS :], by_kurtosis[:, :2], axes[:, 2:]]
    peak = np.c_[
        tails[:, tuning.BEST_SCOUTS :: 2],
        np.linalg.eigh(np.atleast_2d(np.cov(z[:, half])))[1][:, :1],
    ]
    peak = np.c_[peak, axes[:, :1], toward_tails(z, by_kurtosis[:, -1:])].astype(z.dtype)
    # These are Hyvärinen's fixed-point steps, which converge where plain ascent crawls.
    for _ in range(2 * tuning.PURSUIT_STEPS):
        skew = unit(z @ np.minimum((skew.T @ z) ** 2, 9).T + 1e-6 * skew)
        inner = np.clip(humps.T @ z, -1, 1)
        humps = unit(z @ inner.T - humps * (np.abs(inner) < 1).sum(axis=1, dtype=z.dtype))
        square = np.minimum((t := peak.T @ z) ** 2, 25)
        bell = np.exp(-2 * square)
        peak = unit(z @ (t * bell).T - peak * ((1 - 4 * square) * bell).sum(axis=1))
    return np.c_[aims, axes, skew, humps, peak]


def radii(z: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Distances from the origin, and from each start once it has moved among its neighbours."""
    lengths, centres = squares(z), starts
    neighbours = max(3, z.shape[1] // 50)

    def squared(centres: np.ndarray) -> np.ndarray:
        return lengths - 2 * centres.T @ z + squares(centres)[:, None]

    for _ in range(2):
        away = squared(centres)
        near = away <= np.partition(away, neighbours, axis=1)[:, [neighbours]]
        centres = z @ near.T.astype(z.dtype) / near.sum(axis=1, dtype=z.dtype)
    return np.sqrt(np.maximum(np.vstack([squared(centres), lengths]), 0))


def plain_axes(z: np.ndarray, fit: Gaussian) -> np.ndarray:
    """Of the columns, their residuals and the principal axes: two most peaked, two flattest."""
    aims = unit(np.c_[fit.root.T, fit.whitener, np.eye(len(z))]).astype(z.dtype)
    return aims[:, np.argsort(np.abs(aims.T @ z).sum(axis=1))[[0, 1, -2, -1]]]
