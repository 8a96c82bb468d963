"""The estimates that are not robust, to set beside ours."""

import numpy as np
from numpy.typing import ArrayLike

from steadfit.core.linalg import chunks


def _scaled(*parts: ArrayLike, centre: bool = True) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The complete rows, centred, in units in which no square overflows; their means and units."""
    table = np.column_stack([np.asarray(part, float) for part in parts])
    table = table if (finite := np.isfinite(table)).all() else table[finite.all(axis=1)]
    mean = np.full(len(table), centre / max(len(table), 1)) @ table
    table -= mean
    unit = np.maximum(table.max(axis=0, initial=1e-300), -table.min(axis=0, initial=0))
    table /= unit
    return table, mean, unit


def classical_moments(X: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The means, standard deviations and correlations, each from the cells that are there."""
    table = np.asarray(X, float)
    low, high = (
        np.nan_to_num(end.reduce(table, axis=0, initial=np.nan)) for end in (np.fmin, np.fmax)
    )
    # In these units no square overflows, and a constant column has no spread at all.
    unit, p = np.maximum(high / 2 - low / 2, 1e-300), table.shape[1]
    origin, parts = np.nansum(table[:1], axis=0).clip(low, high), list(chunks(table.T))
    sums, counts, products, squared = np.zeros(p), np.zeros(p), np.zeros((p, p)), np.zeros((p, p))
    for part in parts:
        gaps = np.isnan(z := (table[part] / 2 - origin / 2) / unit)
        z[gaps] = 0
        sums, counts = sums + z.sum(axis=0), counts + len(z) - gaps.sum(axis=0)
    with np.errstate(invalid="ignore", divide="ignore"):
        centre = sums / counts
        for part in parts:
            gaps = np.isnan(z := (table[part] / 2 - origin / 2) / unit - centre)
            z[gaps] = 0
            products += (own := z.T @ z)
            squared += (z * z).T @ (1.0 - gaps) if gaps.any() else own.diagonal()[:, None]
        sd = np.sqrt(squared.diagonal() / (counts - 1))
        return origin + 2 * centre * unit, 2 * sd * unit, products / np.sqrt(squared * squared.T)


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
    # The triangle of a QR factorisation stands for all rows, and is built up in the cache.
    root = table[:0]
    for part in chunks(table.T, max(2**15, 8 * p * p)):
        root = np.linalg.qr(np.vstack([root, table[part]]), "r")
    slopes = np.linalg.lstsq(root[:, :p], root[:, p:], 1e-12)[0]
    squares = ((root[:, p:] - root[:, :p] @ slopes) ** 2).sum(axis=0)
    slopes = slopes / unit[:p, None] * unit[p:]
    coef = np.vstack([mean[p:] - mean[:p] @ slopes, slopes])
    if len(table) <= p + intercept:
        return coef * np.nan, squares * np.nan
    return coef, np.sqrt(squares / (len(table) - p - intercept)) * unit[p:]


def partial_correlations(precision: np.ndarray) -> np.ndarray:
    root = np.sqrt(precision.diagonal()) + 1e-300
    return -precision / root[:, None] / root
