"""A contamination: one cell of each wrong row is set to a fixed value."""

import numpy as np

from steadfit.data.sample import Sample


def corrupt(rng, rows, size=6):
    X = rows.X.copy()
    X[np.arange(len(X)), rng.integers(X.shape[1], size=len(X))] = size
    return Sample(X)
