"""A linear regression by depth, with its intervals and the scores of new rows."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from steadfit.core import inputs
from steadfit.core.options import Seed, Size, check_share
from steadfit.depth.model import DepthModel, response_names
from steadfit.depth.new_rows import NewRows


class LinearModel(DepthModel):
    """`DepthRegressor` without scikit-learn. That class documents it."""

    def __init__(
        self,
        sparsity: Size = None,
        rank: Size = None,
        refine: bool = True,
        fit_intercept: bool = True,
        random_state: Seed = 0,
        *,
        alpha: float = 0.01,
    ):
        self.sparsity = sparsity
        self.rank = rank
        self.refine = refine
        self.fit_intercept = fit_intercept
        self.random_state = random_state
        self.alpha = alpha

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        table, response = self._read(X, y)
        names = inputs.column_names(self)
        self.coef_, fit = self._fit(
            table,
            response,
            names,
            intercept=bool(self.fit_intercept),
            sparsity=self.sparsity,
            rank=self.rank,
        )
        used = np.flatnonzero(np.atleast_2d(self.coef_).any(axis=0))
        self._new_rows = NewRows.of(table[self.weights_ > 0], used, fit)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._predicted(self._read_new(X))

    def _predicted(self, table: np.ndarray) -> np.ndarray:
        return table @ self.coef_.T + self.intercept_

    def p_values(self, X: ArrayLike, y: ArrayLike) -> np.ndarray:
        """For new rows; those of the fitted ones are ``p_values_``. NaN if a cell is missing."""
        table, Y = self._read_new(X), inputs.as_floats(y)
        shape = len(table), np.size(self.intercept_)
        if (Y[:, None] if Y.ndim == 1 else Y).shape != shape:
            raise ValueError(f"y must have {shape[0]} rows of {shape[1]}; it has shape {Y.shape}.")
        Y = Y.reshape(shape)
        complete = inputs.complete_rows(Y, response_names(y)) & ~np.isnan(table).any(axis=1)
        residuals = Y - self._predicted(table).reshape(shape)
        if not complete.any():
            return np.full(len(table), np.nan)
        return inputs.with_gaps(
            self._new_rows.p_values(table[complete], residuals[complete]), complete
        )

    @property
    def has_intervals(self) -> bool:
        return getattr(self, "_errors", None) is not None

    def standard_errors(self) -> np.ndarray:
        """Of shape (1 + p,) or (m, 1 + p), the intercept first. For dense, refined fits only."""
        self._check_fitted()
        if self._errors is None:
            raise ValueError("Standard errors need refine=True, and no sparsity or rank.")
        return self._errors

    def conf_int(self, level: float = 0.95) -> np.ndarray:
        """Of shape (1 + p, 2) or (m, 1 + p, 2), the intercept first."""
        check_share("level", level)
        reach = self.standard_errors() * stdtrit(self._new_rows.noise.mass - 1, 0.5 + level / 2)
        centre = np.concatenate([np.asarray(self.intercept_)[..., None], self.coef_], axis=-1)
        return np.stack([centre - reach, centre + reach], axis=-1)
