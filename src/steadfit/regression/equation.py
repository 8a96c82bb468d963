"""A fitted regression in the table's units: all that it takes to predict and judge new rows."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from steadfit.core.linalg import squares
from steadfit.core.options import check_share
from steadfit.core.scales import in_units
from steadfit.regression.inference import Errors
from steadfit.regression.noise import Scatter, Trend

INTERCEPT = "Intercept"


@dataclass(frozen=True)
class Leverage:
    """The fitted value's variance at x, over the noise's: |root (1, (x - centre) / scale)|²."""

    columns: np.ndarray
    centre: np.ndarray
    scale: np.ndarray
    root: np.ndarray

    def at(self, X: np.ndarray) -> np.ndarray:
        x = in_units(X[:, self.columns], self.centre, self.scale)
        return squares(self.root[:, :1] + self.root[:, 1:] @ x.T)


@dataclass(frozen=True)
class Equation:
    """Rows of X and Y are rows of a table here. One with a missing cell gets NaN."""

    names: list[str]
    responses: list[str]
    has_intercept: bool
    coef: np.ndarray
    """Of shape (1 + p, m), the intercept first."""
    errors: Errors | None
    """Only a dense, refined fit has them."""
    response_scale: np.ndarray
    scatter: Scatter
    """In units of ``response_scale``."""
    trend: Trend
    leverage: Leverage

    @property
    def terms(self) -> list[str]:
        return [INTERCEPT, *self.names]

    @property
    def scale(self) -> np.ndarray:
        return np.sqrt(self.scatter.covariance.diagonal()) * self.response_scale

    @property
    def estimable(self) -> np.ndarray:
        return (
            ~np.isnan(self.errors.standard[:, 0]) if self.errors else np.ones(len(self.coef), bool)
        )

    def conf_int(self, level: float) -> np.ndarray:
        """Of shape (1 + p, m, 2)."""
        check_share("level", level)
        reach = self.errors.reach(level) if self.errors else np.nan
        return np.stack([self.coef - reach, self.coef + reach], axis=-1)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return X @ self.coef[1:] + self.coef[0]

    def _widening(self, X: np.ndarray, fitted: np.ndarray) -> np.ndarray:
        """A new row's variance about the fit: its own noise, and the fit's error there."""
        return self.trend.variances(fitted, X) + self.leverage.at(X)

    def intervals(self, X: np.ndarray, level: float) -> np.ndarray:
        """For each response of each new row: of shape (n, m, 2)."""
        check_share("level", level)
        fitted, quantile = self.predict(X), stdtrit(self.scatter.freedom, 0.5 + level / 2)
        reach = np.sqrt(self._widening(X, fitted))[:, None] * self.scale * quantile
        return np.stack([fitted - reach, fitted + reach], axis=-1)

    def standardised(self, X: np.ndarray, Y: np.ndarray) -> np.ndarray:
        """The residuals, each over the sd that its row is judged by."""
        fitted, sd = self.predict(X), np.sqrt(self.scatter.believed.diagonal())
        local = np.sqrt(self.trend.variances(fitted, X))[:, None]
        return in_units(Y, fitted, self.response_scale) / (local * sd)

    def p_values(self, X: np.ndarray, Y: np.ndarray) -> np.ndarray:
        fitted = self.predict(X)
        distances = self.scatter.distances(in_units(Y, fitted, self.response_scale).T)
        return self.scatter.p_values(distances / self._widening(X, fitted))
