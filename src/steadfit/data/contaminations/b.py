"""Wang and Tan's second contamination: N(5·1, 5 I), wide and mostly far away."""

import numpy as np

from steadfit.data.sample import Sample


def corrupt(rng: np.random.Generator, rows: Sample) -> Sample:
    return Sample(rng.normal(5, np.sqrt(5), rows.X.shape))
