"""How far an estimate is from the truth. A new entry here needs no refit."""

from collections.abc import Callable

import numpy as np

from steadfit.data.sample import Parameters


def _largest(error: np.ndarray) -> float:
    return float(np.abs(error).max())


def _euclidean(error: np.ndarray) -> float:
    return float(np.linalg.norm(error))


def _squared(error: np.ndarray) -> float:
    return float((error * error).sum())


# name: the parameter whose error it measures, the norm, and its name in tables and figures
METRICS: dict[str, tuple[str, Callable[[np.ndarray], float], str]] = {
    "max": ("covariance", _largest, "Covariance error (maximum norm)"),
    "frobenius": ("covariance", _euclidean, "Covariance error (Frobenius norm)"),
    "location_max": ("location", _largest, "Location error (maximum norm)"),
    "location_l2": ("location", _euclidean, "Location error (Euclidean norm)"),
    "coef_squared": ("coef", _squared, "Squared error of the coefficients"),
    "series_squared": ("series", _squared, "Integrated squared error of the function"),
    "precision_squared": ("precision", _squared, "Squared error of the precision matrix"),
}


def errors(estimate: Parameters, truth: Parameters) -> dict[str, float]:
    return {
        name: norm(estimate[parameter] - truth[parameter])
        for name, (parameter, norm, _) in METRICS.items()
        if parameter in estimate
    }
