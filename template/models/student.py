"""A model of the clean rows: a multivariate t, scaled to the identity as its covariance."""

import numpy as np

from steadfit.data.sample import Sample


def draw(rng, n, p, df):
    X = rng.standard_normal((n, p)) * np.sqrt((df - 2) / rng.chisquare(df, (n, 1)))
    return Sample(X, truth={"location": np.zeros(p), "covariance": np.eye(p)})
