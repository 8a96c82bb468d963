"""A fit of the bulk of a table, with its results named, and the scores of rows against it."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from steadfit.core import inputs
from steadfit.core.options import Seed, as_generator, check_choice, check_share
from steadfit.core.scales import check_units
from steadfit.covariance import diagnostics, fitting
from steadfit.covariance.recognition import own_weights, row_hashes

MAX_COLUMNS = 1000


class CovarianceModel(inputs.TableModel):
    """`RobustCovariance` without scikit-learn. That class documents it."""

    def __init__(
        self,
        alpha: float = 0.025,
        random_state: Seed = 0,
        *,
        control: str = "row",
    ):
        self.alpha = alpha
        self.random_state = random_state
        self.control = control

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Fit the rows of X that have no missing cell; y is ignored."""
        self._check_level()
        table, complete = self._complete(X, reset=True)
        names, p = inputs.column_names(self), table.shape[1]
        if p > MAX_COLUMNS:
            raise ValueError(f"The data have {p:,} columns; the limit is {MAX_COLUMNS:,}.")
        reason = f"there must be more rows than columns ({p}), and one to spare"
        inputs.require_rows(complete, p + 2, reason)
        estimate = fitting.fit(table, as_generator(self.random_state))
        check_units(estimate.scorer.scale, names)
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
        self.notes_ = inputs.missing_rows_notes(complete) + list(self._doubts())
        inputs.warn_of(self.notes_)
        if self.non_gaussian_:
            ways = ", ".join(f"{name} ({way})" for name, way in self.non_gaussian_.items())
            self.notes_.append(f"The bulk is not Gaussian in {ways}, so p-values are rough.")
        return self

    def _doubts(self) -> Iterator[str]:
        if self.degenerate_columns_:
            yield (
                "Constant, mostly one value or two-valued, and so checked only for wild "
                f"cells: column {', '.join(self.degenerate_columns_)}."
            )
        for relation in self.relations_:
            yield f"Most or all rows obey {relation} exactly. Any row that does not is flagged."

    def mahalanobis(self, X: ArrayLike) -> np.ndarray:
        """Squared robust distances."""
        table, complete = self._complete(X)
        return inputs.with_gaps(self._scorer.distances(table), complete)

    def p_values(self, X: ArrayLike, *, new: bool = False) -> np.ndarray:
        """The chance that a row of the bulk lies as far out as each of these.

        A row that was in the fit is recognised, and judged as if it had been left out. With
        ``new``, none is recognised.
        """
        table, complete = self._complete(X)
        weights = np.zeros(len(table))
        if not new:
            weights = own_weights(table, self._hashes, self.weights_[~self.unscored_])
        p_values = self._scorer.bulk.p_values(self._scorer.distances(table), weights)
        return inputs.with_gaps(p_values, complete)

    def score_samples(self, X: ArrayLike) -> np.ndarray:
        """What ``alpha`` is compared with: p-values, adjusted if ``control`` is "fdr"."""
        self._check_level()
        return adjusted(self.p_values(X), self.control)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """-1 for an outlier, and 1 for any other row, unscored ones too."""
        return np.where(self.score_samples(X) < self.alpha, -1, 1)

    def _check_level(self) -> None:
        check_choice("control", self.control, ("row", "fdr"))
        check_share("alpha", self.alpha)


def adjusted(p_values: np.ndarray, control: str) -> np.ndarray:
    """Benjamini and Hochberg's adjustment, over the rows that are scored, if it is asked for."""
    scored = ~np.isnan(p_values)
    if control == "row" or not scored.any():
        return p_values
    from scipy.stats import false_discovery_control  # slow to import

    return inputs.with_gaps(false_discovery_control(p_values[scored]), scored)
