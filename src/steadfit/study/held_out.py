"""Metrics for real tables, which have no truth: by held-out rows, or by planted errors."""

import numpy as np

from steadfit.data.sample import Absent, Parameters

KEPT, FALSE_RATE = 0.9, 0.025
"""The held-out rows have outliers of their own, so their largest tenth of errors is left out."""


def _residuals(coef: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return y - coef[0] - X.reshape(len(X), -1) @ coef[1:]


def _trimmed(errors: np.ndarray) -> float:
    return np.sqrt(np.sort((errors**2).sum(axis=1))[: int(KEPT * len(errors))].mean())


def _distances(estimate: Parameters, X: np.ndarray) -> np.ndarray:
    root = np.linalg.cholesky(estimate["covariance"])
    return (np.linalg.solve(root, (X - estimate["location"]).T) ** 2).sum(axis=0)


def prediction(estimate: Parameters, truth: Parameters) -> float:
    y = truth["held_y"]
    errors = _residuals(estimate["coef"], truth["held_X"], y)
    return _trimmed(errors) / _trimmed(y - np.median(y, axis=0))


def likelihood(estimate: Parameters, truth: Parameters) -> float:
    """Under a Gaussian, with the columns in units of their own sd."""
    X = truth["held_X"]
    volume = np.linalg.slogdet(2 * np.pi * estimate["covariance"])[1] - np.log(X.var(axis=0)).sum()
    return (np.median(_distances(estimate, X)) + volume) / 2


def missed(estimate: Parameters, truth: Parameters) -> float:
    """By a method's own ``scores``, the larger the more outlying; or by residuals or distances."""
    if "scores" in estimate:
        scores = estimate["scores"]
    elif "coef" in estimate:
        scores = (_residuals(estimate["coef"], truth["X"], truth["y"]) ** 2).sum(axis=1)
    else:
        scores = _distances(estimate, truth["X"])
    if (clean := truth["clean"]).all():
        raise Absent("wrong rows")
    cut = np.quantile(scores[clean], 1 - FALSE_RATE, method="higher")
    return np.mean(scores[~clean] <= cut)
