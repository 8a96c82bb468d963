"""Every response is too large by the same amount."""

import numpy as np

from steadfit.data.sample import Sample


def corrupt(rng: np.random.Generator, rows: Sample, shift: float = 10) -> Sample:
    return Sample(rows.X, np.asarray(rows.y) + shift)
