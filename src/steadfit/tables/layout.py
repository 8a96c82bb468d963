"""From a grid to named columns. Each line becomes a row, or a note that it was skipped."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from steadfit.core.wording import counted
from steadfit.tables import header, numbers, results
from steadfit.tables.column import RESULTS, Column
from steadfit.tables.grid import Cells, Grid, Options, TableError, is_blank

LONGEST_UNIT = 16


@dataclass(frozen=True)
class Layout:
    columns: list[Column]
    lines: np.ndarray | None
    """Of each row, in a file that has lines."""
    notes: list[str]
    description: str
    delimiter: str | None
    skipped: int = 0
    """The rows above the first, not counting empty ones."""


def lay_out(grid: Grid, options: Options) -> Layout:
    if not len(grid.lines):
        raise TableError("The file is empty.")
    grid = _without_empty_columns(grid, slice(None))
    head, body, foot = header.look(grid, options.missing)
    if options.header is None:
        top, below = header.find_header(grid, head, body)
    else:
        top, below = options.header - 1 if options.header else None, options.header
    skip = (
        header.count_descriptions(head, below) * (top is not None)
        if options.skip is None
        else options.skip
    )
    first, end = below + skip, len(grid.lines) - header.count_footnotes(grid, foot, body)
    if first >= end:
        raise TableError("The file has no rows below its header.")
    grid = _without_empty_columns(grid, slice(below if top is None else top, end))
    cells = [column[first:end] for column in grid.columns]
    headings = _fit_to_cells(grid, _row(grid, top), cells, slice(first, end))
    if not (options.delimiter or options.decimal) and grid.delimiter == ",":
        _check_not_one_column(headings, cells)
        _check_no_lost_header(grid, top, first)
    names = names_of([re.sub(f"^'({results.FORMULA})", r"\1", heading) for heading in headings])
    units = _row(grid, below if skip else None)
    units = units if max(map(len, units)) <= LONGEST_UNIT else _row(grid, None)
    added = results.added_columns(names, cells)
    columns = [
        Column(
            name,
            headings[j],
            results.unescaped(cells[j]) if added and name not in added else cells[j],
            options.missing,
            declared=RESULTS if name in added else None,
            stored=grid.numbers[j][first:end] if grid.numbers else None,
            stated_unit=units[j].strip(" []()-"),
        )
        for j, name in enumerate(names)
        if headings[j] or j < len(names) - 1 or not is_blank(cells[j]).all()
    ]
    notes = list(_notes(grid, top, below, first, end))
    return Layout(columns, grid.lines[first:end], notes, grid.description, grid.delimiter, first)


def names_of(headings: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for place, heading in enumerate(headings, 1):
        name = " ".join(heading.split()) or f"x{place}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} (column {place})")
    return names


def _row(grid: Grid, row: int | None) -> list[str]:
    return ["" if row is None else cells[row].as_py() for cells in grid.columns]


def _without_empty_columns(grid: Grid, rows: slice) -> Grid:
    parts = enumerate(cells[rows] for cells in grid.columns)
    kept = [j for j, cells in parts if cells[0].as_py().strip() or not is_blank(cells).all()]
    numbers = grid.numbers and [grid.numbers[j] for j in kept]
    return replace(grid, columns=[grid.columns[j] for j in kept], numbers=numbers)


def _fit_to_cells(grid: Grid, headings: list[str], cells: list[Cells], rows: slice) -> list[str]:
    """Cells past the last heading are a fault, unless R's write.table put in row names."""
    last = max((j for j, heading in enumerate(headings) if heading.strip()), default=len(headings))
    widths, lines = grid.widths[rows], grid.lines[rows]
    if grid.delimiter == " " and last < len(cells) and is_blank(cells[last]).all():
        if headings[0] == "#" and not is_blank(cells[last - 1]).all():
            return [*headings[1:], ""]
        raise TableError(
            "The header has more words than the rows have cells. Put its names in quotes."
        )
    if grid.delimiter == " " and (short := widths < np.median(widths)).any():
        raise TableError(
            f"Line {lines[short.argmax()]} has fewer cells than the others, and spaces can't tell "
            "which one is missing. Write NA in its place."
        )
    for j in range(last + 1, len(headings) * bool(grid.delimiter)):
        filled = ~is_blank(cells[j])
        one_short = j == last + 1 == len(headings) - 1 and headings[0].strip()
        if (
            one_short
            and grid.delimiter in (" ", "\t")
            and filled.all()
            and _are_row_names(cells[0])
        ):
            return ["", *headings[:-1]]
        if any(
            numbers.is_number(cell.strip()) for cell in cells[j].filter(filled)[:100].to_pylist()
        ):
            raise TableError(
                f"Row {filled.argmax() + 1} has more cells than the header has names, on line "
                f"{lines[filled.argmax()]}. If {grid.delimiter!r} is not the separator, give "
                "--delimiter or --decimal."
            )
    return headings


def _are_row_names(cells: Cells) -> bool:
    return len(cells.unique()) == len(cells) and not numbers.matches(cells, r"^-?\d*[.,]").any()


def _check_not_one_column(headings: list[str], cells: list[Cells]) -> None:
    """With no header to count the columns by, 12,5 is one number or two."""
    if len(cells) == 2 and not any(headings):
        whole, fraction = cells
        if (numbers.matches(whole, r"^\s*-?\d+$") & numbers.matches(fraction, r"^\d*\s*$")).all():
            raise TableError(
                "This may be one column with decimal commas, or two of whole numbers. "
                "Give --decimal , for the first, or --delimiter , for the second."
            )


def _check_no_lost_header(grid: Grid, top: int | None, first: int) -> None:
    """Cut at its decimal commas, a table seems to have a title in place of its header."""
    if top is None and first:
        title, row = (",".join(_row(grid, k)).rstrip(",") for k in (first - 1, first))
        for mark in (m for m in "\t;| " if title.count(m) == row.replace(", ", ",").count(m) > 0):
            raise TableError(f"The separator may be {mark!r} or ','. Say which with --delimiter.")


def _notes(grid: Grid, top: int | None, below: int, first: int, end: int) -> Iterator[str]:
    skipped = {
        "as a title above the table": grid.lines[: below if top is None else top],
        "below the header, as units or descriptions": grid.lines[below:first],
        "as notes below the table": grid.lines[end:],
    }
    for why, lines in skipped.items():
        if len(lines):
            which = f"line {lines[0]}" if len(lines) == 1 else f"lines {lines[0]} to {lines[-1]}"
            yield f"Skipped {why}: {counted(len(lines), 'row')} ({which})."
    if grid.empty:
        yield f"Skipped as empty: {counted(grid.empty, 'line')}."
    if top is not None and sum(map(numbers.is_number, _row(grid, top))) > len(grid.columns) / 2:
        yield f"Line {grid.lines[top]} is taken for a header of numbers; see --header."
    if top is None:
        yield "There is no header, so the columns are named x1, x2 and so on."
    widths = grid.widths[first:end]
    if (
        short := widths < min(widths.max(), widths.max() if top is None else grid.widths[top])
    ).any():
        yield (
            f"The last cells count as missing in {counted(int(short.sum()), 'row')} with too few, "
            f"first on line {grid.lines[first + short.argmax()]}."
        )
