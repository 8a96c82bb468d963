"""Tyler's M-estimator of shape: the fixed point of Σ ∝ mean(x x′ / x′Σ⁻¹x).

As in Wang and Tan, the centre is taken to be zero and the determinant is scaled to 1, so its error
does not vanish on clean data.
"""

import numpy as np

from steadfit.data.sample import Parameters, Sample
from steadfit.methods import Method


def fit(sample: Sample, seed: int) -> Parameters:
    X = sample.X[sample.X.any(axis=1)]  # a row at the centre has no direction
    shape = np.eye(X.shape[1])
    for _ in range(1000):
        distance = (X @ np.linalg.inv(shape) * X).sum(axis=1)
        previous, shape = shape, (X.T / distance) @ X
        shape /= np.exp(np.linalg.slogdet(shape).logabsdet / len(shape))
        if np.abs(shape - previous).max() < 1e-9:
            return {"covariance": shape}
    raise RuntimeError("Tyler's iteration did not converge")


METHODS = [Method("tyler", "Tyler", fit, colour="#882255")]
