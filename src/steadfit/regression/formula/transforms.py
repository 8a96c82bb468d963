"""The functions that a formula may call."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from formulaic.transforms import basis_spline, natural_cubic_spline

MOST_WIDTH = 100
Basis = dict[int, np.ndarray]
"""Columns, numbered from 1."""
Learn = Callable[[Callable[[], Any]], np.ndarray]
"""Works out some constants on the table that is fitted, and recalls them on any other."""


def _whole(name: str, value: float, least: int = 1) -> int:
    if not least <= value <= MOST_WIDTH or value % 1:
        raise ValueError(f"{name} must be a whole number from {least} to {MOST_WIDTH}")
    return int(value)


def center(learn: Learn, x: np.ndarray) -> np.ndarray:
    return x - learn(lambda: [x.mean()])[0]


def scale(learn: Learn, x: np.ndarray) -> np.ndarray:
    mean, sd = learn(lambda: [x.mean(), x.std(ddof=1) or 1])
    return (x - mean) / sd


def poly(learn: Learn, x: np.ndarray, degree: float = 1, raw: bool = False) -> Basis:
    """Orthonormal on the fitted rows, as in R; or the plain powers."""
    size = _whole("degree", degree) + 1
    powers = np.vander(x if raw else scale(learn, x), size, increasing=True)

    def orthonormaliser() -> np.ndarray:
        if len(np.unique(x)) < size:
            raise ValueError(f"it needs {size} distinct values")
        triangle = np.linalg.qr(powers, mode="r")
        return np.linalg.inv(triangle) * np.sign(triangle.diagonal())

    columns = powers if raw else powers @ learn(orthonormaliser).reshape(size, size)
    return dict(enumerate(columns.T[1:], 1))


def _knots(
    learn: Learn, x: np.ndarray, df: float | None, given: Sequence[float] | None, spent: int
) -> dict[str, Any]:
    """At the ends of x, and between them as given or at evenly spaced quantiles, as in R."""
    if df is not None and given is not None:
        raise ValueError("give df or knots, and not both")

    def places() -> np.ndarray:
        count = 0 if df is None else _whole("df", df, spent) - spent
        inner = np.quantile(x, np.linspace(0, 1, count + 2))[1:-1] if given is None else given
        knots = np.r_[x.min(), np.sort(np.ravel(inner)), x.max()]
        if given is None:
            knots = np.unique(knots)  # quantiles can tie
        if len(knots) < 2 or (np.diff(knots) <= 0).any():
            raise ValueError(f"its knots must differ, and lie between {x.min():g} and {x.max():g}")
        return knots

    low, *inner, high = learn(places).tolist()
    return {"knots": inner, "lower_bound": low, "upper_bound": high, "extrapolation": "extend"}


def bs(
    learn: Learn,
    x: np.ndarray,
    df: float | None = None,
    knots: Sequence[float] | None = None,
    degree: float = 3,
) -> Basis:
    """B-splines. Beyond the fitted range, the last polynomial goes on."""
    order = _whole("degree", degree)
    return dict(basis_spline(x, degree=order, **_knots(learn, x, df, knots, order)))


def ns(
    learn: Learn, x: np.ndarray, df: float | None = None, knots: Sequence[float] | None = None
) -> Basis:
    """Natural cubic splines. Each coefficient is the curve at a knot, less that at the first."""
    _, *columns = natural_cubic_spline(x, **_knots(learn, x, df, knots, 1)).values()
    return dict(enumerate(columns, 1))


LEARNERS: dict[str, Callable[..., Any]] = {f.__name__: f for f in (center, scale, poly, bs, ns)}
LEARNERS["cr"] = ns  # formulaic's name
_ELEMENTWISE = "log log2 log10 log1p exp sqrt abs sin cos minimum maximum"
ELEMENTWISE: dict[str, np.ufunc] = {name: getattr(np, name) for name in _ELEMENTWISE.split()}
NAMES = [*ELEMENTWISE, *LEARNERS, "I", "C", "factor", "Treatment", "c"]
