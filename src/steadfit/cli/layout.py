"""Where in a grid the header and the data are."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from steadfit.cli import InputError, numbers
from steadfit.cli.grid import Grid
from steadfit.cli.numbers import Cells
from steadfit.core.wording import counted

HEAD = 200


@dataclass(frozen=True)
class Layout:
    names: list[str]
    headings: list[str]
    """As typed, and empty where there are none."""
    cells: list[Cells]
    notes: list[str]


def _has_text(cells: Cells) -> bool:
    return bool(pc.any(pc.not_equal(numbers.trimmed(cells), "")).as_py())


def _is_numbering(row: np.ndarray, below: np.ndarray) -> bool:
    """Whether these numbers head their columns, as 0, 1, 2 or years do, above unlike ones."""
    values = pd.DataFrame(np.vstack([row, below])).apply(pd.to_numeric, errors="coerce").to_numpy()
    steps, whole = np.diff(values), values % 1 == 0
    rising = (steps > 0).all(axis=1)
    if whole[0].all() and len(below) and whole[1:].mean() < 0.2:
        return bool(rising[0]) and (len(row) > 1 or values[0, 0] == 0)
    return len(row) > 2 and len(below) > 20 and bool(rising[0]) and not rising[1:].any()


def _find_header(head: list[Cells]) -> tuple[int | None, int]:
    """The header's row, if there is one, and the first row of data."""
    text = np.array([cells.to_pylist() for cells in head], object).T
    number, missing = (
        np.array([test(c) for c in head]).T for test in (numbers.is_number, numbers.is_missing)
    )
    lower = slice(len(text) // 2, None)
    numeric = number[lower].sum(axis=0) > (~missing[lower]).sum(axis=0) / 2
    if not numeric.any():
        return 0, 1
    filled, found = (~missing).sum(axis=1), number[:, numeric].sum(axis=1)
    first = int(np.argmax(found > numeric.sum() / 2))
    headed, is_widest = numeric & number[first], (filled[:first] < filled[first]).all()
    if is_widest and headed.any() and _is_numbering(text[first, headed], text[first + 1 :, headed]):
        return first, first + 1
    # A title has fewer cells than the header. What lies between header and data is data.
    is_wide = filled >= filled.max() / 2
    widths = (filled * is_wide * (found < filled))[:first]
    if not widths.any():
        return None, int(np.argmax(is_wide | ((found == filled) & (found > 0))))
    widest = np.flatnonzero(widths == widths.max())
    # Over one or two columns a title is as wide as the header, which is the last row of words.
    words = [row for row in widest if all(any(map(str.isalpha, cell)) for cell in text[row])]
    header = int(words[-1] if len(head) == 2 and words else widest[0])
    return header, header + 1


def _names(headings: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for place, heading in enumerate(headings, 1):
        name = " ".join(heading.split()) or f"x{place}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} (column {place})")
    return names


def _are_row_names(cells: Cells) -> bool:
    return len(cells.unique()) == len(cells) and not numbers.matches(cells, r"^-?\d*[.,]").any()


def _fit_to_cells(headings: list[str], cells: list[Cells], delimiter: str | None) -> list[str]:
    """Cells past the last heading are a fault, unless R's write.table put in row names."""
    last = max((j for j, heading in enumerate(headings) if heading.strip()), default=len(headings))
    if delimiter == " " and last < len(cells) and not _has_text(cells[last]):
        raise InputError(
            "The header has more words than the rows have cells. Put its names in quotes."
        )
    for j in range(last + 1, len(headings)):
        filled = numbers.mask(pc.not_equal(numbers.trimmed(cells[j]), ""))
        one_short = j == last + 1 == len(headings) - 1 and headings[0].strip()
        if one_short and delimiter in (" ", "\t") and filled.all() and _are_row_names(cells[0]):
            return ["", *headings[:-1]]
        if filled.any() and delimiter and numbers.is_number(cells[j].filter(filled)).any():
            raise InputError(
                f"Row {filled.argmax() + 1} has more cells than the header has names. "
                f"If {delimiter!r} is not the separator, give --delimiter or --decimal."
            )
    return headings


def check_not_one_column(layout: Layout) -> None:
    """With no header to count the columns by, 12,5 is one number or two."""
    if len(layout.cells) == 2 and not any(layout.headings):
        whole, fraction = layout.cells
        if (numbers.matches(whole, r"^\s*-?\d+$") & numbers.matches(fraction, r"^\d*\s*$")).all():
            raise InputError(
                "This may be one column with decimal commas, or two of whole numbers. "
                "Give --decimal , for the first, or --delimiter , for the second."
            )


def lay_out(grid: Grid, header_row: int | None) -> Layout:
    """``header_row`` counts the rows that are not empty from 1, and is 0 for no header."""
    columns = [column for column in grid.columns if any(map(_has_text, column.chunks))]
    if not columns:
        raise InputError("The file is empty.")
    if header_row is None and not grid.has_header:
        header, first = _find_header([numbers.trimmed(cells[:HEAD]) for cells in columns])
    else:
        first = 1 if header_row is None else header_row
        header = first - 1 if first else None
    if first >= len(columns[0]):
        raise InputError("The file has no rows below its header.")
    cells = [column[first:] for column in columns]
    headings = ["" if header is None else column[header].as_py() for column in columns]
    headings = _fit_to_cells(headings, cells, grid.delimiter)
    above = first if header is None else header
    notes = [f"Skipped as a title: {counted(above, 'row')} above the table."] * (above > 0)
    notes += ["There is no header, so the columns are named x1, x2 and so on."] * (header is None)
    return Layout(_names(headings), headings, cells, notes)
