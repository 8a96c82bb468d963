"""The depth of a given fit or point."""

import numpy as np
from numpy.typing import ArrayLike

from steadfit.core.inputs import finite_table, unmasked
from steadfit.core.options import Seed, as_generator
from steadfit.core.ordering import evenly
from steadfit.core.problem import Problem, prepare, whitener
from steadfit.core.scales import spread
from steadfit.core.structures import Dense, structure_for
from steadfit.depth import search
from steadfit.depth.exact import least_count

EXACT_ROWS = 3000
"""In three dimensions, where the exact depth costs n² log n."""
FIT_EXACT_ROWS = 150
"""The same for the depth that comes with a fit, which should cost no more than the fit."""
SEARCHED_ROWS = 10_000


def snapped_residuals(X: np.ndarray, Y: np.ndarray, coef: np.ndarray) -> np.ndarray:
    """Of shape (m, n), with those that are only rounding set to zero: they are ties."""
    residuals = Y - X @ coef[1:] - coef[0]
    rounding = (
        8 * np.finfo(float).eps * (np.abs(Y) + np.abs(X) @ np.abs(coef[1:]) + np.abs(coef[0]))
    )
    return np.where(np.abs(residuals) > rounding, residuals, 0).T


def depth_of(
    problem: Problem,
    residuals: np.ndarray,
    rng: np.random.Generator,
    effort: search.Effort = search.THOROUGH,
    exact_rows: int = EXACT_ROWS,
) -> float:
    residuals = residuals / spread(residuals)[:, None]
    residuals = residuals / np.maximum(np.abs(residuals).max(axis=0), 1)
    (p, n), m = problem.x.shape, len(residuals)
    dimension = (problem.intercept + p) * m
    small = dimension < 3 or (dimension == 3 and n <= exact_rows)
    if small and not problem.structure.restricts_directions(p, m):
        design = np.vstack([np.ones((int(problem.intercept), n)), problem.x])
        products = design[:, None] * (whitener(residuals) @ residuals)
        return least_count(products.reshape(-1, n)) / n
    some = evenly(np.arange(n), SEARCHED_ROWS)
    depth, direction = search.lowest_depth(problem.rows(some), residuals[:, some], effort, rng)
    if len(some) == n:
        return depth
    along = direction[0, :, None] + direction[1:].T @ problem.x
    return float(((along * residuals).sum(axis=0) >= 0).mean())


def _rows(name: str, values: ArrayLike, rows: int | None = None) -> np.ndarray:
    array = np.asarray(unmasked(values))
    if array.ndim == 0 or not array.size or rows not in (None, len(array)):
        raise ValueError(f"{name} must have {rows or 'some'} rows; it has shape {array.shape}.")
    return finite_table(name, array.reshape(len(array), -1))


def regression_depth(
    X: ArrayLike,
    y: ArrayLike,
    coef: ArrayLike,
    intercept: ArrayLike | None = None,
    *,
    sparsity: int | None = None,
    rank: int | None = None,
    random_state: Seed = 0,
) -> float:
    """The least share of rows with <U'x, y - B'x> >= 0, over all directions U.

    It is exact if the fit has up to two coefficients, or three and up to 3,000 rows. Otherwise it
    is found by search, and is an upper bound.

    Parameters
    ----------
    X : array of shape (n, p), or (n, p1, p2) for trace regression
    y : array of shape (n,) or (n, m)
    coef : array of shape (p,), (m, p) or (p1, p2), like an estimator's ``coef_``
    intercept : float, array of shape (m,), or None for a model that has none
    sparsity, rank : int or None
        The fit's own. As in Gao's paper, the directions are then restricted to twice that.

    Examples
    --------
    >>> from steadfit import regression_depth
    >>> regression_depth([[0], [1], [2], [3]], [1, -1, 1, -1], [0], intercept=0)
    0.25
    """
    table = _rows("X", X)
    Y = _rows("y", y, len(table))
    p, m, slopes = table.shape[1], Y.shape[1], np.asarray(coef, float)
    if slopes.size != p * m or (m > 1 and p > 1 and slopes.shape != (m, p)):
        raise ValueError(f"coef must have shape {(m, p) if m > 1 else (p,)}; got {slopes.shape}.")
    first = np.broadcast_to(np.asarray(0 if intercept is None else intercept, float), m)
    both = _rows("coef", np.vstack([first, slopes.reshape(m, p).T]))
    structure = structure_for(p, m, sparsity, rank, np.shape(X)[1:])
    problem, _ = prepare(table, Y, structure, intercept is not None)
    return depth_of(problem, snapped_residuals(table, Y, both), as_generator(random_state))


def tukey_depth(points: ArrayLike, X: ArrayLike, *, random_state: Seed = 0) -> np.ndarray:
    """For each point, the least share of the rows of X in a closed halfspace that holds it.

    It is exact in up to two dimensions, or three and up to 3,000 rows, and else an upper bound.
    ``points`` has shape (k, p), or (p,) for a single one, which gives a single number.

    Examples
    --------
    >>> from steadfit import tukey_depth
    >>> tukey_depth([[0, 0], [5, 5]], [[1, 0], [0, 1], [-1, 0], [0, -1]])
    array([0.5, 0. ])
    """
    table, asked = _rows("X", X), np.asarray(unmasked(points))
    single = asked.ndim == 0 or (asked.ndim == 1 and table.shape[1] > 1)
    asked = _rows("points", asked.reshape(1, -1) if single else asked)
    if asked.shape[1] != table.shape[1]:
        raise ValueError(f"points have {asked.shape[1]} coordinates, and X has {table.shape[1]}.")
    nothing, rng = table[:, :0], as_generator(random_state)
    problem = Problem(nothing.T, table.T, Dense(), intercept=True)
    depths = [depth_of(problem, snapped_residuals(nothing, table, at[None]), rng) for at in asked]
    return np.array(depths)[0 if single else slice(None)]
