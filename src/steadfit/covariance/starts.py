"""A first half of the points that far outliers cannot enter."""

import numpy as np
from scipy.special import ndtri

from steadfit.core.linalg import SINGULAR, squares, unit
from steadfit.covariance.gaussian import Gaussian

LEAST_GAIN = 0.02  # in the log determinant, for another step of concentration


def half_size(x: np.ndarray) -> int:
    return min((sum(x.shape) + 1) // 2, x.shape[1])


def nearest_half(x: np.ndarray, distances: np.ndarray) -> np.ndarray:
    last = half_size(x) - 1
    return distances <= np.partition(distances, last)[last]


def central_half(x: np.ndarray) -> np.ndarray:
    """Nearest to the coordinatewise median, in standardised units."""
    return nearest_half(x, squares(x))


def concentrate(x: np.ndarray, half: np.ndarray, steps: int) -> np.ndarray:
    """Rousseeuw's concentration: each step takes the half nearest to the last one's fit."""
    best = np.inf
    for _ in range(steps):
        fit = Gaussian.fit(x[:, half])
        if fit.log_determinant > best - LEAST_GAIN or fit.spectrum[0][0] < SINGULAR:
            break
        best, half = fit.log_determinant, nearest_half(x, fit.distances(x))
    return half


def flattest_half(x: np.ndarray, half: np.ndarray) -> np.ndarray:
    """The half nearest to a hyperplane, if the points are peaked across one; else ``half``.

    Concentration stalls before it finds a plane that holds a bare majority in many dimensions.
    """
    (p, n), count = x.shape, half_size(x)
    z = Gaussian.fit(x, half | (squares(x) < 100 * p)).whiten(x)
    weighted = z * np.minimum(squares(z), 4 * p) * (squares(z) < 100 * p)
    aims = np.c_[np.linalg.eigh(weighted @ z.T)[1][:, [0, -1]], weighted.sum(axis=1)]
    width = 0.9 * 2 * ndtri(0.5 + 0.5 * min(count / n, 0.99))  # a Gaussian's, less a tenth
    for _ in range(30):
        views = unit(aims).T @ z
        ordered = np.sort(views, axis=1)
        widths = ordered[:, count - 1 :] - ordered[:, : n - count + 1]
        view, first = np.unravel_index(widths.argmin(), widths.shape)
        if widths.min() >= width:
            break
        width = 0.99 * widths.min()
        half = nearest_half(x, np.abs(views[view] - ordered[view, first] - widths.min() / 2))
        aims = Gaussian.fit(z[:, half]).spectrum[1][:, :1]
    return half
