"""The sandwich covariance of a dense M-estimate.

    Cov = A⁻¹ B A⁻¹,    A = Σ v ψ' x x',    B = Σ (v w)² (r² + h σ²) (1 + h) x x'

Here w is a row's weight, v its precision, h its leverage and σ² its modelled variance. A residual r
lacks the share h of its variance, and the model makes that up: so a row that is fitted exactly does
not pass for one without noise. The last factor, which is HC3's over HC2's to first order, mends
small samples. Degrees of freedom are Satterthwaite's, for each coefficient.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from steadfit.core.linalg import chunks, pseudo_inverse, squares
from steadfit.core.problem import Units
from steadfit.regression import tuning
from steadfit.regression.m_estimator import MFit, weighted_gram


@dataclass(frozen=True)
class Errors:
    """Of shape (1 + p, m), like the coefficients. NaN marks one that is not estimable."""

    standard: np.ndarray
    freedom: np.ndarray

    def reach(self, level: float) -> np.ndarray:
        return self.standard * stdtrit(self.freedom, 0.5 + level / 2)

    def p_values(self, t: np.ndarray) -> np.ndarray:
        return 2 * stdtr(self.freedom, -np.abs(t))


@dataclass(frozen=True)
class Sandwich:
    errors: Errors
    correlations: np.ndarray
    """Of each response's coefficients, with shape (m, 1 + p, 1 + p)."""
    lone_rows: dict[int, np.ndarray]
    """For a slope that rests on very few rows, those rows."""


def sandwich(fit: MFit, units: Units, leverage: np.ndarray) -> Sandwich:
    """``leverage`` is each row's diagonal element of the weighted hat matrix."""
    design, pull = fit.design, fit.weights * fit.precisions
    maps = _coefficient_maps(units, fit.problem.intercept)
    sizes = np.sqrt(squares(maps.T)) + 1e-300
    maps /= sizes[:, None]
    inverse = pseudo_inverse(_bread(fit, leverage))
    variances = fit.scatter.covariance.diagonal()[:, None]
    # A row that sets a slope alone has no residual to speak of. The jackknife's is in its place.
    deleted = np.where((leverage > tuning.LONE_SHARE) & (leverage < 1 - 1e-9), 1 - leverage, 1)
    noise = ((fit.residuals / deleted) ** 2 + variances * (leverage * fit.trend)) * (1 + leverage)
    covariances = np.zeros((len(noise), len(maps), len(maps)))
    first, second, largest = np.zeros((3, len(maps)))
    for at in chunks(design):
        influence = maps @ inverse @ (design[:, at] * pull[at])
        for covariance, own in zip(covariances, noise[:, at], strict=True):
            covariance += (influence * own) @ influence.T
        shares = influence**2 * fit.trend[at]
        first += shares.sum(axis=1)
        second += shares**2 @ (1 - leverage[at]) ** 2
        largest = np.maximum(largest, shares.max(axis=1))
    freedom = np.minimum(first**2 / (second + 1e-300), fit.scatter.freedom).clip(1)
    errors = np.sqrt(np.einsum("kii->ki", covariances))
    correlations = covariances / (errors[:, None] * errors[..., None] + 1e-300)
    # What the kept rows say nothing of, such as a level whose rows were all cut, has no bound.
    errors[:, squares((maps - maps @ pseudo_inverse(fit.gram) @ fit.gram).T) > 1e-6] = np.inf
    if fit.problem.n <= fit.problem.parameters:
        errors[:] = np.inf
    lone = {}
    least = tuning.LONE_SHARE / tuning.LONE_ROWS if fit.problem.n > 10 * tuning.LONE_ROWS else 1
    for j in np.flatnonzero(largest[1:] > least * first[1:]) + 1:
        shares = (maps[j] @ inverse @ design * pull) ** 2 * fit.trend / first[j]
        rows = np.flatnonzero(shares > least)
        is_fitted_exactly = leverage[rows] > 1 - 1e-9
        if shares[rows].sum() > tuning.LONE_SHARE or is_fitted_exactly.any():
            lone[int(j) - 1] = rows
    standard = errors.T * sizes[:, None] * units.y_scale
    return Sandwich(Errors(standard, freedom[:, None] + 0 * units.y_scale), correlations, lone)


def _bread(fit: MFit, leverage: np.ndarray) -> np.ndarray:
    """A, with ψ' of a row of high leverage drawn to its average, as one negative could undo A."""
    derivatives = fit.loss.derivatives(fit.distances, fit.cut)
    average = fit.weights * max(derivatives.sum() / fit.weights.sum(), 0.1)
    drawn = np.minimum(tuning.OWN_DERIVATIVE * leverage / (fit.weights + 1e-300), 1)
    return weighted_gram(
        fit.design, (derivatives + drawn * (average - derivatives)) * fit.precisions
    )


def _coefficient_maps(units: Units, intercept: bool) -> np.ndarray:
    """From the problem's coefficients to the table's, but for the responses' scale."""
    slopes = units.slopes_map()
    maps = np.zeros((1 + len(slopes), 1 + len(slopes)))
    maps[0, 0], maps[0, 1:], maps[1:, 1:] = intercept, -units.x_centre @ slopes, slopes
    return maps
