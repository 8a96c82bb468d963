"""The game. The discriminator weights the points; the generator takes their weighted moments.

That step is where the reverse-KL objective, 1 - E_data exp(-h) - E_model h, has no gradient left.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from steadfit.covariance import bumps, evidence, groups, pursuit
from steadfit.covariance.discriminator import Verdict, discriminate, fit_clump
from steadfit.covariance.gaussian import Gaussian, truncation_factor
from steadfit.covariance.start import central_half, concentrate, half_size, nearest_half

LENIENT, STRICT = 300.0, 10.0
"""How many times a Gaussian's a tail must hold to be cut off: while the start grows, and after."""
ROUNDS, MOST_CLUMPS, TRIES = 25, 12, 6
GROWTH, OVERLAP = 0.3, 0.17
"""How much more a clump may take from the bulk, and how much of it may be in doubt: both shares."""


@dataclass(frozen=True)
class Ingredients:
    """What the discriminator looks for. Only the paper's ablation leaves any out."""

    directions: bool = True
    radii: bool = True
    groups: bool = True
    halo: bool = True


ALL = Ingredients()


@dataclass(frozen=True)
class State:
    bulk: Gaussian
    clumps: list[Gaussian]
    verdict: Verdict


def generate(x: np.ndarray, verdict: Verdict) -> State:
    bulk = Gaussian.fit(x, verdict.weights).scaled(truncation_factor(len(x), verdict.lost))
    masses = verdict.shares.sum(axis=1)
    # The bulk is the majority: the latest clumps give way if they would leave it less.
    shares = verdict.shares[(masses > 1.5) & (masses.cumsum() < x.shape[1] / 2)]
    clumps = [fit_clump(x, each, bulk) for each in shares]
    return State(bulk, clumps, Verdict(verdict.weights, shares, verdict.lost))


def play(x: np.ndarray, state: State, excess: float = STRICT) -> State:
    settled = 0.02 * np.sqrt(x.shape[1])  # in points: far less than chance moves
    for _ in range(ROUNDS):
        before = state.verdict.weights
        state = generate(x, discriminate(x, state.bulk, state.clumps, before, excess))
        if np.abs(state.verdict.weights - before).sum() < settled:
            break
    return state


def carry_over(x: np.ndarray, state: State) -> State:
    """Go on from a fit to other points."""
    unseen = np.zeros(x.shape[1])
    return play(x, generate(x, discriminate(x, state.bulk, state.clumps, unseen, STRICT)))


def _is_small(x: np.ndarray) -> bool:
    return x.shape[1] < 200 + 15 * len(x)


def begin(x: np.ndarray) -> State:
    # In a small sample, concentration finds a flat half that is only luck, and can't grow from it.
    half = concentrate(x, central_half(x), steps=0 if _is_small(x) else 10)
    start = Verdict(half.astype(float), np.zeros((0, x.shape[1])), lost=1 - half.mean())
    return play(x, play(x, generate(x, start), LENIENT))


def _bumps(
    z: np.ndarray, most: float, uses: Ingredients, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """Clumps of fewer than ``most`` of the whitened points, the surest first."""
    single = z.astype(np.float32)
    found: list[np.ndarray] = []
    starts = pursuit.seeds(single, rng)
    if uses.directions:
        found += islice(bumps.valleys(pursuit.directions(single, starts).T @ single, -7, 7), TRIES)
    if uses.radii:
        found += islice(bumps.valleys(pursuit.radii(single, starts), 0, np.sqrt(len(z)) + 5), TRIES)
    sides = [side for below in found for side in (below, ~below) if 1 < side.sum() < most]
    rated = [(evidence.of_clump(z, side), side) for side in sides]
    tried = np.zeros(z.shape[1], bool)
    for sureness, side in sorted(rated, key=lambda pair: -pair[0]):
        if sureness > evidence.NEEDED and tried[side].mean() < 0.8:
            tried |= side
            yield side


def _suspects(
    x: np.ndarray, state: State, uses: Ingredients, rng: np.random.Generator
) -> Iterator[tuple[np.ndarray, bool]]:
    """Groups of the bulk's points that don't belong in it, and whether each forms a clump."""
    inside = np.flatnonzero(state.verdict.weights > 0.5)
    points, spare = x[:, inside], len(inside) - half_size(x)
    if len(inside) < len(x) + 4:
        return
    z = Gaussian.fit(points).whiten(points)
    for members in _bumps(z, x.shape[1] / 2, uses, rng):
        yield inside[members], True
    if uses.groups and _is_small(x) and spare >= 2:
        shift, shifted = groups.shifted_group(z, spare)
        others = [central_half(points), nearest_half(z, z[:, shifted].mean(axis=1) @ z)]
        scatter, scattered = groups.scattered_group(z, spare, others)
        if shift > evidence.NEEDED:
            yield inside[shifted], True
        if scatter > evidence.NEEDED:
            yield inside[scattered], False


def _without(x: np.ndarray, state: State, members: np.ndarray, is_clump: bool) -> State | None:
    """The game once these points have left the bulk, unless they come back or it falls apart."""
    weights, shares = state.verdict.weights.copy(), state.verdict.shares
    weights[members] = 0
    if weights.sum() < len(x) + 2:
        return None
    if is_clump:
        shares = np.vstack([shares, np.isin(np.arange(len(weights)), members)])
    after = play(x, generate(x, Verdict(weights, shares)))
    weights, shares = after.verdict.weights, after.verdict.shares
    stays_out = weights[members].mean() < 0.5 and len(shares) >= len(state.clumps) + is_clump
    # On skewed data a few points of the tail can pass for a clump, which then eats into the bulk.
    eaten = state.bulk.mass - after.bulk.mass - state.verdict.weights[members].sum()
    contained = eaten < GROWTH * len(members) + 2
    apart = (shares @ weights < OVERLAP * shares.sum(axis=1)).all()
    return after if stays_out and contained and apart else None


def _with_halo(x: np.ndarray, state: State) -> State | None:
    """Where outliers crowd up to the edge, more lie inside: as a clump they can be followed in."""
    verdict = state.verdict
    beyond = verdict.weights + verdict.shares.sum(axis=0) < 0.5
    if verdict.lost == 0:
        return None
    halo = np.flatnonzero(beyond & (state.bulk.distances(x) < 100 * (len(x) + 5)))
    return _without(x, state, halo, True) if len(halo) > 5 * len(x) + 20 else None


def search(x: np.ndarray, state: State, uses: Ingredients, rng: np.random.Generator) -> State:
    """Let the discriminator learn one clump after another, until the bulk shows no more."""
    for _ in range(MOST_CLUMPS):
        tries = (_without(x, state, *suspect) for suspect in _suspects(x, state, uses, rng))
        if (better := next(filter(None, tries), None)) is None:
            break
        state = better
    return (uses.halo and _with_halo(x, state)) or state
