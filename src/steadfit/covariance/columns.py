"""Robust units for each column, and what is peculiar about it."""

from dataclasses import dataclass

import numpy as np

from steadfit.core.scales import FARTHEST, MAD_TO_SD
from steadfit.covariance import tuning

ATOM_SHARE = 0.005
LEAST_REACH, LOG_DEVIATIONS = 8.0, 3.5
"""How far a degenerate column's rarer values may spread: as a factor, or on a logarithmic scale."""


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
    reach = max(LEAST_REACH, np.exp(min(LOG_DEVIATIONS * deviation, 20)))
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


def describe(values: np.ndarray) -> Column:
    ordered = np.sort(values)
    ordered = ordered[: ordered.searchsorted(np.nan)]
    centre, n = _median(ordered), len(ordered)
    with np.errstate(over="ignore"):
        scale = MAD_TO_SD * _median_deviation(ordered - centre)
        gaps = np.diff(ordered)
    distinct, majority = 1 + int(np.count_nonzero(gaps)), 0.0
    if scale <= 2 * np.spacing(abs(centre)) or distinct <= 2:
        column, majority = _degenerate(ordered, centre, distinct), float(np.mean(ordered == centre))
        varied = np.abs(ordered[ordered != centre] - centre) / column.scale <= column.reach
        tame = np.unique(ordered[ordered != centre][varied])
        if (
            len(tame) < 2
            or varied.sum() < tuning.LEAST_VARIED * n
            or majority < 0.5
            or column.scale <= 4 * np.spacing(abs(centre))
        ):
            return column
        scale = column.scale
    resolution = _precision(ordered) * (1 + abs(centre) / scale)
    if distinct == n:
        grid = _grid(gaps[n // 4 : n - n // 4]) / scale if n > 8 else 0.0
        return Column(centre, scale, False, distinct, 0.0, {}, resolution, grid=grid)
    starts = np.flatnonzero(np.r_[True, gaps > 0])
    shares = np.diff(starts, append=n) / n
    if tuning.FLOOR_SHARE < shares.max() <= 0.5:  # so large a tie shrinks the MAD
        scale = max(
            scale,
            MAD_TO_SD
            * _median_deviation(ordered[ordered != ordered[starts[shares.argmax()]]] - centre)
            / 2**0.5,
        )
    values = (ordered[starts] - centre) / scale
    steps = gaps[starts[1:] - 1] / scale
    nearest = np.minimum(np.r_[np.inf, steps], np.r_[steps, np.inf])
    is_atom = (shares >= max(ATOM_SHARE, 3 / n)) & (nearest < 0.5)
    beyond = np.minimum(shares.cumsum() - shares, 1 - shares.cumsum())
    floors = values[is_atom & (shares >= tuning.FLOOR_SHARE) & (beyond < shares / 2)]
    step = np.quantile(nearest, 0.5, weights=shares * (shares < 0.5), method="inverted_cdf")
    atoms, grid = (
        dict(zip(values[is_atom], shares[is_atom], strict=True)),
        _grid(steps[len(steps) // 4 :]),
    )
    return Column(
        centre,
        scale,
        False,
        distinct,
        float(step),
        atoms,
        resolution,
        FARTHEST,
        grid,
        tuple(floors),
        majority,
    )
