"""Choosing the sparsity or the rank, on the rows that a robust fit keeps: outliers get no say."""

from dataclasses import replace

import numpy as np

from steadfit.core.problem import Problem
from steadfit.core.structures import Dense, LowRank, Sparse

PATIENCE = 4


def best_size(
    x: np.ndarray, y: np.ndarray, rows: float, structure: Sparse | LowRank, most: int
) -> tuple[Sparse | LowRank, np.ndarray]:
    """The size, from 0 to ``most``, with the best penalised likelihood, and its slopes."""
    (p, m), path = (len(x), len(y)), []
    floor = 1e-14 * np.diag((y * y).sum(axis=1) + 1e-100)

    def misfit(slopes: np.ndarray, parameters: float) -> float:
        # Counting rows less parameters keeps a fit that is nearly saturated from looking good.
        residuals, freedom = y - slopes.T @ x, rows - min(parameters / m, p) / 2
        return rows * np.linalg.slogdet((residuals @ residuals.T + floor) / freedom).logabsdet

    slopes = np.zeros((p, m))
    # Many predictors can each explain little, and together much. The full fit shows how much.
    least = misfit(Dense().solve(x, y, slopes), 0) if 2 * p <= rows else np.inf
    for size in range(most + 1):
        structure = replace(structure, size=size)
        slopes, penalty = structure.solve(x, y, slopes), structure.penalty(p, m)
        path.append((misfit(slopes, structure.freedom(p, m)) + penalty, size, structure, slopes))
        best, best_at = min(path)[:2]
        if size - best_at >= max(PATIENCE, size // 2) and least + penalty > best:
            break
    return min(path)[2:]


def choose(
    problem: Problem, weights: np.ndarray, coef: np.ndarray, most: int
) -> tuple[Problem, np.ndarray]:
    """The problem with the best size of its structure for these rows, and a fit to start from."""
    assert isinstance(problem.structure, Sparse | LowRank)
    noise = np.sqrt(problem.residuals(coef) ** 2 @ weights)[:, None] + 1e-7
    x, y = (problem.centred(part, weights)[0] * np.sqrt(weights) for part in (problem.x, problem.y))
    structure, slopes = best_size(x, y / noise, weights.sum(), problem.structure, most)
    problem = replace(problem, structure=structure)
    return problem, problem.least_squares(weights, np.vstack([0 * noise.T, slopes * noise.T]))
