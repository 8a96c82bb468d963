"""From a table without gaps to a fit: the deepest one, or its refinement."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from steadfit.core.linalg import pseudo_inverse
from steadfit.core.ordering import arrange
from steadfit.core.problem import Problem, Units, prepare
from steadfit.core.structures import Dense, LowRank, Sparse
from steadfit.depth import refinement, search, selection
from steadfit.depth.measure import depth_of, snapped_residuals
from steadfit.depth.refinement import Refit
from steadfit.depth.start import ordinary_rows, robust_start


@dataclass(frozen=True)
class Regression:
    problem: Problem
    units: Units
    refit: Refit
    depth: float

    @property
    def coef(self) -> np.ndarray:
        return self.units.restore(self.refit.coef)


def _sample(problem: Problem, X: np.ndarray, most: int) -> np.ndarray:
    """Rows in an order that depends on their values alone; all, or some with every rare dummy."""
    order = arrange(np.vstack([problem.y, problem.x[:10]])).rows
    if problem.n <= most:
        return order
    low, high = X.min(axis=0), X.max(axis=0)
    maybe = np.flatnonzero(((X[:100] == low) | (X[:100] == high)).all(axis=0))
    levels = np.vstack([np.ones(problem.n), (X[:, maybe] == high[maybe]).T])[:, order]
    leverage = np.einsum("in,in->n", pseudo_inverse(levels @ levels.T) @ levels, levels)
    chance = (1 / problem.n + leverage / leverage.sum()).cumsum()
    return order[np.unique(chance.searchsorted((np.arange(most) + 0.5) * 2 / most))]


def _refined(problem: Problem, X: np.ndarray, bounded: bool, rng: np.random.Generator) -> Refit:
    """X holds the predictors unmixed, so that dummies and rounding can still be seen."""
    some = _sample(problem, X, max(2000, 20 * int(min(problem.freedom, len(problem.x)))))
    ordinary = everyone = np.ones(problem.n, bool)
    if problem.structure.view_needs_slopes(*problem.x.shape):
        # Which predictors matter is not known yet. Leverage drags some into a fit and cancels
        # others, so take those of two fits.
        sample = problem.rows(some)
        slopes = (search.median_fit(sample, 4) + robust_start(sample, rng))[1:]
        ordinary = ordinary_rows(problem.structure.view(X.T, slopes), rng)
    elif not bounded:
        ordinary = ordinary_rows(X.T, rng)
    refits = []
    for rows in [ordinary, everyone] if ordinary.sum() > 2 * problem.freedom else [everyone]:
        start = robust_start(problem.rows(some[rows[some]]), rng)
        refits.append(refinement.refine(problem, start, rows))
        # A fit that holds no more than the half that it must was not one to the majority.
        if refits[-1].weights.sum() > problem.half + 0.01 * problem.n or rows.all():
            break
    return min(refits, key=lambda refit: refit.noise.log_determinant)


def _chosen(problem: Problem, X: np.ndarray, rng: np.random.Generator) -> tuple[Problem, Refit]:
    """Find the outliers with a generous size, and the size without the outliers."""
    structure = problem.structure
    assert isinstance(structure, Sparse | LowRank)
    size = min(10, structure.size) if isinstance(structure, Sparse) else structure.size
    while True:
        trial = replace(problem, structure=replace(structure, size=size))
        refit = _refined(trial, X, False, rng)
        best, coef = selection.choose(trial, refit.weights, refit.coef, structure.size)
        assert isinstance(best.structure, Sparse | LowRank)
        if best.structure.size <= size:
            return best, refinement.readmit(best, coef, refit.weights, refit.lost)
        size = min(2 * best.structure.size, structure.size)


def _polished(problem: Problem, coef: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Where depth is exact: the deepest fit passes through rows, so try those nearest to it."""
    if type(problem.structure) is not Dense or not problem.intercept or coef.shape != (2, 1):
        return coef
    nearest = np.argsort(np.abs(problem.residuals(coef)[0]))[:12]
    pairs = np.array(
        [pair for pair in combinations(nearest, 2) if np.ptp(problem.x[0, pair]) > 1e-9]
    )
    fits = [
        coef,
        *(np.linalg.solve(np.c_[[1, 1], problem.x[0, at]], problem.y[:, at].T) for at in pairs),
    ]

    def rating(fit: np.ndarray) -> tuple[float, float]:
        residuals = problem.residuals(fit)
        residuals[np.abs(residuals) < 1e-11] = 0
        return depth_of(problem, residuals, rng), -np.abs(fit - coef).sum()

    return max(fits, key=rating)


def _deepest(problem: Problem, rows: np.ndarray, rng: np.random.Generator) -> Refit:
    coef = _polished(problem, search.deepest(problem.rows(rows), search.THOROUGH, rng), rng)
    # The fit stays as it is; only its noise is measured, on the rows that fit it.
    held = replace(
        problem, x=problem.x[:0], y=problem.residuals(coef), structure=Dense(), intercept=False
    )
    return replace(refinement.refine(held, held.zero(), np.ones(problem.n, bool)), coef=coef)


def fit(
    X: np.ndarray,
    Y: np.ndarray,
    structure: Dense,
    rng: np.random.Generator,
    *,
    intercept: bool = True,
    refine: bool = True,
    choose_size: bool = False,
    bounded: bool = False,
) -> Regression:
    """With ``choose_size``, the structure's size is the most that may be chosen.

    ``bounded`` says that no row can have much leverage.
    """
    problem, units = prepare(X, Y, structure, intercept)
    if choose_size:
        problem, refit = _chosen(problem, X, rng)
    elif refine:
        refit = _refined(problem, X, bounded, rng)
    if not refine:
        refit = _deepest(problem, _sample(problem, X, 200_000), rng)
    residuals = snapped_residuals(X, Y, units.restore(refit.coef))
    effort = search.BRIEF if refine else search.THOROUGH
    return Regression(
        problem, units, refit, depth_of(problem, residuals, rng, effort, exact_rows=150)
    )
