"""An order for rows and columns that depends on their values alone.

Whatever is then drawn at random by position is the same however the table was sorted.
"""

from dataclasses import dataclass

import numpy as np

from steadfit.core.linalg import chunks, squares


def _squashed(x: np.ndarray) -> np.ndarray:
    """A gap counts as the median."""
    near = x / (2 + np.abs(x))
    near[np.isnan(near)] = 0
    return near


@dataclass(frozen=True)
class Arrangement:
    rows: np.ndarray
    repeats: np.ndarray
    """For each of ``rows``, whether it equals the one before."""
    signs: np.ndarray
    """The side to which each column leans: with it, a change of sign changes nothing."""

    @property
    def distinct(self) -> np.ndarray:
        return self.rows[~self.repeats]


def column_order(x: np.ndarray) -> np.ndarray:
    near = (_squashed(x[:, part]) for part in chunks(x))
    return np.argsort(sum(part**2 @ np.sqrt(squares(part)) for part in near))


def arrange(x: np.ndarray) -> Arrangement:
    """The order of the points, given that of the columns."""
    key, signs = np.zeros(x.shape[1]), np.ones(len(x))
    # Column by column, so that equal rows get keys that are equal to the last bit.
    for j, weight in enumerate(np.random.default_rng(0).uniform(1, 2, len(x))):
        near = _squashed(x[j])
        signs[j] = -1 if near.mean() < -1e-6 else 1
        key += signs[j] * weight * near
    rows = np.argsort(key)
    return Arrangement(rows, np.r_[False, np.diff(key[rows]) == 0], signs)


def evenly(items: np.ndarray, most: int) -> np.ndarray:
    return (
        items if len(items) <= most else items[(2 * np.arange(most) + 1) * len(items) // (2 * most)]
    )
