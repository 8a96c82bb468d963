"""The MM-estimator (Yohai, 1987) under every refined regressor."""

from dataclasses import dataclass, replace

import numpy as np

from steadfit.core.problem import Problem, Sampler, Units
from steadfit.core.structures import LowRank, Sparse
from steadfit.regression import selection, tuning
from steadfit.regression.clumps import remoteness
from steadfit.regression.m_estimator import MFit, readmit, recentre, scaled, widen
from steadfit.regression.noise import Trend, fit_trend
from steadfit.regression.s_estimator import SEstimate, s_estimate


@dataclass(frozen=True)
class Estimate:
    fit: MFit
    trend: Trend
    has_floor: np.ndarray
    rival: MFit | None = None
    """A different fit that is about as good."""


def mm_estimate(
    problem: Problem, units: Units, sampler: Sampler, rng: np.random.Generator, choose_size: bool
) -> Estimate:
    """With ``choose_size``, the size of the problem's structure is only an upper limit."""
    if choose_size:
        start = _start_of_best_size(problem, sampler, rng)
        problem = replace(problem, structure=start.structure)
    else:
        start = s_estimate(problem, sampler, rng)
    wary = _wary_fit(problem, start.coef, start.resolution, sampler)
    rival = _rival(wary, start, sampler) or _fit_of_the_rest(wary, sampler, rng)
    if start.has_floor.any():
        # Beside a floor the noise is small and lopsided only because the response is cut off.
        return Estimate(wary.settled(tuning.EFFICIENT_CUT), Trend(), start.has_floor, rival)
    trend, local = _with_trend(wary, units, sampler)
    return Estimate(widen(local.settled(tuning.WARY_CUT)), trend, start.has_floor, rival)


def _wary_fit(problem: Problem, coef: np.ndarray, resolution: np.ndarray, sampler: Sampler) -> MFit:
    """The M-estimate of 85% efficiency from a start, with the noise about it."""
    first = scaled(problem, coef, resolution, np.ones(problem.n, bool))
    if not (trusted := _trusted(first, sampler)).all():
        first = scaled(problem, coef, resolution, trusted)
    fit = readmit(recentre(first.settled(tuning.WARY_CUT), sampler.dummies))
    return scaled(problem, fit.coef, resolution, trusted)


def _trusted(fit: MFit, sampler: Sampler) -> np.ndarray:
    """All rows, unless most with far predictors are outliers.

    Wrong predictors give large residuals far out, which would pass for noise that grows; and those
    of them that fit by chance would pull hard. One row's weight is added, as one or two far
    outliers prove nothing.
    """
    far = remoteness(fit.design[1:][~sampler.is_dummy[fit.columns]]) > 1
    return ~far | (fit.weights[far].sum() + 1 >= tuning.TRUSTED_WEIGHT * far.sum())


def _with_trend(fit: MFit, units: Units, sampler: Sampler) -> tuple[Trend, MFit]:
    """Model the size of the noise, and judge each row by its own."""
    if fit.scatter.is_exact.any():
        return Trend(), fit
    problem, rows = fit.problem, sampler.rows(tuning.NOISE_ROWS)
    fitted = (fit.coef[0] + problem.x.T @ fit.coef[1:]) * units.y_scale + units.y_centre
    distances = fit.scatter.distances(fit.residuals[:, rows])
    trend = fit_trend(
        fitted[rows], sampler.X[rows], fit.columns, distances, fit.trusted[rows], fit.scatter.blur
    )
    if not trend.terms or not np.ptp(variances := trend.variances(fitted, sampler.X)):
        return Trend(), fit
    return trend, scaled(problem, fit.coef, fit.scatter.resolution, fit.trusted, variances)


def _start_of_best_size(problem: Problem, sampler: Sampler, rng: np.random.Generator) -> SEstimate:
    """Find the outliers with a generous size, and the size without the outliers."""
    structure = problem.structure
    assert isinstance(structure, Sparse | LowRank)
    most = structure.size
    size = min(tuning.FIRST_SPARSITY, most) if isinstance(structure, Sparse) else most
    while True:
        trial = replace(problem, structure=replace(structure, size=size))
        start = s_estimate(trial, sampler, rng)
        fit = _wary_fit(trial, start.coef, start.resolution, sampler)
        kept = fit.distances < fit.loss.reach(tuning.EFFICIENT_CUT)
        best, coef = selection.choose(trial, kept.astype(float), fit.coef, most)
        assert isinstance(best.structure, Sparse | LowRank)
        if best.structure.size <= size:
            return replace(start, structure=best.structure, coef=coef, rivals=start.rivals[[]])
        size = min(2 * best.structure.size, most)


def _rival(fit: MFit, start: SEstimate, sampler: Sampler) -> MFit | None:
    """The best of the start's rivals that differs from the fit, if it still does once refined."""
    for coef, distances in zip(start.rivals.coef, start.rivals.distances, strict=True):
        if _differ(fit, fit.distances[start.rows], distances):
            rival = _wary_fit(fit.problem, coef, start.resolution, sampler)
            return rival if _differ(fit, fit.distances, rival.distances) else None
    return None


def _fit_of_the_rest(fit: MFit, sampler: Sampler, rng: np.random.Generator) -> MFit | None:
    """A relation that the cut rows obey as closely, if they are nearly as many as the kept ones.

    The search can't find it: the S-scale of a fit to less than half of the rows is vast.
    """
    cut, enough = fit.weights == 0, tuning.NEAR_MAJORITY * fit.problem.n
    if cut.sum() < max(enough, 2 * fit.problem.freedom + 1):
        return None
    rest = fit.problem.rows(cut)
    other = replace(fit, coef=s_estimate(rest, Sampler(rest, sampler.X[cut]), rng).coef)
    return other if np.count_nonzero(other.weights[cut]) >= enough else None


def _differ(fit: MFit, first: np.ndarray, second: np.ndarray) -> bool:
    well, far = fit.loss.reach(tuning.S_CUT), fit.loss.reach(tuning.EFFICIENT_CUT)
    disputed = (np.minimum(first, second) < well) & (np.maximum(first, second) > far)
    return bool(disputed.sum() >= max(tuning.RIVAL_SHARE * len(first), tuning.LONE_ROWS))
