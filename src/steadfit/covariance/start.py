"""A first half of the points that far outliers cannot enter."""

import numpy as np

from steadfit.covariance.gaussian import SINGULAR, Gaussian, squares


def half_size(x: np.ndarray) -> int:
    return min((sum(x.shape) + 1) // 2, x.shape[1])


def nearest_half(x: np.ndarray, distances: np.ndarray) -> np.ndarray:
    last = half_size(x) - 1
    return distances <= np.partition(distances, last)[last]


def central_half(x: np.ndarray) -> np.ndarray:
    """Nearest to the coordinatewise median, in standardised units."""
    return nearest_half(x, squares(x))


def concentrate(x: np.ndarray, half: np.ndarray, steps: int, gain: float = 0.02) -> np.ndarray:
    """Rousseeuw's concentration: each step takes the half nearest to the last one's fit."""
    best = np.inf
    for _ in range(steps):
        fit = Gaussian.fit(x[:, half])
        if fit.log_determinant > best - gain or fit.spectrum[0][0] < SINGULAR:
            break
        best, half = fit.log_determinant, nearest_half(x, fit.distances(x))
    return half
