"""Halves of the points that outliers can hardly enter."""

import numpy as np
from scipy.special import ndtri

from steadfit.core.linalg import SINGULAR, squares, unit
from steadfit.core.scales import middle
from steadfit.covariance import tuning
from steadfit.covariance.gaussian import Gaussian


def half_size(x: np.ndarray) -> int:
    return min((sum(x.shape) + 1) // 2, x.shape[1])


def nearest_half(x: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """For one row of distances, or for each of several."""
    last = half_size(x) - 1
    return distances <= np.partition(distances, last)[..., last, None]


def central_half(x: np.ndarray) -> np.ndarray:
    """Nearest to the coordinatewise median, in standardised units."""
    return nearest_half(x, squares(x))


def concentrate(x: np.ndarray, halves: np.ndarray, steps: int) -> np.ndarray:
    """Rousseeuw and Van Driessen's C-steps from each of these halves: the one of least volume."""
    halves, best = np.atleast_2d(halves), np.inf
    for step in range(steps + 1):
        weights = halves / halves.sum(axis=1, keepdims=True)
        centred = x - (weights @ x.T)[..., None]
        variances, axes = np.linalg.eigh(centred * weights[:, None] @ centred.mT)
        variances = np.maximum(variances, SINGULAR)
        volumes = np.log(variances).sum(axis=1)
        if step == steps or volumes.min() > best - tuning.LEAST_GAIN or variances.min() <= SINGULAR:
            break
        kept = volumes.argmin(keepdims=True) if step >= 2 else slice(None)
        z = (axes[kept] / np.sqrt(variances[kept, None])).mT @ centred[kept]
        best, halves = volumes.min(), nearest_half(x, np.einsum("kpn,kpn->kn", z, z))
    return halves[volumes.argmin()]


def mcd_half(x: np.ndarray) -> np.ndarray:
    """Hubert, Rousseeuw and Verdonck's deterministic MCD, from three of their six starts.

    They take their axes from tanh(x), from the spatial signs and from the central half.
    """
    shapes = np.array([np.tanh(x), unit(x), x * central_half(x)])
    z = np.linalg.eigh(shapes @ shapes.mT)[1].mT @ x
    z = np.abs(z - middle(z)[..., None])
    z /= middle(z)[..., None] + 1e-30
    return concentrate(x, nearest_half(x, np.einsum("kpn,kpn->kn", z, z)), steps=10)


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
