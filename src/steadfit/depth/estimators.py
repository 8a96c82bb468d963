"""DepthRegressor and DepthGraphicalModel, as scikit-learn estimators."""

from steadfit.core.scikit import Estimator, Regressor
from steadfit.covariance.estimator import RobustCovariance
from steadfit.depth.graph import GraphModel
from steadfit.depth.linear import LinearModel


class DepthRegressor(Regressor, LinearModel):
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
        The fit's depth: exact for two coefficients, or three and up to 150 rows; else an upper
        bound.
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


class DepthGraphicalModel(Estimator, GraphModel):
    """Which variables depend on each other directly: the zeros of a robust precision matrix.

    In a regression of one variable on the others, every outlier has leverage. So by default the
    regressions use the rows that RobustCovariance keeps, and the precision matrix is the likeliest
    one for the graph that they choose. ``refine=False`` is Gao's estimator, by maximum depth.

    Parameters
    ----------
    sparsity : int or "auto"
        The most neighbours that a variable may have.
    refine : bool
    random_state : int, numpy.random.Generator or None

    Attributes
    ----------
    precision_ : ndarray of shape (p, p)
        Symmetric and positive definite.
    edges_ : list of pairs of column names
    bulk_ : RobustCovariance
        The fit that finds the outliers; use it to score rows. There is none with
        ``refine=False`` and a given sparsity.
    """

    _bulk_kind = RobustCovariance
