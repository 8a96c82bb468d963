"""N(0, Σ) with Σ[i, j] = correlation^|i - j|."""

import numpy as np

from steadfit.data.sample import Sample


def draw(rng: np.random.Generator, n: int, p: int, correlation: float = 0.5) -> Sample:
    index = np.arange(p)
    covariance = float(correlation) ** np.abs(index[:, None] - index)
    X = rng.standard_normal((n, p)) @ np.linalg.cholesky(covariance).T
    return Sample(X, truth={"location": np.zeros(p), "covariance": covariance})
