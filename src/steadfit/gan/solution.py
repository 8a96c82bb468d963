"""What an inner solver is asked, and what it answers."""

from typing import NamedTuple, Protocol

import numpy as np

from steadfit.gan.discriminator import Design


class Solution(NamedTuple):
    """A fitted discriminator."""

    coef: np.ndarray
    weights: np.ndarray  # minus the loss's slope in each margin; at a kink, its multiplier
    gap: float  # the estimated duality gap, in the unit of the tolerance
    steps: int


class Solver(Protocol):
    """Minimises loss(margins) / n + penalty(coef), for one design after another."""

    def solve(self, design: Design, tol: float) -> Solution: ...
