"""The Gaussian model, scored by its precision matrix. Its graph is a chain."""

import numpy as np

from steadfit.data.models import gaussian
from steadfit.data.sample import Sample


def draw(rng: np.random.Generator, n: int, p: int) -> Sample:
    sample = gaussian.draw(rng, n, p)
    precision = np.linalg.inv(sample.truth["covariance"]).round(12)
    return Sample(sample.X, truth=sample.truth | {"precision": precision})
