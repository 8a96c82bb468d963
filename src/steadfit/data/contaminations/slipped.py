"""A slipped decimal point: the responses are ten times too large. It pulls on every slope."""

import numpy as np

from steadfit.data.sample import Sample


def corrupt(rng: np.random.Generator, rows: Sample) -> Sample:
    return Sample(rows.X, 10 * np.asarray(rows.y))
