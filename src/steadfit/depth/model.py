"""What every regression on the depth engine shares: reading rows, and naming the results."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from steadfit.core import inputs
from steadfit.core.linalg import SINGULAR
from steadfit.core.options import AUTO, Seed, Size, as_generator, check_share
from steadfit.core.structures import Dense, structure_for
from steadfit.core.wording import counted, listed
from steadfit.depth import fitting
from steadfit.depth.inference import coefficient_variances, independent_columns
from steadfit.depth.refinement import UNCHECKABLE

MAX_DENSE = 2000


def response_names(y: Any) -> list[str]:
    count = np.asarray(y)[:1].size
    return [str(name) for name in getattr(y, "columns", [getattr(y, "name", None) or "y"] * count)]


class DepthModel(inputs.TableModel):
    """A linear model in some features of X. Subclasses say which, and with what structure."""

    refine: bool
    random_state: Seed
    alpha: float

    def _read(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        table, response = self._table_and_response(X, y)
        inputs.complete_rows(response.reshape(len(table), -1), response_names(y))
        return table, response

    def _read_new(self, X: ArrayLike) -> np.ndarray:
        table = self._table(X)
        inputs.complete_rows(table, inputs.column_names(self))
        return table

    def _fit(
        self,
        features: np.ndarray,
        y: np.ndarray,
        names: list[str],
        *,
        intercept: bool = True,
        sparsity: Size = None,
        rank: Size = None,
        shape: tuple[int, ...] = (),
        bounded: bool = False,
    ) -> tuple[np.ndarray, fitting.Regression]:
        """Set all results but ``coef_``; return the slopes, (m, p) or (p,), and the fit."""
        check_share("alpha", self.alpha)
        Y, p = y.reshape(len(y), -1), features.shape[1]
        complete = inputs.complete_rows(features, names) & ~np.isnan(Y).any(axis=1)
        X, Y = (features, Y) if complete.all() else (features[complete], Y[complete])
        structure = _structure(X, Y, sparsity, rank, shape)
        _check_size(structure, complete, p, intercept)
        used = np.ones(p, bool)
        if structure.uses_every_predictor:
            used = independent_columns(X, intercept)
        fit = fitting.fit(
            X if used.all() else X[:, used],
            Y,
            structure,
            as_generator(self.random_state),
            intercept=intercept,
            refine=self.refine,
            choose_size=AUTO in (sparsity, rank),
            bounded=bounded,
        )
        coef = np.zeros((1 + p, Y.shape[1]))
        coef[np.r_[True, used]] = fit.coef
        self._describe(fit, complete, used, y.ndim)
        self.intercept_ = coef[0] if y.ndim > 1 else float(coef[0, 0])
        self.notes_ = inputs.missing_rows_notes(complete) + list(self._doubts(fit, names, used))
        inputs.warn_of(self.notes_)
        return coef[1:].T if y.ndim > 1 else coef[1:, 0], fit

    def _describe(
        self, fit: fitting.Regression, complete: np.ndarray, used: np.ndarray, ndim: int
    ) -> None:
        refit, structure, noise = fit.refit, fit.problem.structure, fit.refit.noise
        scale = np.sqrt(noise.covariance.diagonal()) * fit.units.y_scale
        self.scale_, self.depth_ = scale if ndim > 1 else float(scale[0]), fit.depth
        self.size_ = getattr(structure, "size", None)
        self.unscored_ = ~complete
        self.weights_ = np.nan_to_num(inputs.with_gaps(refit.weights, complete))
        p_values = noise.p_values(noise.distances(refit.residuals), refit.weights)
        self.p_values_ = inputs.with_gaps(p_values, complete)
        self._errors = None
        if self.refine and type(structure) is Dense:
            errors = inputs.with_gaps(np.sqrt(coefficient_variances(fit)), np.r_[True, used])
            self._errors = np.outer(scale, errors) if ndim > 1 else scale[0] * errors

    def _doubts(self, fit: fitting.Regression, names: list[str], used: np.ndarray) -> Iterator[str]:
        refit = fit.refit
        for j in np.flatnonzero(~used):
            yield f"Column {names[j]} is constant or follows from earlier ones; its slope is 0."
        if refit.noise.covariance.diagonal().min() < SINGULAR / 100:
            flat = np.abs(refit.coef[1:]).max(initial=0) < 1e-9
            hint = " The response is mostly one value." if flat else ""
            yield f"Most or all rows fit exactly. Any row that does not is flagged.{hint}"
        kept, rows = refit.weights > 0, np.flatnonzero(~self.unscored_) + 1
        alone, far = kept & (refit.leverage > 1 - 1e-6), ~kept & (refit.leverage > UNCHECKABLE)
        for doubt, which in [
            ("A slope rests on a single row, which nothing can check", alone),
            ("Left out, with predictors too far out to check", far),
        ]:
            if which.any():
                yield f"{doubt}: row {listed(list(map(str, rows[which])))} (from 1)."
        if self._errors is not None:
            for j in np.flatnonzero(np.isinf(np.atleast_2d(self._errors)[0, 1:])):
                yield f"The rows that were kept don't determine the slope of {names[j]}."

    @property
    def outliers_(self) -> np.ndarray:
        self._check_fitted()
        return self.p_values_ < self.alpha


def _check_size(structure: Dense, complete: np.ndarray, p: int, intercept: bool) -> None:
    dense = structure.uses_every_predictor
    needed = int(p if dense else structure.freedom(p, 1)) + intercept
    reason = f"the model has {counted(needed, 'parameter')} for each response"
    hint = " (a sparse one has fewer)" * (dense and p > 1)
    inputs.require_rows(complete, max(needed, 2), reason + hint)
    if dense and p > MAX_DENSE:
        raise ValueError(f"{p:,} predictors are over the limit of {MAX_DENSE:,}; set sparsity.")


def _structure(
    X: np.ndarray, Y: np.ndarray, sparsity: Size, rank: Size, shape: tuple[int, ...]
) -> Dense:
    """For "auto", that of the largest size that the rows can support."""
    (n, p), m = X.shape, Y.shape[1]
    sizes: list[Any] = [sparsity, rank]
    if sparsity == AUTO:
        sizes[0] = p if 3 * p <= n else max(1, int(n / (2 + 2 * np.log(p + 1))))
    if rank == AUTO:
        sizes[1] = max(1, n // (4 * sum(shape))) if shape else m
    return structure_for(p, m, sizes[0], sizes[1], shape)
