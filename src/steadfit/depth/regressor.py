"""DepthRegressor, and what the estimators on its engine share."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from steadfit import inputs
from steadfit.covariance.gaussian import SINGULAR
from steadfit.depth import fitting
from steadfit.depth.inference import coefficient_variances, independent_columns
from steadfit.depth.measure import structure_for
from steadfit.depth.new_rows import NewRows
from steadfit.depth.refinement import UNCHECKABLE
from steadfit.depth.structures import Dense

AUTO = "auto"
MAX_DENSE = 2000
Size = int | str | None
Seed = int | np.random.Generator | None


def _response_names(y: Any) -> list[str]:
    count = np.asarray(y)[:1].size
    return [str(name) for name in getattr(y, "columns", [getattr(y, "name", None) or "y"] * count)]


class BaseDepthRegressor(RegressorMixin, inputs.TableEstimator):
    """A linear model in some features of X. Subclasses say which, and with what structure."""

    refine: bool
    random_state: Seed
    alpha: float

    def _read(self, X: ArrayLike, y: ArrayLike, **options: Any) -> tuple[np.ndarray, np.ndarray]:
        floats = {"dtype": np.float64, "ensure_all_finite": False}
        checks = floats | options, floats | {"ensure_2d": False}
        table, response = validate_data(self, inputs.numeric(X), y, validate_separately=checks)
        check_consistent_length(table, response)
        inputs.complete_rows(response.reshape(len(table), -1), _response_names(y))
        return table, response

    def _read_new(self, X: ArrayLike, **options: Any) -> np.ndarray:
        check_is_fitted(self)
        checks = {"dtype": np.float64, "ensure_all_finite": False}
        table = validate_data(
            self, inputs.numeric(X, fitting=False), reset=False, **checks, **options
        )
        if table.ndim == 2:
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
    ) -> np.ndarray:
        """Set every fitted attribute but ``coef_``; return the slopes, of shape (m, p) or (p,)."""
        inputs.check_share("alpha", self.alpha)
        Y, p = y.reshape(len(y), -1), features.shape[1]
        complete = inputs.complete_rows(features, names) & ~np.isnan(Y).any(axis=1)
        X, Y = (features, Y) if complete.all() else (features[complete], Y[complete])
        structure = _structure(X, Y, sparsity, rank, shape)
        used = np.ones(p, bool)
        needed = int(p if structure.mixing == "whiten" else structure.freedom(p, 1)) + intercept
        reason = f"the model has {inputs.counted(needed, 'parameter')} for each response"
        hint = " (a sparse one has fewer)" * (structure.mixing == "whiten" and p > 1)
        inputs.require_rows(complete, max(needed, 2), reason + hint)
        if structure.mixing == "whiten":
            if p > MAX_DENSE:
                raise ValueError(
                    f"{p:,} predictors are over the limit of {MAX_DENSE:,}; set sparsity."
                )
            used = independent_columns(X, intercept)
        rng, auto = np.random.default_rng(self.random_state), AUTO in (sparsity, rank)
        options = {
            "intercept": intercept,
            "refine": self.refine,
            "choose_size": auto,
            "bounded": bounded,
        }
        fit = fitting.fit(X if used.all() else X[:, used], Y, structure, rng, **options)
        coef = np.zeros((1 + p, Y.shape[1]))
        coef[np.r_[True, used]] = fit.coef
        self._describe(fit, complete, used, y.ndim)
        self._noise = fit.units.y_scale, fit.refit.noise
        self.intercept_ = coef[0] if y.ndim > 1 else float(coef[0, 0])
        self.notes_ = inputs.missing_rows_notes(complete) + list(self._doubts(fit, names, used))
        inputs.warn_of(self.notes_)
        return coef[1:].T if y.ndim > 1 else coef[1:, 0]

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
                yield f"{doubt}: row {inputs.listed(list(map(str, rows[which])))} (from 1)."
        if self._errors is not None:
            for j in np.flatnonzero(np.isinf(np.atleast_2d(self._errors)[0, 1:])):
                yield f"The rows that were kept don't determine the slope of {names[j]}."

    @property
    def outliers_(self) -> np.ndarray:
        return self.p_values_ < self.alpha

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags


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


class DepthRegressor(BaseDepthRegressor):
    """Linear regression by maximum depth, refined to least squares on the rows that fit.

    The depth of coefficients B is the least share of rows with <U'x, y - B'x> >= 0 over the
    directions U. Gao showed that its maximiser is minimax optimal under contamination, for dense,
    sparse, multivariate, group-sparse and reduced-rank regression. See docs/regression.md.

    Parameters
    ----------
    sparsity : int, "auto" or None
        The most predictors that may be used; with several responses, the same ones for all.
    rank : int, "auto" or None
        The most that the rank of the slopes may be, with several responses.
    refine : bool
        False gives the paper's estimator, which is less efficient, and biased under leverage.
    fit_intercept : bool
    random_state : int, numpy.random.Generator or None
    alpha : float
        The level of ``outliers_``. It can change without a refit.

    Attributes
    ----------
    coef_ : ndarray of shape (p,) or (m, p)
    intercept_, scale_ : float, or ndarray of shape (m,)
        ``scale_`` is the standard deviation of the noise.
    depth_ : float
        The fit's depth: an upper bound if it has more than two coefficients.
    outliers_ : ndarray of bool, shape (n,)
    p_values_, weights_ : ndarray of shape (n,)
        The p-value of each row's studentised residual, and its weight in the fit (0 or 1).
    unscored_ : ndarray of bool, shape (n,)
        The rows that were left out for missing cells.
    size_ : int or None
        The sparsity or rank that was used.
    notes_ : list of str
        What was also issued as a DataWarning.

    Examples
    --------
    >>> import numpy as np
    >>> from steadfit import DepthRegressor
    >>> rng = np.random.default_rng(0)
    >>> X = rng.standard_normal((500, 2))
    >>> y = 1 + X @ [2, -1] + 0.1 * rng.standard_normal(500)
    >>> y[:100] += 10
    >>> model = DepthRegressor().fit(X, y)
    >>> model.coef_.round(1), bool(model.outliers_[:100].all())
    (array([ 2., -1.]), True)
    """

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
        self.coef_ = self._fit(
            table,
            response,
            names,
            intercept=bool(self.fit_intercept),
            sparsity=self.sparsity,
            rank=self.rank,
        )
        used = np.flatnonzero(np.atleast_2d(self.coef_).any(axis=0))
        self._new_rows = NewRows.of(table[self.weights_ > 0], used, *self._noise)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._read_new(X) @ self.coef_.T + self.intercept_

    def p_values(self, X: ArrayLike, y: ArrayLike) -> np.ndarray:
        """For new rows; those of the fitted ones are ``p_values_``. NaN if a cell is missing."""
        table = self._read_new(X)
        Y = np.asarray(y, float).reshape(len(table), -1)
        complete = inputs.complete_rows(Y, _response_names(y)) & ~np.isnan(table).any(axis=1)
        residuals = Y - (table @ self.coef_.T + self.intercept_).reshape(Y.shape)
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
        check_is_fitted(self)
        if self._errors is None:
            raise ValueError("Standard errors need refine=True, and no sparsity or rank.")
        return self._errors

    def conf_int(self, level: float = 0.95) -> np.ndarray:
        """Of shape (1 + p, 2) or (m, 1 + p, 2), the intercept first."""
        inputs.check_share("level", level)
        reach = self.standard_errors() * stdtrit(self._new_rows.noise.mass - 1, 0.5 + level / 2)
        centre = np.concatenate([np.asarray(self.intercept_)[..., None], self.coef_], axis=-1)
        return np.stack([centre - reach, centre + reach], axis=-1)
