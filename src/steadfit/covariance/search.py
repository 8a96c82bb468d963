"""How the mixture gains a component: points are proposed, EM is run, and the result is vetted."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from steadfit.core.linalg import unit
from steadfit.covariance import evidence, groups, pursuit, valleys
from steadfit.covariance.e_step import Responsibilities
from steadfit.covariance.em import LENIENT, Mixture, m_step, run_em
from steadfit.covariance.gaussian import Gaussian
from steadfit.covariance.starts import central_half, concentrate, half_size, nearest_half

MOST_COMPONENTS, TRIES, REACH = 12, 6, 7
GROWTH, OVERLAP = 0.3, 0.17
"""How much more a clump may take from the bulk, and how much of it may be in doubt: both shares."""
BRIDGE = 0.045
"""The share of all points midway between two Gaussians that are four standard deviations apart."""


@dataclass(frozen=True)
class Ingredients:
    """What the search looks for."""

    directions: bool = True
    radii: bool = True
    groups: bool = True
    halo: bool = True
    large: bool = True
    small: bool = True
    """Large components show in a small sample of the rows; small ones take a large sample."""


ALL = Ingredients()


@dataclass(frozen=True)
class Proposal:
    parts: list[np.ndarray]
    """The indices of its points, in one or two groups."""
    clumped: bool = True
    """Whether the groups get terms of their own, or are left to the edge."""


def _is_small(x: np.ndarray) -> bool:
    return x.shape[1] < 200 + 15 * len(x)


def _bumps(
    z: np.ndarray, half: np.ndarray, most: float, uses: Ingredients, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """Clumps of fewer than ``most`` of the whitened points, the surest first."""
    single = z.astype(np.float32)
    found: list[np.ndarray] = []
    starts = pursuit.seeds(single, rng)[:, : None if uses.large else pursuit.BEST + 4]
    if uses.directions:
        aims = pursuit.toward_tails(single, starts)
        if uses.large:
            aims = np.c_[aims, pursuit.toward_shapes(single, starts, aims, half)]
        found += islice(valleys.valleys(aims.T @ single, -REACH, REACH), TRIES)
    if uses.radii:
        found += islice(
            valleys.valleys(pursuit.radii(single, starts), 0, np.sqrt(len(z)) + 5), TRIES
        )
    found = list({below.tobytes(): below for below in found}.values())
    sides = [side for below in found for side in (below, ~below) if 1 < side.sum() < most]
    rated = [(evidence.of_clump(z, side), side) for side in sides]
    tried = np.zeros(z.shape[1], bool)
    for sureness, side in sorted(rated, key=lambda pair: -pair[0]):
        if sureness > evidence.NEEDED and tried[side].mean() < 0.8:
            tried |= side
            yield side


def _opposite(z: np.ndarray, members: np.ndarray) -> np.ndarray | None:
    """A clump on the other side of the bulk, which would keep these from standing apart."""
    along = unit(z[:, members].sum(axis=1, keepdims=True)).T @ z
    for below in valleys.valleys(np.where(members, np.inf, along), -REACH, REACH):
        if below.sum() < (~below & ~members).sum():
            return below
    return None


def _proposals(
    x: np.ndarray, mixture: Mixture, uses: Ingredients, rng: np.random.Generator
) -> Iterator[Proposal]:
    """Points of the bulk that don't seem to belong in it."""
    inside = np.flatnonzero(mixture.posterior.weights > 0.5)
    points, spare = x[:, inside], len(inside) - half_size(x)
    if len(inside) < len(x) + 4:
        return
    z, half = Gaussian.fit(points).whiten(points), central_half(points)
    for members in _bumps(z, half, x.shape[1] / 2, uses, rng):
        yield Proposal([inside[members]])
        if (opposite := _opposite(z, members)) is not None:
            yield Proposal([inside[members], inside[opposite]])
    if uses.groups and _is_small(x) and spare >= 2:
        shift, shifted = groups.shifted_group(z, spare)
        if shift > evidence.NEEDED:
            yield Proposal([inside[shifted]])
        starts = [half, nearest_half(z, z[:, shifted].mean(axis=1) @ z)]
        scatter, scattered = groups.scattered_group(z, spare, starts)
        if scatter > evidence.NEEDED:
            yield Proposal([inside[scattered]], clumped=False)


def _is_other_end(x: np.ndarray, bulk: Gaussian, clump: Gaussian) -> bool:
    """Whether this is a large part of a U-shaped bulk: as wide as the rest, and joined to it."""
    p, shift = len(x), bulk.whiten(clump.mean[:, None])
    aim, shape = unit(shift)[:, 0], bulk.whitener @ clump.covariance @ bulk.whitener.T
    width = aim @ shape @ aim
    if clump.mass < 0.2 * x.shape[1] or width < 0.15 or np.trace(shape) - width < 0.6 * (p - 1):
        return False
    length = aim @ shift[:, 0]
    along = aim @ bulk.whiten(x)
    return bool(length > 2 and np.mean(np.abs(along - length / 2) < length / 10) > BRIDGE)


def _without(x: np.ndarray, mixture: Mixture, proposal: Proposal) -> Mixture | None:
    """The mixture once these points have left the bulk, unless they come back or it falls apart."""
    members, weights = np.concatenate(proposal.parts), mixture.posterior.weights.copy()
    weights[members] = 0
    if weights.sum() < len(x) + 2:
        return None
    terms = [np.isin(np.arange(len(weights)), part) for part in proposal.parts if proposal.clumped]
    after = run_em(
        x, m_step(x, Responsibilities(weights, np.vstack([mixture.posterior.shares, *terms])))
    )
    weights, shares = after.posterior.weights, after.posterior.shares
    stays_out = weights[members].mean() < 0.5 and len(shares) >= len(mixture.components) + len(
        terms
    )
    # On skewed data a few points of the tail can pass for a clump, which then eats into the bulk.
    eaten = mixture.bulk.mass - after.bulk.mass - mixture.posterior.weights[members].sum()
    contained = eaten < GROWTH * len(members) + 2
    apart = (shares @ weights < OVERLAP * shares.sum(axis=1)).all()
    apart = apart and not any(_is_other_end(x, after.bulk, clump) for clump in after.components)
    return after if stays_out and contained and apart else None


def _with_halo(x: np.ndarray, mixture: Mixture) -> Mixture | None:
    """Where outliers crowd up to the edge, more lie inside: as a clump they can be followed in."""
    posterior = mixture.posterior
    beyond = posterior.weights + posterior.shares.sum(axis=0) < 0.5
    if posterior.lost == 0:
        return None
    halo = np.flatnonzero(beyond & (mixture.bulk.distances(x) < 100 * (len(x) + 5)))
    if len(halo) <= 5 * len(x) + 20:
        return None
    is_wide = (
        np.median(np.linalg.eigvalsh(Gaussian.fit(mixture.bulk.whiten(x[:, halo])).covariance)) > 2
    )
    return _without(x, mixture, Proposal([halo])) if is_wide else None


def search(x: np.ndarray, mixture: Mixture, uses: Ingredients, rng: np.random.Generator) -> Mixture:
    """Add one component after another, until the bulk shows no more."""
    for _ in range(MOST_COMPONENTS):
        tries = (_without(x, mixture, proposal) for proposal in _proposals(x, mixture, uses, rng))
        if (better := next(filter(None, tries), None)) is None:
            break
        mixture = better
    return (uses.halo and _with_halo(x, mixture)) or mixture


def _grown(x: np.ndarray, half: np.ndarray) -> Mixture:
    start = Responsibilities(half.astype(float), np.zeros((0, x.shape[1])), lost=1 - half.mean())
    mixture = m_step(x, start)
    return run_em(x, run_em(x, mixture, LENIENT) if _is_small(x) else mixture)


def begin(x: np.ndarray, uses: Ingredients, rng: np.random.Generator) -> Mixture:
    # In a small sample, concentration finds a flat half that is only luck, and can't grow from it.
    half = concentrate(x, central_half(x), steps=0 if _is_small(x) else 10)
    mixture = search(x, _grown(x, half), uses, rng)
    rejected = mixture.posterior.weights < 0.5
    if mixture.bulk.mass > half_size(x) or rejected.sum() < 2 * len(x) + 2:
        return mixture
    # Held up only by the rule that it has half of the points, this bulk may be a flat minority.
    rival = search(x, _grown(x, rejected), uses, rng)
    return rival if rival.bulk.mass > mixture.bulk.mass + 1 else mixture
