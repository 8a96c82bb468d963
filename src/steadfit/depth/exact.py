"""The exact halfspace depth of the origin among vectors, in up to three dimensions.

A closed halfspace holds fewest vectors when its boundary holds none but the zero vectors. So the
depth is the number of those, plus the least count over such halfspaces.
"""

import numpy as np

from steadfit.core.linalg import squares, unit

PARALLEL = 1e-10
"""Angles that differ by less than this are taken to be equal, and to differ by rounding."""


def _on_line(v: np.ndarray) -> int:
    return int(min((v > 0).sum(), (v < 0).sum()))


def _in_plane(v: np.ndarray) -> int:
    """The count drops only when the boundary turns past a vector, so look just past each."""
    if not v.shape[1]:
        return 0
    angles = np.sort(np.arctan2(v[1], v[0]))
    around = np.concatenate([angles, angles + 2 * np.pi])
    first, last = around.searchsorted(angles + PARALLEL + [[0], [np.pi]])
    return int((last - first).min())


def _in_space(v: np.ndarray) -> int:
    """Every cell of directions borders on the plane that is normal to some vector."""
    least = v.shape[1]
    for frame in np.linalg.qr(v.T[:, :, None], mode="complete")[0]:
        turned = frame.T @ v
        across = squares(turned[1:]) > PARALLEL**2
        least = min(least, _on_line(turned[0, ~across]) + _in_plane(turned[1:, across]))
    return least


def least_count(vectors: np.ndarray) -> int:
    """The fewest of the columns, of 1 to 3 entries, that a closed halfspace through 0 holds."""
    size = np.abs(vectors).max(axis=0)
    count = (_on_line, _in_plane, _in_space)[len(vectors) - 1]
    return int((size == 0).sum()) + count(unit(vectors[:, size > 0] / size[size > 0]))
