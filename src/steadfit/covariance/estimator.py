"""RobustCovariance, as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import false_discovery_control
from sklearn.utils.validation import check_is_fitted

from steadfit import inputs
from steadfit.covariance import diagnostics, fitting
from steadfit.covariance.recognition import own_weights, row_hashes
from steadfit.validation import check_choice

MAX_COLUMNS = 1000


class RobustCovariance(inputs.TableEstimator):
    """The location and covariance of the Gaussian bulk of a table, and the rows that don't fit it.

    A discriminator learns h, the log ratio of the data's density to the bulk's, from far rows and
    from clumps that it finds along learned directions. The estimate is the mean and covariance
    under the weights exp(-h), and the two are repeated until they agree. Clean data get the sample
    mean and covariance. See docs/robust-covariance.md.

    Parameters
    ----------
    alpha : float
        The level of ``predict``. The fit does not depend on it.
    random_state : int, numpy.random.Generator or None
        Seeds the search for clumps.
    control : {"row", "fdr"}
        Whether ``alpha`` is the chance that a clean row is flagged, or the false discovery rate
        among the rows that are passed together.

    Attributes
    ----------
    location_ : ndarray of shape (p,)
    covariance_ : ndarray of shape (p, p)
    precision_ : ndarray of shape (p, p)
        The matrix of ``mahalanobis``: the inverse of ``covariance_``, but zero in
        ``degenerate_columns_``, and a generalised inverse if there are ``relations_``.
    weights_ : ndarray of shape (n,)
        How far each row belongs to the bulk, from 0 to 1.
    contamination_ : float
        The estimated share of the complete rows that don't.
    directions_, direction_shares_ : ndarray of shape (k, p) and (k,)
        Where those rows gather, as shifts of one Mahalanobis unit, and their share of all rows.
    unscored_ : ndarray of bool, shape (n,)
        The rows with missing cells. They have weight 0, and NaN for distance and p-value.
    non_gaussian_ : dict
        The columns in which the bulk is not Gaussian, and in what way. P-values are then rough.
    degenerate_columns_ : list of str
        Columns that are mostly one value, or have only two. They don't count toward a distance.
    relations_ : list of str
        Exact linear relations, such as "d = a + b". A row that breaks one is an outlier.
    notes_ : list of str
        The last four in words. All but the check of the model are also issued as a DataWarning.

    Examples
    --------
    >>> import numpy as np
    >>> from steadfit import RobustCovariance
    >>> X = np.random.default_rng(0).standard_normal((1000, 5))
    >>> X[:200] = 3 + 0.2 * X[:200]
    >>> model = RobustCovariance().fit(X)
    >>> round(model.contamination_, 2)
    0.2
    >>> bool((model.predict(X)[:200] == -1).all())
    True
    """

    def __init__(
        self,
        alpha: float = 0.025,
        random_state: int | np.random.Generator | None = 0,
        *,
        control: str = "row",
    ):
        self.alpha = alpha
        self.random_state = random_state
        self.control = control

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Fit the rows of X that have no missing cell; y is ignored."""
        self._check_level()
        table, complete = inputs.read_table(self, X, reset=True)
        names, p = inputs.column_names(self), table.shape[1]
        if p > MAX_COLUMNS:
            raise ValueError(f"The data have {p:,} columns; the limit is {MAX_COLUMNS:,}.")
        reason = f"there must be more rows than columns ({p}), and one to spare"
        inputs.require_rows(complete, p + 2, reason)
        estimate = fitting.fit(table, np.random.default_rng(self.random_state))
        _check_units(estimate.scorer.scale, names)
        self.location_, self.covariance_ = estimate.location, estimate.covariance
        self.precision_ = estimate.scorer.precision
        self._scorer, self._hashes = estimate.scorer, row_hashes(table)
        self.unscored_, self.weights_ = ~complete, np.zeros(len(complete))
        self.weights_[complete] = estimate.weights
        self.contamination_ = float(1 - estimate.weights.mean())
        self.directions_, self.direction_shares_ = diagnostics.directions(table, estimate)
        self.non_gaussian_ = diagnostics.non_gaussian(table, estimate, names)
        self.relations_ = diagnostics.relations(estimate.scorer, names)
        self.degenerate_columns_ = [
            name for name, column in zip(names, estimate.columns, strict=True) if column.degenerate
        ]
        self.notes_ = [
            *inputs.missing_rows_notes(complete),
            *[
                "Constant, mostly one value or two-valued, and so neither flagging rows nor "
                f"robustly estimated: column {', '.join(self.degenerate_columns_)}."
            ]
            * bool(self.degenerate_columns_),
            *(
                f"Most or all rows obey {relation} exactly. Any row that does not is flagged."
                for relation in self.relations_
            ),
        ]
        inputs.warn_of(self.notes_)
        if self.non_gaussian_:
            ways = ", ".join(f"{name} ({way})" for name, way in self.non_gaussian_.items())
            self.notes_.append(f"The bulk is not Gaussian in {ways}, so p-values are rough.")
        return self

    def mahalanobis(self, X: ArrayLike) -> np.ndarray:
        """Squared robust distances."""
        table, complete = inputs.read_table(self, X)
        return inputs.with_gaps(self._scorer.distances(table), complete)

    def p_values(self, X: ArrayLike, *, new: bool = False) -> np.ndarray:
        """The chance that a row of the bulk lies as far out as each of these.

        A row that was in the fit is recognised, and judged as if it had been left out. With
        ``new``, none is recognised.
        """
        table, complete = inputs.read_table(self, X)
        weights = np.zeros(len(table))
        if not new:
            weights = own_weights(table, self._hashes, self.weights_[~self.unscored_])
        p_values = self._scorer.bulk.p_values(self._scorer.distances(table), weights)
        return inputs.with_gaps(p_values, complete)

    def score_samples(self, X: ArrayLike) -> np.ndarray:
        """What ``alpha`` is compared with: p-values, adjusted if ``control`` is "fdr"."""
        self._check_level()
        return adjusted(self.p_values(X), self.control)

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Negative for an outlier."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: ArrayLike) -> np.ndarray:
        """-1 for an outlier, and 1 for any other row, unscored ones too."""
        return np.where(self.decision_function(X) < 0, -1, 1)

    def fit_predict(self, X: ArrayLike, y: Any = None) -> np.ndarray:
        return self.fit(X).predict(X)

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """The median Gaussian log-likelihood of the rows, which outliers can't sway."""
        distance, scorer = np.nanmedian(self.mahalanobis(X)), self._scorer
        volume = scorer.bulk.log_determinant + 2 * np.log(scorer.scale[scorer.free]).sum()
        return float(-(distance + volume + len(scorer.free) * np.log(2 * np.pi)) / 2)

    @property
    def offset_(self) -> float:
        check_is_fitted(self)
        return self.alpha

    def _check_level(self) -> None:
        check_choice("control", self.control, ("row", "fdr"))
        inputs.check_share("alpha", self.alpha)


def adjusted(p_values: np.ndarray, control: str) -> np.ndarray:
    """Benjamini and Hochberg's adjustment, over the rows that are scored, if it is asked for."""
    scored = ~np.isnan(p_values)
    if control == "row" or not scored.any():
        return p_values
    return inputs.with_gaps(false_discovery_control(p_values[scored]), scored)


def _check_units(scales: np.ndarray, names: list[str]) -> None:
    for name, scale in zip(names, scales, strict=True):
        if not 1e-153 < scale < 1e153:
            raise ValueError(
                f"Column {name} has scale {scale:.3g}, whose square does not fit in a "
                "floating-point number. Change its units."
            )
