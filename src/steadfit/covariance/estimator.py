"""RobustCovariance, as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from steadfit.core import inputs
from steadfit.core.flags import adjusted
from steadfit.core.options import Seed, check_choice, check_share
from steadfit.core.scikit import Estimator
from steadfit.covariance import fitting
from steadfit.covariance.recognition import own_weights, row_hashes


class RobustCovariance(Estimator):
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
        Columns that are mostly one value, or have only two. Only a wild cell in one counts
        toward a distance.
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
        random_state: Seed = 0,
        *,
        control: str = "row",
    ):
        self.alpha = alpha
        self.random_state = random_state
        self.control = control

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """y is ignored."""
        self._check_level()
        table = self._table(X, reset=True)
        result = fitting.fit(table, inputs.column_names(self), self.random_state)
        self.bulk_ = bulk = result.bulk
        self.location_, self.covariance_ = bulk.location, bulk.covariance
        self.precision_, self.contamination_ = bulk.precision, bulk.contamination
        self.directions_, self.direction_shares_ = bulk.directions, bulk.direction_shares
        self.non_gaussian_, self.relations_ = bulk.non_gaussian, bulk.relations
        self.weights_, self.p_values_ = result.weights, result.p_values
        self.unscored_, self.degenerate_columns_ = np.isnan(result.p_values), result.degenerate
        self.notes_, self._hashes = result.warnings + result.remarks, row_hashes(table)
        inputs.warn_of(result.warnings)
        return self

    def mahalanobis(self, X: ArrayLike) -> np.ndarray:
        """Squared robust distances."""
        table = self._table(X)
        return self.bulk_.distances(table)

    def p_values(self, X: ArrayLike, *, new: bool = False) -> np.ndarray:
        """The chance that a row of the bulk lies as far out as each of these.

        A row that was in the fit is recognised, and judged as if it had been left out. With
        ``new``, none is recognised.
        """
        table = self._table(X)
        return self.bulk_.p_values(
            table, 0 if new else own_weights(table, self._hashes, self.weights_)
        )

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

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Negative for an outlier."""
        return self.score_samples(X) - self.offset_

    def fit_predict(self, X: ArrayLike, y: Any = None) -> np.ndarray:
        return self.fit(X).predict(X)

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """The median Gaussian log-likelihood of the rows, which outliers can't sway."""
        distance, scorer = np.nanmedian(self.mahalanobis(X)), self.bulk_.scorer
        volume = scorer.bulk.log_determinant + 2 * np.log(scorer.scale[scorer.free]).sum()
        return float(-(distance + volume + len(scorer.free) * np.log(2 * np.pi)) / 2)

    @property
    def offset_(self) -> float:
        self._check_fitted()
        return self.alpha
