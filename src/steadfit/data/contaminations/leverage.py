"""For the linear model: a tight cluster, at a distance in x and off the plane by twice as much."""

import numpy as np

from steadfit.data.sample import Sample


def corrupt(rng: np.random.Generator, rows: Sample, distance: float) -> Sample:
    direction, coef = rng.standard_normal(rows.X.shape[1]), rows.truth["coef"]
    X = rng.normal(distance * direction / np.linalg.norm(direction), 0.3, rows.X.shape)
    return Sample(X, rng.normal(coef[0] + X @ coef[1:] + 2 * distance, 0.1))
