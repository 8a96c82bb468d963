"""The reference inner solver: the same problem stated in cvxpy, for MOSEK or Clarabel."""

import os
import warnings
from functools import cache
from typing import Any

import numpy as np

from steadfit.gan.discriminator import Design
from steadfit.gan.losses import Loss, ReverseKL
from steadfit.gan.penalties import Penalty
from steadfit.gan.solution import Solution

try:
    import cvxpy as cp
except ImportError as error:
    raise ImportError(
        "solver='cvxpy' needs cvxpy and Clarabel: pip install 'steadfit[reference]'."
    ) from error

# Stated apart from `losses`, so that agreement between the two solvers checks both.
STATEMENTS = {
    "hinge": lambda margins, n: cp.sum(cp.pos(1 - margins)),
    "js": lambda margins, n: cp.sum(cp.logistic(-margins)),
    "rkl": lambda margins, n: (
        cp.sum(cp.exp(-margins[:-1])) + n * cp.maximum(-margins[-1], ReverseKL.floor)
    ),
}
# Clarabel sometimes stalls on exponential cones, and gets through with shorter steps.
ATTEMPTS: dict[str, list[dict[str, Any]]] = {
    "MOSEK": [{}],
    "CLARABEL": [{"max_step_fraction": fraction} for fraction in (0.9, 0.7, 0.5)],
}


@cache
def backend() -> str:
    """Return "MOSEK" if it is installed and licensed, and "CLARABEL" otherwise."""
    try:
        import mosek
    except ImportError:
        return "CLARABEL"
    try:
        with mosek.Env() as environment:
            environment.checkoutlicense(mosek.feature.pts)
    except mosek.Error:
        return "CLARABEL"
    return "MOSEK"


def _threads() -> dict[str, Any]:
    """Left alone, both solvers take every core of a node, whatever the job was given."""
    count = os.environ.get("OMP_NUM_THREADS", "")
    if not count.isdigit():
        return {}
    if backend() == "MOSEK":
        return {"mosek_params": {"MSK_IPAR_NUM_THREADS": int(count)}}
    return {"max_threads": int(count)}


class CvxpySolver:
    """Solves each design from scratch, to the backend's own tolerance."""

    def __init__(self, loss: Loss, penalty: Penalty):
        self.loss, self.penalty = loss, penalty

    def state(self, margins: Any, coef: Any, n: int) -> Any:
        """n times the objective, as a cvxpy expression of variables or of arrays."""
        penalty = self.penalty
        norms = (penalty.levels[g.start] * cp.norm(coef[g], penalty.order) for g in penalty.groups)
        return STATEMENTS[self.loss.name](margins, n) + n * sum(norms)

    def solve(self, design: Design, tol: float) -> Solution:
        matrix = design.dense()
        margins, coef = cp.Variable(matrix.shape[0]), cp.Variable(matrix.shape[1])
        link = margins == matrix @ coef  # its multipliers are the points' weights
        problem = cp.Problem(cp.Minimize(self.state(margins, coef, design.n)), [link])
        solution = None
        for options in ATTEMPTS[backend()]:
            try:
                with warnings.catch_warnings():
                    # An inaccurate solve is reported through its gap.
                    warnings.filterwarnings("ignore", "Solution may be inaccurate")
                    problem.solve(solver=backend(), **options, **_threads())
            except cp.SolverError:
                continue
            if problem.status in (cp.OPTIMAL, cp.OPTIMAL_INACCURATE):
                gap = 0.0 if problem.status == cp.OPTIMAL else np.inf
                steps = problem.solver_stats.num_iters or 0
                solution = Solution(np.asarray(coef.value), np.asarray(link.dual_value), gap, steps)
                if gap == 0:
                    break
        if solution is None:
            raise RuntimeError(
                f"{backend()} could not fit the discriminator. Raise lambda0, or use "
                "solver='native'."
            )
        return solution
