"""The estimates that are not robust, to set beside ours."""

import numpy as np
from numpy.typing import ArrayLike


def _scaled(*parts: ArrayLike, centre: bool = True) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The complete rows, centred, in units in which no square overflows; their means and units."""
    table = np.column_stack([np.asarray(part, float) for part in parts])
    table = table[np.isfinite(table).all(axis=1)]
    mean = (table / max(len(table), 1)).sum(axis=0) * centre
    table -= mean
    unit = np.abs(table).max(axis=0, initial=1e-300)
    table /= unit
    return table, mean, unit


def classical_moments(X: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The means, standard deviations and correlations, each from the cells that are there."""
    table = np.asarray(X, float)
    present = 1.0 * np.isfinite(table)
    counts, first = (
        present.sum(axis=0),
        np.nan_to_num(table[present.argmax(axis=0), range(table.shape[1])]),
    )
    z = np.nan_to_num(table / 2 - first / 2)  # so that a constant column has no spread at all
    unit = np.abs(z).max(axis=0, initial=1e-300)
    with np.errstate(invalid="ignore", divide="ignore"):
        z /= unit
        centre = z.sum(axis=0) / counts
        z = np.nan_to_num(z - centre) * present
        squared = (z * z).T @ present
        sd = np.sqrt(squared.diagonal() / (counts - 1))
        return first + 2 * centre * unit, 2 * sd * unit, z.T @ z / np.sqrt(squared * squared.T)


def classical_distances(X: ArrayLike) -> np.ndarray:
    """Squared Mahalanobis distances; NaN for a row with a missing cell."""
    mean, sd, correlation = classical_moments(X)
    z = (np.asarray(X, float) - mean) / np.where(sd > 0, sd, 1)
    inverse = np.linalg.pinv(np.nan_to_num(correlation), 1e-12, hermitian=True)
    return np.einsum("ij,ij->i", z @ inverse, z)


def classical_fit(
    X: ArrayLike, Y: ArrayLike, intercept: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """Least squares: coefficients of shape (1 + p, m), the intercept first, and the noise's sd."""
    (table, mean, unit), p = _scaled(X, Y, centre=intercept), np.shape(X)[1]
    slopes = np.linalg.lstsq(table[:, :p], table[:, p:])[0]
    squares = ((table[:, p:] - table[:, :p] @ slopes) ** 2).sum(axis=0)
    slopes = slopes / unit[:p, None] * unit[p:]
    coef = np.vstack([mean[p:] - mean[:p] @ slopes, slopes])
    if len(table) <= p + intercept:
        return coef * np.nan, squares * np.nan
    return coef, np.sqrt(squares / (len(table) - p - intercept)) * unit[p:]


def partial_correlations(precision: np.ndarray) -> np.ndarray:
    root = np.sqrt(precision.diagonal()) + 1e-300
    return -precision / root[:, None] / root
