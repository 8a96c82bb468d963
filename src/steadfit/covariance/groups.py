"""Finding outliers that hide each other in a sample too small to show a valley."""

import numpy as np

from steadfit.core.linalg import squares, unit
from steadfit.core.ordering import evenly
from steadfit.covariance import evidence, tuning


def shifted_group(z: np.ndarray, most: int) -> tuple[float, np.ndarray]:
    """The evidence for the 2 to ``most`` whitened points that lie furthest together; and those."""
    (p, n), own = z.shape, squares(z)
    # In many dimensions one member points poorly at its group, so each first climbs toward a crowd.
    scouts = np.argsort(-own)[evenly(np.arange(n), min(tuning.CLIMBERS, 5 * p))]
    sizes = np.repeat([1 + most // 8, 1 + most // 3, most], len(scouts))
    projected, each = z[:, np.tile(scouts, 3)].T @ z, np.arange(len(sizes))
    for _ in range(tuning.CLIMBS):
        members = projected >= np.sort(projected)[each, -sizes, None]
        aims = z @ members.T
        projected = aims.T @ z - members * own  # or each member would vote for itself
    sizes = np.arange(2, most + 1)
    for _ in range(2):
        projected = unit(aims).T @ z
        ordered = -np.sort(-projected)[:, :most]
        found = evidence.of_shift(n, p, sizes, ordered.cumsum(axis=1)[:, 1:] ** 2)
        # Alone, a point is always furthest in its own direction; make it bring company.
        last = 1 + (found + np.log(n) / 4 * sizes).argmax(axis=1)
        aims = z @ (projected >= ordered[each, last, None]).T
    found -= tuning.PER_POINT * sizes
    aim, size = np.unravel_index(found.argmax(), found.shape)
    return found[aim, size], projected[aim] >= ordered[aim, size + 1]
