"""A typing error in one predictor or column of each row: a moved decimal mark, or a zero."""

import numpy as np

from steadfit.data.sample import Sample


def corrupt(rng: np.random.Generator, rows: Sample) -> Sample:
    X = rows.X.copy()
    # A zero stays what it is, so another cell of its row is taken.
    columns = (rng.random(X.shape) + (X != 0)).argmax(axis=1)
    X[np.arange(len(X)), columns] *= rng.choice([0, 0.1, 10], len(X))
    return Sample(X, rows.y)
