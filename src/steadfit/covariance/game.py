"""The game. The discriminator weights the points; the generator takes their weighted moments.

That step is where the reverse-KL objective, 1 - E_data exp(-h) - E_model h, has no gradient left.
"""

from dataclasses import dataclass, replace

import numpy as np

from steadfit.covariance.discriminator import Verdict, discriminate, fit_clump
from steadfit.covariance.gaussian import Gaussian, truncation_factor

LENIENT, STRICT = 300.0, 10.0
"""How many times a Gaussian's a tail must hold to be cut: while a small sample grows, and else."""
ROUNDS = 25


@dataclass(frozen=True)
class State:
    bulk: Gaussian
    clumps: list[Gaussian]
    verdict: Verdict


def generate(x: np.ndarray, verdict: Verdict, known: list[Gaussian] | None = None) -> State:
    """Fit the bulk, and the clumps too, unless they are ``known`` but for their sizes."""
    bulk = Gaussian.fit(x, verdict.weights).scaled(truncation_factor(len(x), verdict.lost))
    masses = verdict.shares.sum(axis=1)
    # The bulk is the majority: the latest clumps give way if they would leave it less.
    kept = np.flatnonzero((masses > 1.5) & (masses.cumsum() < x.shape[1] / 2))
    clumps = [
        replace(known[k], mass=masses[k]) if known else fit_clump(x, verdict.shares[k], bulk)
        for k in kept
    ]
    return State(bulk, clumps, replace(verdict, shares=verdict.shares[kept]))


def play(x: np.ndarray, state: State, excess: float = STRICT, learn: bool = True) -> State:
    settled = 0.02 * np.sqrt(x.shape[1])  # in points: far less than chance moves
    for _ in range(ROUNDS):
        before = state.verdict.weights
        verdict = discriminate(x, state.bulk, state.clumps, before, excess)
        state = generate(x, verdict, None if learn else state.clumps)
        if np.abs(verdict.weights - before).sum() < settled:
            break
    return state


def carry_over(x: np.ndarray, state: State) -> State:
    """Go on with other points. The clumps stay as they were vetted, and can't close in on ties."""
    unseen = replace(state.verdict, weights=np.zeros(x.shape[1]))
    return play(x, replace(state, verdict=unseen), learn=False)
