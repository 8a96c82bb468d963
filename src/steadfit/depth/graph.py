"""A sparse Gaussian graphical model, from one sparse regression for each variable."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from steadfit.core import inputs
from steadfit.core.options import AUTO, Seed, as_generator, check_number
from steadfit.core.problem import prepare
from steadfit.core.scales import MAD_TO_SD, middle, standardise
from steadfit.core.structures import Sparse
from steadfit.covariance.model import CovarianceModel
from steadfit.depth import search
from steadfit.depth.selection import best_size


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


def deepest_precision(X: np.ndarray, sparsity: int, rng: np.random.Generator) -> np.ndarray:
    """Gao's: the deepest regressions on one half of the rows, and their MADs on the other."""
    p, (first, second) = X.shape[1], np.array_split(rng.permutation(X), 2)
    precision = np.zeros((p, p))
    for j, others in enumerate(~np.eye(p, dtype=bool)):
        problem, units = prepare(
            first[:, others], first[:, [j]], Sparse(min(sparsity, p - 1)), True
        )
        coef = units.restore(search.deepest(problem, search.THOROUGH, rng))[:, 0]
        residuals = second[:, j] - coef[0] - second[:, others] @ coef[1:]
        precision[j, j] = 1 / max(MAD_TO_SD * float(middle(np.abs(residuals))), 1e-7) ** 2
        precision[j, others] = -precision[j, j] * coef[1:]
    return precision * (precision.T != 0)


def positive_definite(precision: np.ndarray) -> np.ndarray:
    """Made symmetric, with the edges shrunk as far as needed, which keeps the zeros."""
    precision = (precision + precision.T) / 2
    root = np.sqrt(precision.diagonal())
    least = np.linalg.eigvalsh(precision / np.outer(root, root))[0]
    shrink = 1 if least > 1e-10 else 0.95 / (1 - least)
    return shrink * precision + (1 - shrink) * np.diag(root**2)


def _by_depth(
    table: np.ndarray, most: int, names: list[str], rng: np.random.Generator
) -> np.ndarray:
    x, _, scale = standardise(table, centre=True)
    for name in np.array(names)[(x == 0).mean(axis=1) > 0.45]:
        raise ValueError(f"Column {name} is mostly one value, so its MAD is zero. Drop it.")
    return positive_definite(deepest_precision(x.T, most, rng)) / np.outer(scale, scale)


class GraphModel(inputs.TableModel):
    """`DepthGraphicalModel` without scikit-learn. That class documents it."""

    _bulk_kind = CovarianceModel

    def __init__(self, sparsity: int | str = AUTO, refine: bool = True, random_state: Seed = 0):
        self.sparsity = sparsity
        self.refine = refine
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        table, complete = self._complete(X, reset=True)
        names, p = inputs.column_names(self), table.shape[1]
        most: Any = p if self.sparsity == AUTO else self.sparsity
        check_number("sparsity", most, integer=True)
        rng = as_generator(self.random_state)
        if p < 2:
            raise ValueError("A graph needs at least 2 columns; the data have 1 feature(s).")
        if self.refine or self.sparsity == AUTO:
            precision = self._refined(X, min(most, p - 1), names, rng)
            most = max(1, np.count_nonzero(precision, axis=1).max() - 1)
        else:
            inputs.warn_of(inputs.missing_rows_notes(complete))
        if not self.refine:
            reason = "each half must outnumber its regression"
            inputs.require_rows(complete, 4 * (min(most, p) + 1), reason)
            precision = _by_depth(table, most, names, rng)
        self.precision_ = precision
        self.edges_ = [(names[i], names[j]) for i, j in np.argwhere(np.triu(precision, 1))]
        return self

    def _refined(
        self, X: ArrayLike, most: int, names: list[str], rng: np.random.Generator
    ) -> np.ndarray:
        self.bulk_ = bulk = self._bulk_kind(random_state=rng).fit(X)
        scale = np.sqrt(bulk.covariance_.diagonal())
        for name in np.array(names)[scale == 0]:
            raise ValueError(
                f"Column {name} is constant in the bulk, so it has no precision. Drop it."
            )
        correlation = bulk.covariance_ / np.outer(scale, scale)
        if np.linalg.eigvalsh(correlation)[0] < 1e-10:
            cause = bulk.relations_[0] if bulk.relations_ else "a linear relation"
            raise ValueError(
                f"The columns obey {cause}, so there is no precision matrix. Drop one of them."
            )
        edges = select_edges(correlation, bulk.weights_.sum(), most)
        return positive_definite(fit_to_graph(correlation, edges)) / np.outer(scale, scale)
