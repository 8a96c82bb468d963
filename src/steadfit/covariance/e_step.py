"""The E-step: each point's share in the bulk and in each component."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from steadfit.covariance.gaussian import Gaussian
from steadfit.covariance.starts import half_size

TAIL = 0.025
"""Points with a larger p-value are never beyond the edge."""
MARGIN = 0.9
"""In points. Without it, one clean sample in ten would lose its farthest point."""


@dataclass(frozen=True)
class Responsibilities:
    weights: np.ndarray
    shares: np.ndarray
    """For each clump, how far each point belongs to it."""
    lost: float = 0.0
    """The share of a Gaussian that lies beyond the edge."""


def fit_component(x: np.ndarray, shares: np.ndarray, bulk: Gaussian) -> Gaussian:
    """Its covariance leans toward a multiple of the bulk's, as few points can tell no more."""
    members = shares > 1e-3
    own, p = Gaussian.fit(x[:, members], shares[members]), len(x)
    size = max(np.einsum("ij,ij", bulk.whitener @ own.covariance, bulk.whitener) / p, 1e-6)
    trust = own.mass / (own.mass + p * (p + 1))
    return Gaussian(
        own.mean, trust * own.covariance + (1 - trust) * size * bulk.covariance, own.mass
    )


def _log_density(part: Gaussian, distances: np.ndarray) -> np.ndarray:
    return np.log(part.mass) - (distances + part.log_determinant) / 2


def _apportion(
    x: np.ndarray, bulk: Gaussian, distances: np.ndarray, components: list[Gaussian]
) -> np.ndarray:
    """Each point's share in the bulk, and then in each clump."""
    if not components:
        return np.ones((1, len(distances)))
    logs, reach = [_log_density(bulk, distances)], special.chdtri(len(x), 0.01 / x.shape[1])
    for clump in components:
        own = clump.distances(x)
        # Far points belong to neither, and would blow up whichever happened to be less unlikely.
        logs.append(np.where(own < 1.5 * reach, _log_density(clump, own), -np.inf))
    odds = np.exp(np.maximum(logs - np.max(logs, axis=0), -50))
    return odds / odds.sum(axis=0)


def _edge(
    bulk: Gaussian, variates: np.ndarray, shapes: np.ndarray, shares: np.ndarray, excess: float
) -> tuple[np.ndarray, float]:
    """The points in the part of the tail that holds ``excess`` times what a Gaussian's would."""
    b = len(bulk.mean) / 2
    bounds = special.betaincinv([shapes.min(), shapes.max()], b, [[TAIL], [1e-4 / bulk.mass]])
    far = variates < bounds[1].min()
    tail = np.flatnonzero((variates < bounds[0].max()) & ~far & (shares > 0.01))
    p_values = special.betainc(shapes[tail], b, variates[tail])
    order = np.argsort(p_values)
    gain = shares[tail[order]].cumsum() - excess * bulk.mass * p_values[order]
    gain = np.r_[MARGIN, gain]
    count = gain.argmax()
    far[tail[order[:count]]] = True
    return far, p_values[order[count - 1]] if count else 0.0


def e_step(
    x: np.ndarray, bulk: Gaussian, components: list[Gaussian], weights: np.ndarray, excess: float
) -> Responsibilities:
    """``weights`` are those that gave ``bulk``: each point is judged without its own part in it."""
    distances = bulk.distances(x)
    shares = _apportion(x, bulk, distances, components)
    far, lost = _edge(bulk, *bulk.held_out(distances, weights), shares[0], excess)
    weights, least = np.where(far, 0, shares[0]), half_size(x)
    if weights.sum() < least:  # the bulk is the majority, or the model says nothing
        order = np.flatnonzero(far)[np.argsort(distances[far])]
        back = order[: 1 + np.searchsorted(shares[0, order].cumsum(), least - weights.sum())]
        weights[back] = shares[0, back]
    return Responsibilities(weights, shares[1:], lost)
