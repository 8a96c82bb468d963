"""A fit to refine, which neither leverage nor a large share of outliers has drawn away.

The deepest fit is biased by rows with leverage, and is then often as deep as the truth. So only
rows in the bulk of the predictors take part here; the refinement lets the others back if they fit.
"""

import numpy as np

from steadfit.core.linalg import squares
from steadfit.core.ordering import evenly
from steadfit.core.problem import Problem
from steadfit.core.scales import middle, spread
from steadfit.core.structures import Dense
from steadfit.covariance import fitting
from steadfit.covariance.learning import Ingredients
from steadfit.depth import search

ELEMENTAL_FITS, ELEMENTAL_SIZE = 500, 16


def ordinary_rows(predictors: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The rows that are neither far out nor in a clump, in these coordinates."""
    if not 0 < len(predictors) < predictors.shape[1] / 2 - 1:
        return np.ones(predictors.shape[1], bool)
    return fitting.fit(predictors.T, rng, Ingredients(halo=False, small=False)).weights > 0.5


def best_half(problem: Problem, coef: np.ndarray, noise: np.ndarray) -> tuple[np.ndarray, float]:
    """The rows that fit best, as weights, and their mean squared residual in units of ``noise``."""
    sizes = squares(problem.residuals(coef) / noise[:, None])
    last = problem.half - 1
    half = sizes <= np.partition(sizes, last)[last]
    return half.astype(float), float(sizes[half].mean())


def _elemental(problem: Problem, noise: np.ndarray, rng: np.random.Generator) -> list[np.ndarray]:
    """The best of many exact fits to a few rows, which hold up to half of the rows being wrong."""
    design = np.vstack([np.ones((int(problem.intercept), problem.n)), problem.x]).T
    size = design.shape[1]
    if type(problem.structure) is not Dense or size > ELEMENTAL_SIZE or not len(problem.x):
        return []
    chosen = rng.integers(problem.n, size=(min(ELEMENTAL_FITS, 20 * 2**size, 3000 // size), size))
    # The tilt keeps a draw with a repeated row or an absent dummy solvable; it then fits badly.
    fits = np.linalg.solve(design[chosen] + 1e-9 * rng.random((size, size)), problem.y.T[chosen])
    judges = evenly(np.arange(problem.n), 150)
    residuals = (problem.y[:, judges] - fits.mT @ design[judges].T) / noise[:, None]
    best = np.argsort(middle(np.abs(residuals).max(axis=1)))[:2]
    return list(np.pad(fits[best], ((0, 0), (1 - problem.intercept, 0), (0, 0))))


def _modes(residuals: np.ndarray) -> np.ndarray:
    """The middle of each response's shortest half, which outliers on one side don't move."""
    ordered, half = np.sort(residuals), residuals.shape[1] // 2
    low, high = ordered[:, : ordered.shape[1] - half], ordered[:, half:]
    return np.take_along_axis(low + high, (high - low).argmin(axis=1)[:, None], 1)[:, 0] / 2


def robust_start(problem: Problem, rng: np.random.Generator) -> np.ndarray:
    """The deepest fit, concentrated on its best half, unless another half fits clearly better."""
    coef = search.deepest(problem, search.BRIEF, rng)
    residuals = problem.residuals(coef)
    noise, fits = spread(residuals), []
    coef[0] += problem.intercept * _modes(residuals)
    gain = 0.9 if type(problem.structure) is Dense else 0.97  # a wrong support mends slowly
    for handicap, start in [(1.0, coef), *((1.5, fit) for fit in _elemental(problem, noise, rng))]:
        (half, loss), before = best_half(problem, start, noise), np.inf
        while loss < gain * before:
            start, before = problem.least_squares(half, start), loss
            half, loss = best_half(problem, start, noise)
        fits.append((handicap * loss, start))
    return min(fits, key=lambda fit: fit[0])[1]
