"""Robust units for each column, and what is peculiar about it."""

from dataclasses import dataclass

import numpy as np

from steadfit.core.scales import FARTHEST, MAD_TO_SD

ATOM_SHARE = 0.005
LEAST_REACH, LOG_DEVIATIONS = 8.0, 3.5
"""How far a degenerate column's rarer values may spread: as a factor, or on a logarithmic scale."""


@dataclass(frozen=True)
class Column:
    centre: float
    scale: float
    degenerate: bool
    """Mostly one value, or only two: it has no spread by which to judge a row's distance."""
    distinct: int
    step: float
    """The usual gap between neighbouring values, in standardised units."""
    atoms: dict[float, float]
    """The share of each much repeated value that lies against the rest, as a bound does."""
    resolution: float = 0.0
    """The rounding error of a standardised cell, which a large shift makes large."""
    reach: float = FARTHEST
    """In a degenerate column, a standardised cell beyond this is wild."""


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


def describe(values: np.ndarray) -> Column:
    ordered = np.sort(values)
    centre = _median(ordered)
    with np.errstate(over="ignore"):
        scale = MAD_TO_SD * _median_deviation(ordered - centre)
        gaps = np.diff(ordered)
    distinct = 1 + int(np.count_nonzero(gaps))
    if scale <= 2 * np.spacing(abs(centre)) or distinct <= 2:
        return _degenerate(ordered, centre, distinct)
    resolution = _precision(ordered) * (1 + abs(centre) / scale)
    if distinct == len(ordered):
        return Column(centre, scale, False, distinct, 0.0, {}, resolution)
    starts = np.flatnonzero(np.r_[True, gaps > 0])
    shares = np.diff(starts, append=len(ordered)) / len(ordered)
    steps = gaps[starts[1:] - 1] / scale
    nearest = np.minimum(np.r_[np.inf, steps], np.r_[steps, np.inf])
    is_atom = (shares >= max(ATOM_SHARE, 3 / len(ordered))) & (nearest < 0.5)
    atoms = zip((ordered[starts[is_atom]] - centre) / scale, shares[is_atom], strict=True)
    step = np.quantile(nearest, 0.5, weights=shares, method="inverted_cdf")
    return Column(centre, scale, False, distinct, float(step), dict(atoms), resolution)
