"""RobustCovariance, as a scikit-learn estimator."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from steadfit.core.scikit import Estimator
from steadfit.covariance.model import CovarianceModel


class RobustCovariance(Estimator, CovarianceModel):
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

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Negative for an outlier."""
        return self.score_samples(X) - self.offset_

    def fit_predict(self, X: ArrayLike, y: Any = None) -> np.ndarray:
        return self.fit(X).predict(X)

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """The median Gaussian log-likelihood of the rows, which outliers can't sway."""
        distance, scorer = np.nanmedian(self.mahalanobis(X)), self._scorer
        volume = scorer.bulk.log_determinant + 2 * np.log(scorer.scale[scorer.free]).sum()
        return float(-(distance + volume + len(scorer.free) * np.log(2 * np.pi)) / 2)

    @property
    def offset_(self) -> float:
        self._check_fitted()
        return self.alpha
