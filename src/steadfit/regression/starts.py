"""Starts for the S-estimator. Each leaves out another kind of row, so that one of them is clean."""

import numpy as np

from steadfit.core.linalg import squares
from steadfit.core.problem import Problem, reined
from steadfit.core.scales import middle
from steadfit.regression import tuning
from steadfit.regression.steps import least_squares, normal_step


def median_fit(problem: Problem, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Four steps toward least absolute deviations: the fit, and the weights of a fifth."""
    coef, residuals = problem.zero()[None], problem.y[None]
    weights = prior = counts * _tame(problem)
    for _ in range(4):
        coef = least_squares(problem, weights[None], coef, residuals)
        residuals = problem.residuals(coef)
        sizes = np.sqrt(squares(_in_mads(residuals[0])))
        weights = prior / np.maximum(sizes / (middle(sizes) + 1e-300), 0.3)
    return coef, weights


def _tame(problem: Problem) -> np.ndarray:
    """Weights that bound each row's pull, so that no start is lost to one wild cell."""
    return reined(np.vstack([problem.x, problem.y]), 3) ** 2


def _in_mads(residuals: np.ndarray) -> np.ndarray:
    return residuals / (middle(np.abs(residuals))[:, None] + tuning.ROUNDING)


def starts(
    problem: Problem, counts: np.ndarray, measured: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, int]:
    """Dense fits, least squares first; and how many of them owe nothing to chance."""
    pilot, pilot_weights = median_fit(problem, counts)
    residuals, x = problem.residuals(pilot), problem.x[measured]
    errors = _in_mads(residuals[0])
    uncrowded = counts >= middle(counts)
    ends = _one_sided(np.vstack([x, problem.y, errors]))
    trimmed = np.vstack([_nearest(x, errors), ends, uncrowded])
    weights = np.vstack([np.ones(problem.n), counts**2, counts * trimmed]) * _tame(problem)
    planned = least_squares(problem, np.vstack([weights, pilot_weights]), pilot, residuals)
    return np.concatenate([planned, pilot + _elemental(problem, residuals[0], rng)]), len(planned)


def _nearest(x: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """A bare majority and a large one of the rows, by their predictors; and one by both."""
    lengths = squares(x)
    lengths = np.array([lengths, lengths, lengths + squares(errors) / 2])
    last = (np.array([0.55, 0.8, 0.6]) * lengths.shape[1]).astype(int)
    return lengths <= np.sort(lengths)[range(3), last, None]


def _one_sided(columns: np.ndarray) -> np.ndarray:
    """All rows but one end of a column, for both ends of the most lopsided columns."""
    ordered, cut = np.sort(columns), int(tuning.TRIMMED_SHARE * columns.shape[1])
    low, high = ordered[:, [cut]], ordered[:, [-1 - cut]]
    ends = ordered[:, cut // 5] + ordered[:, -1 - cut // 5] - 2 * middle(columns)
    chosen = np.argsort(-np.abs(ends), kind="stable")[: tuning.TRIMMED_COLUMNS]
    return np.vstack([(columns >= low)[chosen], (columns <= high)[chosen]])


def _elemental(problem: Problem, residuals: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The best of the corrections that fit a few random rows exactly, as in the textbook S."""
    size = len(problem.design)
    if size > tuning.MOST_ELEMENTAL_SIZE:
        return np.zeros((0, *problem.zero().shape))
    rows = rng.integers(problem.n, size=(tuning.ELEMENTAL_STARTS, size + 1))
    design, wanted = (part[:, rows].swapaxes(0, 1) for part in (problem.design, residuals))
    changes = normal_step(design, np.ones(rows.shape), wanted)
    left = np.abs(residuals - changes.mT @ problem.design).sum(axis=1)
    return changes[np.argsort(middle(left))[: tuning.FINALISTS]]
