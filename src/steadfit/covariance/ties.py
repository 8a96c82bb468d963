"""Samples to search in, with the ties undone that would pass for clusters."""

import numpy as np

from steadfit.core.ordering import Arrangement, evenly
from steadfit.covariance.columns import Column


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
