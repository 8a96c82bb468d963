"""An order for rows and columns that depends on their values alone, and samples to search in.

Whatever is then drawn at random by position is the same however the table was sorted.
"""

from dataclasses import dataclass

import numpy as np

from steadfit.covariance.columns import Column
from steadfit.covariance.gaussian import chunks, squares


def _squashed(x: np.ndarray) -> np.ndarray:
    return x / (2 + np.abs(x))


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


def grid_steps(columns: list[Column], distinct_rows: int) -> np.ndarray:
    """Each column's step if it is rounded, and else zero. Repeated rows are not rounding."""
    return np.array(
        [c.step * (len(columns) == 1 or c.distinct < 0.8 * distinct_rows) for c in columns]
    )


def search_sample(
    x: np.ndarray, columns: list[Column], order: Arrangement, most: int, rng: np.random.Generator
) -> np.ndarray:
    """At most ``most`` points, with the ties undone that would pass for clusters."""
    runs = np.diff(np.flatnonzero(~order.repeats), append=len(order.rows))
    steps = grid_steps(columns, len(runs))
    places = np.arange(len(order.rows))
    if not steps.all() and len(runs) < len(places):
        # Copies of a row are no further evidence, unless there are far more than of other rows.
        usual = np.median(runs)
        counts = np.where(runs > 5 + 3 * usual, runs // usual, 1).astype(int)
        places = np.repeat(np.flatnonzero(~order.repeats), counts)
    places = evenly(places, most)
    sample = x.take(order.rows[places], axis=1)
    copies = np.repeat(runs / len(order.rows), runs)[places] * (len(x) > 1)
    for j, column in enumerate(columns):
        width = np.full(len(places), steps[j])
        for value, share in column.atoms.items():
            # A value that only the copies of one row share is a clump, and stays one.
            if share > 2 * steps[j]:
                width[(sample[j] == value) & (copies < 0.8 * share)] = min(2, 20 * share)
        if width.any():
            sample[j] += order.signs[j] * width * rng.uniform(-0.5, 0.5, len(places))
    return sample
