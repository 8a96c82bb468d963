"""Choosing the sparsity or the rank, on the rows that a robust fit keeps: outliers get no say."""

from dataclasses import replace

import numpy as np

from steadfit.depth.problem import Problem
from steadfit.depth.structures import LowRank, Sparse

PATIENCE = 4


def best_size(
    x: np.ndarray, y: np.ndarray, rows: float, structure: Sparse | LowRank, most: int
) -> tuple[Sparse | LowRank, np.ndarray]:
    """The size, from 0 to ``most``, with the best penalised likelihood, and its slopes."""
    slopes, path = np.zeros((len(x), len(y))), []
    floor = 1e-14 * np.diag((y * y).sum(axis=1) + 1e-100)
    for size in range(most + 1):
        structure = replace(structure, size=size)
        slopes = structure.solve(x, y, slopes)
        residuals = y - slopes.T @ x
        # Counting rows less parameters keeps a fit that is nearly saturated from looking good.
        freedom = rows - structure.freedom(len(x), len(y)) / len(y) / 2
        volume = np.linalg.slogdet((residuals @ residuals.T + floor) / freedom).logabsdet
        path.append((rows * volume + structure.penalty(len(x), len(y)), size, structure, slopes))
        if size - min(path)[1] >= max(PATIENCE, size // 2):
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
