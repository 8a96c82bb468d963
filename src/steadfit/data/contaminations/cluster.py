"""A cluster shaped like the clean rows, at a Mahalanobis distance in a random direction."""

import numpy as np

from steadfit.data.sample import Sample


def corrupt(rng: np.random.Generator, rows: Sample, distance: float, spread: float = 0.3) -> Sample:
    direction = rng.standard_normal(rows.X.shape[1])
    whitened = rng.normal(distance * direction / np.linalg.norm(direction), spread, rows.X.shape)
    return Sample(
        rows.truth["location"] + whitened @ np.linalg.cholesky(rows.truth["covariance"]).T
    )
