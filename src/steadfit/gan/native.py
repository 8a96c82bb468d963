"""The default inner solver: a method of multipliers around preconditioned L-BFGS.

The kinks of the loss and the penalty are smoothed about anchors, the current multipliers. The
duality gap then has two parts. The *slack* says how far the multipliers are from matching the
coefficients, and is exact. The *decrement* says how far the smoothed problem is from its minimum,
and is estimated by a Newton step with the preconditioner as Hessian. L-BFGS lowers the decrement,
moving the anchors lowers the slack, and the solver stops when their sum is within the tolerance.
"""

from typing import NamedTuple

import numpy as np

from steadfit.gan.basis import Terms
from steadfit.gan.discriminator import Design
from steadfit.gan.lbfgs import Memory
from steadfit.gan.losses import Loss
from steadfit.gan.penalties import Penalty
from steadfit.gan.preconditioner import Preconditioner
from steadfit.gan.solution import Solution

MEMORY = 10
REFRESH = 10  # solves between updates of the preconditioner
AVERAGING = 0.3  # the newest solution's share in the warm start
RATIO = 1.0
ROUND = 2
MAX_TRIALS = 40


class Point(NamedTuple):
    """Coefficients, with the smoothed objective and the multipliers there."""

    coef: np.ndarray
    margins: np.ndarray
    value: float
    weights: np.ndarray
    dual: np.ndarray


class Lagrangian:
    """The smoothed objective of one design, about the current anchors."""

    def __init__(
        self, design: Design, loss: Loss, penalty: Penalty, weights: np.ndarray, dual: np.ndarray
    ):
        self.design, self.loss, self.penalty = design, loss, penalty
        self.weights, self.dual = weights, dual

    def at(self, coef: np.ndarray, margins: np.ndarray) -> Point:
        fit, weights = self.loss.smoothed(margins, self.weights, self.design.n)
        size, dual = self.penalty.smoothed(coef, self.dual)
        return Point(coef, margins, fit / self.design.n + size, weights, dual)

    def slack(self, point: Point) -> float:
        fit = self.loss.slack(point.margins, point.weights, self.design.n) / self.design.n
        return fit + self.penalty.slack(point.coef, point.dual)

    def anchor_at(self, point: Point) -> Point:
        self.weights, self.dual = point.weights, point.dual
        return self.at(point.coef, point.margins)

    def search(self, point: Point, direction: np.ndarray, slope: float) -> Point | None:
        """Backtrack to a sufficient decrease. The margins are linear, so a trial costs O(n)."""
        change, t = self.design.margins(direction), 1.0
        for _ in range(MAX_TRIALS):
            trial = self.at(point.coef + t * direction, point.margins + t * change)
            rise = trial.value - point.value
            if rise <= 0.1 * t * slope:
                return trial
            t *= max(0.2, t * slope / (2 * (t * slope - rise)))
        return None


class NativeSolver:
    """Solves one design after another, each from a warm start."""

    def __init__(self, terms: Terms, loss: Loss, penalty: Penalty, max_steps: int):
        self.loss, self.penalty, self.max_steps = loss, penalty, max_steps
        self.precondition = Preconditioner(terms, loss.curvature)
        self.coef, self.dual, self.size = np.zeros((3, terms.size))
        self.solves = 0

    def solve(self, design: Design, tol: float) -> Solution:
        if self.solves % REFRESH == 0 or self.solves < 3:
            self.precondition.set_diagonal(self.penalty.curvature(self.size))
        self.solves += 1
        margins = design.margins(self.coef)
        anchor = self.loss.first_anchor(margins, design.n)
        problem = Lagrangian(design, self.loss, self.penalty, anchor, self.dual)
        # The generator has moved, and the old discriminator can be very wrong on a far point.
        starts = (problem.at(t * self.coef, t * margins) for t in (1.0, 0.6, 0.0))
        solution, dual = self._descend(problem, min(starts, key=lambda s: s.value), tol)
        # Each solution also fits its own fake sample's noise, which an average cancels.
        self.coef = self.coef + AVERAGING * (solution.coef - self.coef)
        self.dual = self.dual + AVERAGING * (dual - self.dual)
        self.size = self.size + AVERAGING * (np.abs(solution.coef) - self.size)
        return solution

    def _descend(self, problem, point, tol):
        design, memory = problem.design, Memory(MEMORY)
        unit = design.terms.size / design.n
        pull = design.adjoint(point.weights) / design.n
        gradient = self.penalty.levels * point.dual - pull
        scaled = self.precondition(gradient)
        steps = anchored = 0
        while True:
            decrement, slack = float(gradient @ scaled) / 2, problem.slack(point)
            gap = (decrement + slack) / unit
            if (gap <= tol and steps) or steps == self.max_steps:
                break
            if decrement < RATIO * slack and steps >= anchored + ROUND:
                old, point, anchored = point, problem.anchor_at(point), steps
                if not np.array_equal(old.weights, point.weights):
                    pull = design.adjoint(point.weights) / design.n
                gradient = self.penalty.levels * point.dual - pull
                scaled = self.precondition(gradient)
            direction = memory.direction(gradient, scaled)
            new = problem.search(point, direction, float(gradient @ direction))
            if new is None:
                break
            pull = design.adjoint(new.weights) / design.n
            new_gradient = self.penalty.levels * new.dual - pull
            new_scaled = self.precondition(new_gradient)
            memory.add(new.coef - point.coef, new_gradient - gradient, new_scaled - scaled)
            point, gradient, scaled, steps = new, new_gradient, new_scaled, steps + 1
        return Solution(point.coef, point.weights, gap, steps), point.dual
