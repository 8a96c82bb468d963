"""Which rows of a grid are the header, and which are no data: titles, units and footnotes."""

import re
from dataclasses import dataclass

import numpy as np

from steadfit.core.ordering import evenly
from steadfit.tables import numbers
from steadfit.tables.grid import Grid, TableError

FIRST_ROWS, BODY_ROWS, LAST_ROWS, COLUMNS = 400, 60, 40, 300
"""Those that are looked at."""
BLANK, GAP, NUMBER, MEASURE, WORD = range(5)
_FAULT = re.compile(r"(?i)n\.?d\.?|bdl|lo[dq]|trace|err(or)?|[<>].*|[-–—?*]+|[\d.,]+ ?[*†]+")
"""What stands in a row of data in place of a number. It makes no row a header or a description."""
SECOND_TABLE = 5
"""So many rows of nothing but numbers are no preamble."""
_UNIT = re.compile(
    r"[\[(].*[\])]|.*[/%°µ].*|[kcmM]?([gmlLsNVAWJ]|Pa|Hz|bar|mol)|min|h|lbs?|in|ft|K|pp[mb]|dB|rpm"
    r"|years?|days?|-|"
)


@dataclass(frozen=True)
class Rows:
    """Some rows of a grid, beside what its body looks like."""

    text: np.ndarray
    kinds: np.ndarray
    numeric: np.ndarray
    """The columns that hold numbers in the body."""

    @property
    def numbers(self) -> np.ndarray:
        return (self.kinds[:, self.numeric] == NUMBER).sum(axis=1)

    @property
    def words(self) -> np.ndarray:
        """Where numbers belong."""
        return (self.kinds[:, self.numeric] == WORD).sum(axis=1)

    @property
    def filled(self) -> np.ndarray:
        return (self.kinds != BLANK).sum(axis=1)

    @property
    def values(self) -> np.ndarray:
        """Of the numeric columns, roughly: a comma is taken for a decimal mark."""

        def value(cell: str) -> float:
            return (
                float(cell.replace(",", ".")) if re.fullmatch(r"-?\d+([.,]\d+)?", cell) else np.nan
            )

        return np.vectorize(value, [float])(self.text[:, self.numeric])


def look(grid: Grid, codes: tuple[str, ...]) -> tuple[Rows, Rows, Rows]:
    """The first rows, some from the body, and the last."""

    def kind(cell: str) -> int:
        if numbers.is_missing(cell, codes) or _FAULT.fullmatch(cell):
            return GAP if cell else BLANK
        return NUMBER if numbers.is_number(cell) else MEASURE if numbers.unit_of(cell) else WORD

    n = len(grid.lines)
    parts = [
        np.arange(min(n, FIRST_ROWS)),
        evenly(np.arange(n // 2, n), BODY_ROWS),
        np.arange(max(n - LAST_ROWS, 0), n),
    ]
    rows, places = np.unique(np.concatenate(parts), return_inverse=True)
    text = np.array(
        [[c.strip() for c in cells.take(rows).to_pylist()] for cells in grid.columns[:COLUMNS]],
        object,
    ).T
    kinds, (head, body, foot) = (
        np.vectorize(kind, [int])(text),
        np.split(places, np.cumsum(list(map(len, parts[:2])))),
    )
    # "5 kg" is a number above others like it, and else a heading.
    with_units = (kinds[body] == MEASURE).sum(axis=0) > (kinds[body] == NUMBER).sum(axis=0)
    kinds = np.where(kinds == MEASURE, np.where(with_units, NUMBER, WORD), kinds)
    numeric = (kinds[body] == NUMBER).sum(axis=0) > (kinds[body] == WORD).sum(axis=0)
    first, middle, last = (Rows(text[at], kinds[at], numeric) for at in (head, body, foot))
    return first, middle, last


def find_header(grid: Grid, head: Rows, body: Rows) -> tuple[int | None, int]:
    """The header's row, if there is one, and the row after it or else the first of the data."""
    usual = np.median(body.filled)
    # A header may leave its first cell empty, above the rows' names.
    covered = (head.kinds != BLANK)[:, (body.kinds != BLANK).any(axis=0)]
    spread = covered.sum(axis=1) + (~covered[:, 0] & covered[:, 1:].all(axis=1))
    if not head.numeric.any():
        return (row := int(np.argmax(spread > usual / 2))), row + 1
    is_full = (head.numbers >= max(np.median(body.numbers), 1)) & (head.filled >= usual)
    first = int(is_full.argmax()) if is_full.any() else len(is_full) - 1
    is_wordy = ((head.words >= head.numbers.clip(1)) & (spread > usual / 2))[: first + 1]
    is_long = grid.widths[: len(spread)] > np.median(grid.widths[len(grid.widths) // 2 :])
    scores = (spread - is_long / 2)[: first + 1] * is_wordy
    row = int(np.argmax((head.numbers > head.numeric.sum() / 3) & (spread >= usual)))
    if row <= first and spread[row] > scores.max() + 0.5 and _is_numbering(grid, head, body, row):
        return row, row + 1
    if not scores.any():
        is_data = (head.numbers > 0) & ((head.filled > usual / 2) | (head.numbers == head.filled))
        return None, int(is_data.argmax())
    best = np.flatnonzero(scores == scores.max())
    # Of equals, the first after the last empty line: names come before descriptions.
    best = (
        best[np.flatnonzero(np.diff(grid.lines[best] - best, prepend=-1))[-1] :]
        if grid.empty
        else best
    )
    # Over one or two columns a title is as wide as the header, which is the last but for units.
    names = [row for row in best if not all(map(_UNIT.fullmatch, head.text[row]))]
    row = int(names[-1] if usual <= 2 and names else best[0])
    is_table = ((head.kinds == NUMBER).sum(axis=1) == head.filled) & (head.filled > 1)
    if is_table[:row].sum() >= SECOND_TABLE:
        raise TableError(
            "The file seems to hold two tables, of which the second begins on line "
            f"{grid.lines[row]}. Save them apart, or give --header {row + 1} for the second."
        )
    return row, row + 1


def _is_numbering(grid: Grid, head: Rows, body: Rows, row: int) -> bool:
    """Whether the numbers of this row head their columns, as 0, 1, 2, years or wavelengths do."""
    at = ~np.isnan(own := head.values[row])
    own, below = own[at], head.values[row + 1 :][:BODY_ROWS, at]
    if not below.size or len(set(own)) < len(own):
        return False
    steps, is_whole = np.diff(own), bool((own % 1 == 0).all())
    is_ordered, lower = (steps > 0).all() or (steps < 0).all(), np.diff(below) * np.sign(steps[:1])
    if is_whole and np.mean(below[~np.isnan(below)] % 1 == 0) < 0.2:
        return is_ordered and (len(own) > 1 or own[0] == 0 or bool(head.words[row]))
    is_years = is_whole and bool(((own >= 1800) & (own <= 2100)).all())
    if len(own) < 2 or not is_ordered:
        return is_years and bool(head.words[row])
    is_even = len(set(steps)) == 1 and (len(own) > 2 or is_years)
    is_unlike = not (np.diff(below) == steps).all(axis=1).any()
    # Of eight numbers or more, hardly one row in 10,000 is in order by chance.
    is_regular = len(own) > 7 or (len(own) > 3 and np.ptp(steps) < 0.02 * np.abs(steps).mean())
    is_alone = is_regular and len(below) > 4 and not (lower > 0).all(axis=1).any()
    is_outside = np.all((own < np.fmin.reduce(below)) | (own > np.fmax.reduce(below)))
    is_counting = is_even and abs(steps[0]) == 1 and (own[0] == 0 or is_years)
    if (
        (is_whole and head.words[row])
        or is_alone
        or (is_even and is_unlike and (is_counting or len(own) > 3))
    ):
        return True
    if (
        is_counting
        or (is_even and is_unlike)
        or (is_whole and is_outside and len(own) > 2 and len(below) > 20)
        or (is_years and (lower > 0).all(axis=1).mean() < 0.9)
    ):
        raise TableError(
            f"Line {grid.lines[row]} may be a header of numbers, or a row like the others. "
            f"Give --header {row + 1} for the first, or --header 0 for the second."
        )
    return False


def count_descriptions(head: Rows, first: int) -> int:
    """The rows from this one on that have words, and no number, where the data have numbers."""
    ones = (head.text[:, head.numeric] == "1").sum(axis=1)  # the unit of a ratio
    has_units = [
        all(cell == "1" or _UNIT.fullmatch(cell) for cell in row)
        for row in head.text[first : first + 1, head.numeric]
    ]
    is_described = (head.words > 0) & (head.numbers == ones * all(has_units))
    return int(np.cumprod(is_described[first:]).sum())


def count_footnotes(grid: Grid, foot: Rows, body: Rows) -> int:
    """The last rows, if they have no number and few cells, and are set off from the data."""
    count, usual = len(foot.text), np.median(body.filled)
    is_bare = (foot.numbers == 0) & (foot.filled <= max(usual / 2, 1))
    is_parted = np.diff(grid.lines, prepend=0)[-count:] > 1
    is_prose = np.array(
        [any(cell.count(" ") > 1 or ": " in cell for cell in row) for row in foot.text]
    )
    is_alone = (grid.widths[-count:] == 1) & (usual > 2)
    starts = is_parted * (foot.kinds == WORD).any(axis=1) | (
        is_prose & ((foot.words > 0) | is_alone)
    )
    starts &= np.cumprod(is_bare[::-1])[::-1].astype(bool) & foot.numeric.any()
    return count - int(starts.argmax()) if starts.any() else 0
