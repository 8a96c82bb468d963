"""From a robust start to least squares on every row that fits it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtri, fdtri

from steadfit.core.linalg import chunks, pseudo_inverse
from steadfit.core.problem import Problem
from steadfit.core.scales import spread
from steadfit.core.structures import Trace
from steadfit.covariance import evidence
from steadfit.covariance.discriminator import discriminate
from steadfit.covariance.game import LENIENT, STRICT
from steadfit.covariance.gaussian import Gaussian, truncation_factor
from steadfit.covariance.groups import PER_POINT
from steadfit.depth.start import best_half

ROUNDS, CROWDED = 20, 2.5
UNCHECKABLE = 100
"""A row with more leverage would set a slope alone, and fits almost any response."""
NEEDED = 2.0
"""The evidence for keeping out a group of rows that a more lenient cut would let in."""


@dataclass(frozen=True)
class Refit:
    coef: np.ndarray
    weights: np.ndarray
    residuals: np.ndarray
    """Studentised, to be distributed like deviations from the mean of ``noise.mass`` points."""
    leverage: np.ndarray
    noise: Gaussian
    lost: float
    """The share of the clean rows that the cut is expected to take."""


def _leverage(problem: Problem, coef: np.ndarray, weights: np.ndarray) -> np.ndarray:
    x, _ = problem.centred(problem.structure.view(problem.x, coef[1:]), weights)
    inverse = pseudo_inverse((x * weights) @ x.T)
    parts = [np.einsum("in,in->n", inverse @ x[:, part], x[:, part]) for part in chunks(x)]
    return np.concatenate(parts) + problem.intercept / weights.sum()


def assess(problem: Problem, coef: np.ndarray, weights: np.ndarray, lost: float) -> Refit:
    """The noise about a fit to these rows, and each row's residual on its scale."""
    residuals, leverage = problem.residuals(coef), _leverage(problem, coef, weights)
    used = leverage @ weights
    if isinstance(problem.structure, Trace):  # its view is only a stand-in for its many parameters
        used = problem.freedom
    freedom, m = max(weights.sum() - used, 1), len(residuals)
    scatter = (residuals * weights) @ residuals.T / freedom * truncation_factor(m, lost)
    residuals /= np.sqrt(np.maximum(1 + leverage * (1 - 2 * weights), 1e-9))
    residuals *= np.sqrt(1 + (1 - 2 * weights) / (freedom + 1))
    return Refit(
        coef, weights, residuals, leverage, Gaussian(np.zeros(m), scatter, freedom + 1), lost
    )


def _reweight(problem: Problem, refit: Refit, excess: float) -> tuple[np.ndarray, float]:
    distances = refit.noise.distances(refit.residuals)
    usual, unusual, far = chdtri(len(problem.y), [0.05, 0.003, 1e-9])
    # Where outliers crowd up to the cut, more lie inside it. They would widen it, and so on.
    if excess == STRICT and ((distances > unusual) & (distances < far)).sum() > 8 + problem.n / 50:
        excess = CROWDED
    # Far from the fitted rows nearly anything is compatible with them. Such a row gets that
    # benefit of the doubt only if it fits well, or it would come in and take over.
    doubtful = (distances > usual) & (refit.weights == 0)
    stretched = refit.residuals * np.sqrt(
        np.where(doubtful, np.maximum(1 + refit.leverage, 2) / 2, 1)
    )
    verdict = discriminate(stretched, refit.noise, [], refit.weights, excess)
    verdict.weights[(refit.weights == 0) & (refit.leverage > UNCHECKABLE)] = 0
    if (short := problem.half - int(verdict.weights.sum())) > 0:
        verdict.weights[np.argsort(np.where(verdict.weights, np.inf, distances))[:short]] = 1
    return verdict.weights, verdict.lost


def _refit(problem: Problem, start: np.ndarray, weights: np.ndarray, lost: float = 0) -> Refit:
    return assess(problem, problem.least_squares(weights, start), weights, lost)


def settle(problem: Problem, refit: Refit, excess: float = STRICT) -> Refit:
    for _ in range(ROUNDS):
        weights, lost = _reweight(problem, refit, excess)
        changed = np.abs(weights - refit.weights).sum()
        refit = _refit(problem, refit.coef, weights, lost)
        if changed < 0.02 * np.sqrt(problem.n):
            break
    return refit


def _evidence(wary: Refit, wide: Refit) -> float:
    """That the rows which only ``wide`` keeps are outliers, with or without a shared shift."""
    group, n = wide.weights > wary.weights, int(wide.weights.sum())
    k, m = int(group.sum()), len(wide.residuals)
    if k == 0 or wary.noise.mass < m + 1.5:
        return -np.inf
    own, other = (
        fit.noise.log_determinant
        + m * np.log((fit.noise.mass - 1) / truncation_factor(m, fit.lost))
        for fit in (wary, wide)
    )
    scatter = evidence.of_scatter(
        n, m, k, np.minimum(own - other, 0), used=min(n + 1 - wide.noise.mass, n - k - m)
    )
    total = wide.noise.whiten(wide.residuals[:, group] * np.sqrt(np.abs(1 - wide.leverage[group])))
    shift = evidence.of_shift(
        n, m, k, (total.sum(axis=1) ** 2).sum() * (n - 1) / (wide.noise.mass - 1)
    )
    return float(max(scatter, shift) - PER_POINT * max(k - 4, 0))


def _grown(problem: Problem, start: np.ndarray) -> Refit:
    """From the half of the rows that fits ``start`` best."""
    half, _ = best_half(problem, start, spread(problem.residuals(start)))
    wary = settle(problem, assess(problem, start, half, lost=1 - half.mean()))
    if problem.n > 30 * problem.freedom + 100 or wary.weights.all():
        return wary
    # In a small sample some half always fits far too well, and can be slow to let the rest in.
    wide = settle(problem, settle(problem, wary, LENIENT))
    if _evidence(wary, wide) > NEEDED:
        return wary
    if problem.n > 3 * problem.freedom or wide.weights.all():
        return wide
    whole = _refit(problem, wide.coef, np.ones(problem.n))
    return wide if _evidence(wide, whole) > NEEDED else whole


def readmit(problem: Problem, coef: np.ndarray, weights: np.ndarray, lost: float) -> Refit:
    """From a fit to these rows, let in the others that fit it, unless together they don't."""
    narrow = assess(problem, coef, weights, lost)
    wide = settle(problem, narrow)
    # Chow's test. Rows that each miss by a little can still pull the fit a long way together.
    before, after = (
        narrow.noise.distances(problem.residuals(fit.coef)) @ weights for fit in (narrow, wide)
    )
    parameters = max(problem.freedom * len(problem.y), 1)
    agree = after - before <= parameters * fdtri(parameters, narrow.noise.mass, 0.999)
    return wide if agree or weights.sum() < problem.n / 2 else narrow


def refine(problem: Problem, start: np.ndarray, ordinary: np.ndarray) -> Refit:
    """Fit the ``ordinary`` rows first, and then the others."""
    if ordinary.all():
        return _grown(problem, start)
    refit, weights = _grown(problem.rows(ordinary), start), np.zeros(problem.n)
    weights[ordinary] = refit.weights
    return readmit(problem, refit.coef, weights, refit.lost)
