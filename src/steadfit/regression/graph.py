"""A sparse Gaussian graphical model, from one sparse regression for each variable."""

import numpy as np

from steadfit.core.options import AUTO, check_number
from steadfit.core.structures import Sparse
from steadfit.covariance import Bulk
from steadfit.depth.graph import positive_definite
from steadfit.regression.selection import best_size


def most_neighbours(sparsity: int | str, p: int) -> int:
    if p < 2:
        raise ValueError("A graph needs at least 2 columns; the data have 1 feature(s).")
    if sparsity == AUTO:
        return p - 1
    check_number("sparsity", sparsity, integer=True)
    return min(int(sparsity), p - 1)


def sparse_precision(bulk: Bulk, rows: float, most: int) -> np.ndarray:
    """Choose each variable's neighbours in the bulk, then the likeliest matrix for those edges."""
    scale = np.sqrt(bulk.covariance.diagonal())
    for name in np.array(bulk.names)[scale == 0]:
        raise ValueError(f"Column {name} is constant in the bulk, so it has no precision. Drop it.")
    correlation = bulk.covariance / np.outer(scale, scale)
    if np.linalg.eigvalsh(correlation)[0] < 1e-10:
        cause = bulk.relations[0] if bulk.relations else "a linear relation"
        raise ValueError(
            f"The columns obey {cause}, so there is no precision matrix. Drop one of them."
        )
    edges = select_edges(correlation, rows, most)
    return positive_definite(fit_to_graph(correlation, edges)) / np.outer(scale, scale)


def edges_of(precision: np.ndarray, names: list[str]) -> list[tuple[str, str]]:
    return [(names[i], names[j]) for i, j in np.argwhere(np.triu(precision, 1))]


def select_edges(correlation: np.ndarray, rows: float, most: int) -> np.ndarray:
    """The edges whose two ends each choose the other, among at most ``most`` neighbours."""
    # The columns of a root of the matrix give the same regressions as the rows behind it.
    root, p = np.linalg.cholesky(correlation), len(correlation)
    chosen = np.zeros((p, p), bool)
    for j, others in enumerate(~np.eye(p, dtype=bool)):
        _, slopes = best_size(root[others], root[[j]], rows, Sparse(0), most)
        chosen[j, others] = slopes[:, 0] != 0
    return chosen & chosen.T


def fit_to_graph(covariance: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """The likeliest precision matrix that is zero off the edges, a node at a time (Dempster's)."""
    fitted, precision = covariance.copy(), np.zeros_like(covariance)
    for _ in range(500):
        before = fitted.copy()
        for j, near in enumerate(edges):
            slopes = np.linalg.solve(fitted[np.ix_(near, near)], covariance[near, j])
            fitted[j] = fitted[:, j] = fitted[:, near] @ slopes
            fitted[j, j] = covariance[j, j]
            precision[j, j] = 1 / (covariance[j, j] - covariance[j, near] @ slopes)
            precision[j, near] = -slopes * precision[j, j]
        if np.abs(fitted - before).max() < 1e-10:
            break
    return precision
