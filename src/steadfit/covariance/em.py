"""EM for a mixture of the Gaussian bulk, components of outliers, and what lies beyond an edge."""

from dataclasses import dataclass, replace

import numpy as np

from steadfit.covariance.e_step import Responsibilities, e_step, fit_component
from steadfit.covariance.gaussian import Gaussian, truncation_factor

LENIENT, STRICT = 300.0, 10.0
"""How many times a Gaussian's a tail must hold to be cut: while a small sample grows, and else."""
ROUNDS = 25


@dataclass(frozen=True)
class Mixture:
    bulk: Gaussian
    components: list[Gaussian]
    posterior: Responsibilities


def m_step(
    x: np.ndarray, posterior: Responsibilities, known: list[Gaussian] | None = None
) -> Mixture:
    """Fit the bulk, and the components too, unless those are ``known``."""
    bulk = Gaussian.fit(x, posterior.weights).scaled(truncation_factor(len(x), posterior.lost))
    masses = posterior.shares.sum(axis=1)
    # The bulk is the majority: the latest components give way if they would leave it less.
    kept = np.flatnonzero((masses > 1.5) & (masses.cumsum() < x.shape[1] / 2))
    components = [
        replace(known[k], mass=masses[k]) if known else fit_component(x, posterior.shares[k], bulk)
        for k in kept
    ]
    return Mixture(bulk, components, replace(posterior, shares=posterior.shares[kept]))


def run_em(x: np.ndarray, mixture: Mixture, excess: float = STRICT, learn: bool = True) -> Mixture:
    settled = 0.02 * np.sqrt(x.shape[1])  # in points: far less than chance moves
    for _ in range(ROUNDS):
        before = mixture.posterior.weights
        posterior = e_step(x, mixture.bulk, mixture.components, before, excess)
        mixture = m_step(x, posterior, None if learn else mixture.components)
        if np.abs(posterior.weights - before).sum() < settled:
            break
    return mixture


def carry_over(x: np.ndarray, mixture: Mixture) -> Mixture:
    """Go on with other points. The components stay as vetted, and can't close in on ties."""
    unseen = replace(mixture.posterior, weights=np.zeros(x.shape[1]))
    return run_em(x, replace(mixture, posterior=unseen), learn=False)
