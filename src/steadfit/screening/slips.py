"""The list of wrong cells: each one's value, the value that is expected, and the likely slip."""

import numpy as np
import pandas as pd

from steadfit.core.wording import listed
from steadfit.screening import tuning
from steadfit.screening.margins import OWN
from steadfit.screening.population import Population, cell_sd
from steadfit.screening.screen import Cells, Screen
from steadfit.screening.tails import quantiles
from steadfit.screening.words import RARE


def explained(screen: Screen, X: np.ndarray, pulls: np.ndarray, cells: Cells) -> pd.DataFrame:
    """A line for each wrong cell, with the places of its row and column. Words are still codes in
    ``value``."""
    rows = np.flatnonzero(cells.wrong.any(axis=1))
    X, wrong = X[rows], cells.wrong[rows]
    expected, slips = screen.expected(X, wrong), np.full(X.shape, "", object)
    names = [screen.names[j] for j in screen.numeric]
    for at, population, x, *_ in screen.by_group(X, "Explaining"):
        place = np.ix_(at, screen.numeric)
        slips[place] = _slips(
            population, names, x, expected[place].T, wrong[place].T, pulls[:, rows[at]]
        ).T
    for j in screen.textual:
        slips[:, j] = np.select(
            [X[:, j] < RARE, X[:, j] == RARE],
            ["a misspelling", "a rare or new word"],
            "the row is ordinary for another level",
        )
    i, j = np.nonzero(wrong)
    wanted = expected[i, j].astype(object)
    for column in screen.textual:
        wanted[j == column] = screen.decoded(column, expected[i[j == column], column])
    found = {"row": rows[i], "column": j, "value": X[i, j], "expected": wanted}
    return pd.DataFrame(
        found | {"p_value": cells.p_values[rows[i], j], "slip": slips[i, j].astype(str)}
    )


def _slips(
    population: Population,
    names: list[str],
    x: np.ndarray,
    expected: np.ndarray,
    wrong: np.ndarray,
    pulls: np.ndarray,
) -> np.ndarray:
    """A slip is named if undoing it makes the cell ordinary. Later ones below take precedence."""
    margins, lost = population.margins, wrong | np.isnan(x)
    slips, z = np.full(x.shape, "", object), margins.own(x)

    def fits(mended: np.ndarray) -> np.ndarray:
        residuals = population.evidence(np.where(wrong, mended, x), pulls, lost).pooled()
        return wrong & (np.abs(residuals) < tuning.FITS)

    for j in np.flatnonzero(wrong.any(axis=1)).tolist():
        if len(terms := _relation(population, j)):
            named = listed([names[k] for k in terms], 6)
            slips[j, lost[terms].sum(axis=0) == 1] = f"breaks the exact relation of {named}"
    slips[margins.too_fine(x)] = "more decimals than the rest of its column"
    slips[fits(-x) & (x * expected < 0) & (margins.bounds[0] >= 0)[:, None]] = "a wrong sign"
    factors = _unit_factors(x, expected, wrong)
    is_rescaled = fits(x / factors[:, None]) & (factors != 1)[:, None]
    counts = is_rescaled.sum(axis=1)
    for j in np.flatnonzero(counts >= np.maximum(tuning.BATCH, 0.8 * wrong.sum(axis=1))).tolist():
        how = f"{counts[j]:,} cells are about {factors[j]:.2g} times the expected"
        slips[j, is_rescaled[j]] = f"another unit ({how})"
    with np.errstate(all="ignore"):
        places = np.nan_to_num(np.log10(expected / x), posinf=0, neginf=0).round().clip(-12, 12)
    # Where a column spans a factor of ten by itself, a moved mark explains nothing.
    is_moved = (places != 0) & fits(x * 10.0**places) & ~fits(x * 10.0 ** (places * 0.25))
    is_moved &= ~(margins.too_fine(x * 10.0**places) & (margins.decimals == 0)[:, None])
    slips[is_moved] = [
        f"a moved decimal mark ({value:.10g} would fit)" for value in (x * 10.0**places)[is_moved]
    ]
    for j, i, k in zip(*_exchanges(population, x, expected, wrong, pulls), strict=True):
        slips[j, i], slips[k, i] = f"exchanged with {names[k]}", f"exchanged with {names[j]}"
    is_exchanged = np.char.startswith(slips.astype("U9"), "exchanged")
    slips[margins.codes(x, z) & ~is_exchanged] = "a code for a missing value"
    return slips


def _unit_factors(x: np.ndarray, expected: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    """The conversion that is near the ratio of a column's wrong cells to the expected; or 1."""
    known = np.r_[tuning.UNITS, 1 / np.array(tuning.UNITS)]
    with np.errstate(all="ignore"):
        ratios = quantiles(np.sort(np.where(wrong, x / expected, np.nan)), 0.5)
        misfits = np.nan_to_num(np.abs(np.log(ratios[:, None] / known)), nan=1)
    return np.where(misfits.min(axis=1) < tuning.UNIT_MISFIT, known[misfits.argmin(axis=1)], 1)


def _exchanges(
    population: Population,
    x: np.ndarray,
    expected: np.ndarray,
    wrong: np.ndarray,
    pulls: np.ndarray,
) -> tuple[np.ndarray, ...]:
    """Points whose first wrong cell and one other both fit well in each other's place."""
    margins, each, j = population.margins, np.arange(x.shape[1]), wrong.argmax(axis=0)
    misfit = (
        np.abs(x - expected[j, each]) / margins.scale[j]
        + np.abs(x[j, each] - expected) / margins.scale[:, None]
    )
    misfit[j, each] = np.inf
    k = np.nan_to_num(misfit, nan=np.inf).argmin(axis=0)
    mended, lost = x.copy(), wrong | np.isnan(x)
    mended[j, each], mended[k, each], lost[k, each] = x[k, each], x[j, each], True
    before, after = (
        np.abs(population.evidence(cells, pulls, lost).pooled()) for cells in (x, mended)
    )
    is_better = before[k, each] > np.maximum(after[k, each] + 1, tuning.FITS)
    at = wrong[j, each] & is_better & (np.maximum(after[j, each], after[k, each]) < tuning.FITS)
    return j[at], each[at], k[at]


def _relation(population: Population, j: int) -> np.ndarray:
    """The columns of a formula that gives this one from the others, if there is one."""
    view, margins = population.views[OWN], population.margins
    if not view.full or margins.step[j]:
        return np.zeros(0, int)
    sd = np.sqrt(view.full.covariance.diagonal())
    sizes = np.abs(view.full.precision[j] / view.full.precision[j, j]) * sd
    # What the rounding of its terms leaves of an exact formula.
    slack = tuning.DETERMINED * sd[j] + min(
        sizes / sd @ margins.grain, 10 * tuning.DETERMINED * sd[j]
    )
    count = np.count_nonzero(sizes > 3 * slack) * (cell_sd(view)[j] <= slack)
    return np.argsort(-sizes, kind="stable")[:count]
