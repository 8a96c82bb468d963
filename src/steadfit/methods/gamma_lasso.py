"""The γ-lasso of Hirose, Fujisawa and Sese with its penalty off, as Wang and Tan ran it.

It minimises the γ-divergence: rows get weights ∝ exp(-γ d²/2), and Σ is (1 + γ) times their
weighted covariance.
"""

import numpy as np

from steadfit.data.sample import Parameters, Sample
from steadfit.methods import Method

TOLERANCE, ITERATIONS = 1e-8, 100


def _reweight(X: np.ndarray, start: Parameters, gamma: float, pattern: np.ndarray) -> Parameters:
    """Iterate to the fixed point, with the covariance held at zero outside ``pattern``."""
    location, covariance = start["location"], start["covariance"] * pattern
    for _ in range(ITERATIONS):
        centred = X - location
        distance = (centred @ np.linalg.inv(covariance) * centred).sum(axis=1)
        weights = np.exp(gamma / 2 * (distance.min() - distance))
        location, previous = np.average(X, axis=0, weights=weights), covariance
        covariance = (1 + gamma) * np.cov(X.T, aweights=weights, bias=True) * pattern
        if np.abs(covariance - previous).max() < TOLERANCE:
            break
    return {"location": location, "covariance": covariance}


def fit(sample: Sample, seed: int, gamma: float = 0.05) -> Parameters:
    X, identity = sample.X, np.eye(sample.X.shape[1])
    start = {"location": X.mean(axis=0), "covariance": np.diag(X.var(axis=0))}
    return _reweight(X, _reweight(X, start, gamma, identity), gamma, np.ones_like(identity))


METHODS = [Method("gamma_lasso", "γ-lasso", fit, colour="#CC6677")]
