"""For a panel without contamination."""

import numpy as np

from steadfit.data.sample import Sample


def corrupt(rng: np.random.Generator, rows: Sample) -> Sample:
    return rows
