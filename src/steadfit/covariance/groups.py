"""Finding outliers that hide each other in a sample too small to show a valley."""

import numpy as np

from steadfit.core.linalg import squares, unit
from steadfit.covariance import evidence
from steadfit.covariance.gaussian import Gaussian
from steadfit.covariance.starts import central_half, concentrate

PER_POINT = 0.3
"""More evidence is asked of a larger group: half of a uniform sample is not Gaussian either."""
SCOUTS, CLIMBS = 50, 6

Group = tuple[float, np.ndarray]
"""Its evidence, and which points are in it."""


def _first(order: np.ndarray, count: int) -> np.ndarray:
    return np.isin(np.arange(len(order)), order[:count])


def _toward_crowds(z: np.ndarray, aims: np.ndarray, size: int) -> np.ndarray:
    """Turn each aim to the sum of the ``size`` points that lie furthest along it, and repeat."""
    projected, own = aims.T @ z, squares(z)
    for _ in range(CLIMBS):
        members = projected >= np.partition(projected, -size, axis=1)[:, [-size]]
        aims = z @ members.T
        projected = aims.T @ z - members * own  # or each member would vote for itself
    return unit(aims)


def shifted_group(z: np.ndarray, most: int) -> Group:
    """The points that lie furthest together in one direction, of 2 to ``most`` whitened ones."""
    p, n = z.shape
    sizes, aims = np.arange(1, most + 1), unit(z[:, :: 1 + n // 200])
    # In many dimensions one member points poorly at its group, and would settle for a few others.
    scouts = aims[:, :: 1 + aims.shape[1] // SCOUTS]
    crowds = (_toward_crowds(z, scouts, size) for size in {1 + most // 4, 1 + most // 2, most})
    aims = np.hstack([aims, *crowds])
    for _ in range(4):
        projected = aims.T @ z
        ordered = -np.sort(-projected, axis=1)[:, :most]
        found = evidence.of_shift(n, p, sizes, ordered.cumsum(axis=1) ** 2) - PER_POINT * sizes
        # Alone, a point is always furthest in its own direction; make it bring company.
        best = 1 + (found[:, 1:] + (PER_POINT + np.log(n) / 4) * sizes[1:]).argmax(axis=1)
        aims = unit(z @ (projected >= ordered[np.arange(len(best)), best, None]).T)
    aim, size = np.unravel_index(found[:, 1:].argmax(), found[:, 1:].shape)
    return found[aim, size + 1], _first(np.argsort(-projected[aim]), size + 2)


def scattered_group(z: np.ndarray, most: int, starts: list[np.ndarray]) -> Group:
    """The points furthest from a concentrated half, in whatever directions."""
    p, n = z.shape
    sizes = np.unique(np.geomspace(2, most, min(most, 1 + 1000 // p)).round().astype(int))
    groups = []
    for start in [central_half(z), *starts]:
        half = concentrate(z, start, steps=10)
        order = np.argsort(-Gaussian.fit(z[:, half]).distances(z))
        # Taking points out of a whitened scatter multiplies its determinant by a minor of this.
        out = z[:, order[:most]]
        minors = np.eye(most) - 1 / n - out.T @ out / (n - 1)
        pivots = np.linalg.cholesky(minors + 1e-12 * np.eye(most)).diagonal()
        log_wilks = 2 * np.log(pivots).cumsum()[sizes - 1] + np.log(n / (n - sizes))
        found = evidence.of_scatter(n, p, sizes, np.minimum(log_wilks, 0)) - PER_POINT * sizes
        groups.append((found.max(), _first(order, sizes[found.argmax()])))
    return max(groups, key=lambda group: group[0])
