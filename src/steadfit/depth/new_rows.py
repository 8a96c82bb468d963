"""Judging rows that were not in a regression."""

from dataclasses import dataclass

import numpy as np

from steadfit.core.scales import in_units
from steadfit.covariance.gaussian import Gaussian
from steadfit.depth.fitting import Regression


@dataclass(frozen=True)
class NewRows:
    used: np.ndarray
    """The predictors with a slope."""
    centre: np.ndarray
    scale: np.ndarray
    design: Gaussian
    """Of those predictors in the fitted rows, standardised."""
    response_scale: np.ndarray
    noise: Gaussian
    """In units of ``response_scale``."""
    intercept: bool = True

    @classmethod
    def of(cls, X: np.ndarray, used: np.ndarray, fit: Regression) -> "NewRows":
        """From the rows that the fit kept."""
        x, intercept = X.T[used], fit.problem.intercept
        centre = x.mean(axis=1) * intercept
        x -= centre[:, None]
        scale = np.abs(x).max(axis=1, initial=1e-300)
        x /= scale[:, None]
        design = Gaussian(np.zeros(len(x)), x @ x.T / max(len(X) - 1, 1), len(X))
        return cls(used, centre, scale, design, fit.units.y_scale, fit.refit.noise, intercept)

    def p_values(self, X: np.ndarray, residuals: np.ndarray) -> np.ndarray:
        """The further a row's predictors are from the fitted ones, the more room it gets."""
        x = in_units(X[:, self.used], self.centre, self.scale)
        errors = in_units(residuals, 0, self.response_scale)
        leverage = self.design.distances(x.T) / max(self.design.mass - 1, 1)
        leverage += self.intercept / self.design.mass
        widening = (1 + leverage) / (1 + 1 / self.noise.mass)  # the noise allows for a mean's share
        return self.noise.p_values(self.noise.distances(errors.T) / widening, np.zeros(len(X)))
