"""Robust units for each column, and what is peculiar about it."""

from dataclasses import dataclass, replace

import numpy as np

from steadfit.core.scales import FARTHEST, MAD_TO_SD
from steadfit.covariance import tuning


@dataclass(frozen=True)
class Column:
    centre: float
    scale: float
    degenerate: bool
    """Nearly all one value, or only two: it has no spread by which to judge a row's distance."""
    distinct: int
    step: float
    """The usual gap between neighbouring values, in standardised units."""
    atoms: dict[float, float]
    """The share of each much repeated value that lies against the rest, as a bound does."""
    resolution: float = 0.0
    """The rounding error of a standardised cell, which a large shift makes large."""
    reach: float = FARTHEST
    """In a degenerate column, a standardised cell beyond this is wild."""
    grid: float = 0.0
    """The step of which all gaps are multiples, if there is one."""
    floors: tuple[float, ...] = ()
    """The large atoms that lie at an end."""
    majority: float = 0.0
    """The share of its commonest value, if that is over a half."""


def _median(ordered: np.ndarray) -> float:
    return float(ordered[(len(ordered) - 1) // 2] / 2 + ordered[len(ordered) // 2] / 2)


def _median_deviation(ordered: np.ndarray) -> float:
    """With no second sort: the k values nearest to zero are a run of the sorted ones."""
    n = len(ordered)
    middle = (np.maximum(-ordered[: n - k], ordered[k:]).min() for k in ((n - 1) // 2, n // 2))
    return float(sum(value / 2 for value in middle))


def _precision(ordered: np.ndarray) -> float:
    """That of float32, if the values were held as such."""
    some = ordered[:: 1 + len(ordered) // 100]
    mantissas = np.frexp(some)[0]
    single = (mantissas.astype(np.float32) == mantissas).all() and (some % 1).any()
    return float(np.finfo(np.float32 if single else np.float64).eps)


def _degenerate(ordered: np.ndarray, centre: float, distinct: int) -> Column:
    """Its rarer values set its scale."""
    others = np.abs(ordered[ordered != centre] - centre)
    if not len(others):
        return Column(centre, 1.0, True, distinct, 0.0, {})
    scale = float(np.quantile(others, 0.5, method="lower"))
    deviation = MAD_TO_SD * np.quantile(np.abs(np.log(others) - np.log(scale)), 0.5, method="lower")
    reach = max(tuning.LEAST_REACH, np.exp(min(tuning.LOG_DEVIATIONS * deviation, 20)))
    return Column(centre, min(scale, 1e140), True, distinct, 0.0, {}, reach=reach)


def _grid(gaps: np.ndarray) -> float:
    step = gaps.min()
    multiples = gaps[:50] / step
    multiples = multiples[multiples < 100]
    return (
        float(step)
        if len(multiples) > 5 and np.abs(multiples - multiples.round()).max() < 0.01
        else 0.0
    )


def _has_spread(ordered: np.ndarray, column: Column) -> bool:
    """Whether a column that is mostly one value has enough others to be scored."""
    others = ordered[ordered != column.centre]
    tame = others[np.abs(others - column.centre) <= column.reach * column.scale]
    is_rounding = column.scale <= 4 * np.spacing(abs(column.centre))
    is_enough = tuning.LEAST_VARIED * len(ordered) <= len(tame) <= len(others) <= len(ordered) / 2
    return bool(is_enough and not is_rounding and len(np.unique(tame)) > 1)


def _tied(ordered: np.ndarray, column: Column) -> Column:
    """With what its repeated values show: a step, atoms and floors."""
    values, counts = np.unique(ordered, return_counts=True)
    shares, scale = counts / len(ordered), column.scale
    if tuning.FLOOR_SHARE < shares.max() <= 0.5:  # so large a tie shrinks the MAD
        others = ordered[ordered != values[shares.argmax()]] - column.centre
        scale = max(scale, _median_deviation(others))
    with np.errstate(over="ignore"):
        values, steps = (values - column.centre) / scale, np.diff(values) / scale
    nearest = np.minimum(np.r_[np.inf, steps], np.r_[steps, np.inf])
    is_atom = (shares >= max(tuning.ATOM_SHARE, 3 / len(ordered))) & (nearest < 0.5)
    beyond = np.minimum(shares.cumsum() - shares, 1 - shares.cumsum())
    return replace(
        column,
        scale=scale,
        step=float(
            np.quantile(nearest, 0.5, weights=shares * (shares < 0.5), method="inverted_cdf")
        ),
        atoms=dict(zip(values[is_atom], shares[is_atom], strict=True)),
        grid=_grid(steps[len(steps) // 4 :]),
        floors=tuple(values[is_atom & (shares >= tuning.FLOOR_SHARE) & (beyond < shares / 2)]),
        majority=shares.max() * (shares.max() > 0.5),
    )


def describe(values: np.ndarray) -> Column:
    ordered = np.sort(values)
    ordered = ordered[: ordered.searchsorted(np.nan)]
    centre, n = _median(ordered), len(ordered)
    with np.errstate(over="ignore"):
        scale = MAD_TO_SD * _median_deviation(ordered - centre)
        gaps = np.diff(ordered)
    distinct = 1 + int(np.count_nonzero(gaps))
    if scale <= 2 * np.spacing(abs(centre)) or distinct <= 2:
        if not _has_spread(ordered, column := _degenerate(ordered, centre, distinct)):
            return column
        scale = column.scale
    resolution = _precision(ordered) * (1 + abs(centre) / scale)
    grid = _grid(gaps[n // 4 : n - n // 4]) / scale if distinct == n > 8 else 0.0
    column = Column(centre, scale, False, distinct, 0.0, {}, resolution, grid=grid)
    return column if distinct == n else _tied(ordered, column)
