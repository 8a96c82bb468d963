"""Input checks that the estimators share. Each error names its cause."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse

MAD_TO_SD = 1.482602218505602
# Standardised cells are capped here: far beyond any fit's reach, and safe to square in float32.
FARTHEST = 1e12


def check_choice(name: str, value: Any, choices: Collection[str]) -> None:
    """Require `value` to be one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")


def check_number(name: str, value: Any, *, zero: bool = False, integer: bool = False) -> None:
    """Require a finite positive number, or a non-negative one if `zero` is allowed."""
    typed = isinstance(value, Integral if integer else Real) and not isinstance(value, bool)
    if not (typed and np.isfinite(value) and (value > 0 or (zero and value == 0))):
        kind = f"{'non-negative' if zero else 'positive'} {'integer' if integer else 'number'}"
        raise ValueError(f"{name} must be a finite {kind}; got {value!r}.")


def as_generator(random_state: Any) -> np.random.Generator:
    """Return the random generator that `random_state` seeds or is."""
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError) as error:
        raise ValueError(
            "random_state must be a non-negative integer, a NumPy Generator or None; "
            f"got {random_state!r}."
        ) from error


def as_table(X: ArrayLike) -> np.ndarray:
    """Return X as a float64 array of shape (rows, columns)."""
    if issparse(X):
        raise TypeError("X is sparse; pass a dense array, such as X.toarray().")
    try:
        table = np.asarray(X)
        if np.iscomplexobj(table):
            raise ValueError("it holds complex ones")
        table = table.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"X must be a table of real numbers: {error}.") from error
    if table.ndim != 2 or table.shape[1] == 0:
        raise ValueError(f"X must be 2-D, with at least one column; got shape {table.shape}.")
    return table


def check_finite(X: np.ndarray) -> None:
    """Refuse NaN and infinite cells, pointing at the first."""
    for name, test in (("NaN", np.isnan), ("infinite", np.isinf)):
        rows, columns = np.nonzero(test(X))
        if len(rows):
            raise ValueError(
                f"X has {len(rows)} {name} cell(s), the first at X[{rows[0]}, {columns[0]}]. "
                "Drop or fill in those rows."
            )


def check_rows(X: np.ndarray, needed: int) -> None:
    """Require at least `needed` rows."""
    n, p = X.shape
    if n < needed:
        raise ValueError(f"Too few rows: X has {n}, and {p} column(s) need at least {needed}.")


def standardise(X: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return ((X - centre) / scale, centre, scale), by each column's median and normal MAD."""
    with np.errstate(over="ignore"):
        centre = np.median(X, axis=0)
        shifted = X - centre
        scale = MAD_TO_SD * np.median(np.abs(shifted), axis=0)
        for j, spread in enumerate(scale):
            if not shifted[:, j].any():
                raise ValueError(f"Column {j} is constant. Drop it.")
            if spread == 0:
                raise ValueError(
                    f"Column {j} is constant in more than half of the rows, so its robust scale "
                    "is zero. Drop it."
                )
            if not np.finfo(float).tiny < spread**2 < np.inf:
                raise ValueError(
                    f"Column {j} has scale {spread:.3g}, whose square does not fit in a float64. "
                    "Change its units."
                )
        return np.clip(shifted / scale, -FARTHEST, FARTHEST), centre, scale


def check_full_rank(standardised: np.ndarray) -> None:
    """Refuse columns with an exact linear relation in the more central half of the rows."""
    radius = np.abs(standardised).max(axis=1)
    central = standardised[radius <= np.median(radius)]
    _, singular, directions = np.linalg.svd(central - central.mean(axis=0), full_matrices=False)
    if singular[-1] <= 1e-7 * singular[0]:
        columns = np.flatnonzero(np.abs(directions[-1]) > 1e-4).tolist()
        raise ValueError(
            f"Columns {columns} are linearly dependent in at least half of the rows, so the "
            "robust covariance is singular. Drop one of them."
        )
