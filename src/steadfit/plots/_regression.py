"""Plots of a fitted DepthRegressor."""

import warnings

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.special import chdtri, ndtri

from steadfit.core.inputs import DataWarning, as_floats, column_names
from steadfit.core.ordering import evenly
from steadfit.core.scales import standardise
from steadfit.covariance.model import CovarianceModel
from steadfit.depth.linear import LinearModel
from steadfit.plots._covariance import robust_distances
from steadfit.plots._drawing import (
    BLUE,
    FARTHEST,
    GREY,
    Mask,
    as_label,
    compress,
    labelled,
    qq,
    scatter,
)


def _residuals(
    model: LinearModel, X: ArrayLike, y: ArrayLike, flagged: Mask
) -> tuple[np.ndarray, np.ndarray]:
    """In standard deviations, of the response that is furthest off; and the flags."""
    observed = as_floats(y).reshape(len(np.asarray(y)), -1)
    scale = np.ravel(model.scale_) + 1e-10 * np.nanmedian(np.abs(observed), axis=0) + 1e-300
    with np.errstate(over="ignore"):
        z = ((observed - model.predict(X).reshape(observed.shape)) / scale).clip(
            -FARTHEST, FARTHEST
        )
    flagged = model.p_values(X, y) < model.alpha if flagged is None else flagged
    return z, flagged


def outlier_map(
    model: LinearModel, X: ArrayLike, y: ArrayLike, *, flagged: Mask = None, ax: Axes | None = None
) -> Axes:
    """Residuals (of the response that is furthest off) against the predictors' robust distances."""
    ax = labelled(ax, "Robust distance of the predictors", "Residual, in standard deviations")
    z, flagged = _residuals(model, X, y, flagged)
    worst = z[np.arange(len(z)), np.nan_to_num(np.abs(z)).argmax(axis=1)]
    used = as_floats(X)[:, np.atleast_2d(model.coef_).any(axis=0)][:, :200]
    away = np.zeros(len(z))
    if 0 < used.shape[1] <= np.isfinite(used).all(axis=1).sum() - 2:
        with warnings.catch_warnings(action="ignore", category=DataWarning):
            away = robust_distances(CovarianceModel().fit(used), used)
        ax.axvline(np.sqrt(chdtri(used.shape[1], 0.025)), color=GREY, linewidth=0.8)
    scatter(ax, away, worst, flagged)
    for level in ndtri([model.alpha / 2, 1 - model.alpha / 2]):
        ax.axhline(level, color=GREY, linewidth=0.8)
    compress(ax, "x", away)
    compress(ax, "y", worst)
    ax.legend(frameon=False)
    return ax


def residual_qq(
    model: LinearModel, X: ArrayLike, y: ArrayLike, *, flagged: Mask = None, ax: Axes | None = None
) -> Axes:
    """The first response's residuals against normal quantiles."""
    z, flagged = _residuals(model, X, y, flagged)
    return qq(
        labelled(ax, "Normal quantile", "Residual, in standard deviations"), z[:, 0], flagged, ndtri
    )


def coefficients(
    model: LinearModel,
    X: ArrayLike,
    response: int = 0,
    name: str = "the response",
    *,
    ax: Axes | None = None,
) -> Axes:
    """Up to 25 slopes, each times its predictor's spread, with 95% intervals if there are any."""
    ax, table = labelled(ax, f"Change in {name}"), as_floats(X)
    table = table[evenly(np.flatnonzero(np.isfinite(table).all(axis=1)), 10_000)]
    spread = np.where(np.isin(table, [0, 1]).all(axis=0), 1, standardise(table, centre=True)[2])
    effects = np.atleast_2d(model.coef_)[response] * spread
    shown = np.sort(np.argsort(-np.abs(effects))[: min(25, int(np.count_nonzero(effects)))])
    reach = None
    if model.has_intervals:
        intervals = model.conf_int().reshape(-1, len(spread) + 1, 2)[response, 1:]
        reach = (np.ptp(intervals, axis=1) / 2 * spread)[shown]
    ax.errorbar(effects[shown], range(len(shown)), xerr=reach, fmt="o", color=BLUE, markersize=4)
    ax.set_yticks(range(len(shown)), [as_label(column_names(model)[j]) for j in shown])
    ax.set_ylim(max(len(shown), 1) - 0.5, -0.5)
    ax.axvline(0, color=GREY, linewidth=0.8)
    return ax
