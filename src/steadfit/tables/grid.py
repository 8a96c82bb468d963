"""A grid of cells as a file has them, how to read one, and the limits on its size."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

MAX_BYTES, MAX_CELLS, MAX_COLUMNS = 2 * 10**9, 10**8, 20_000
Cells = Any  # an Arrow array of strings


class TableError(ValueError):
    """Something in a file that its user can mend. Its text is all that they see."""


class LimitError(TableError):
    """The start of a file is enough to tell this one."""


@dataclass(frozen=True)
class Options:
    delimiter: str | None = None
    decimal: str | None = None
    header: int | None = None
    """Among the rows that are not empty, from 1; and 0 for none."""
    skip: int | None = None
    missing: tuple[str, ...] = ()
    encoding: str | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Grid:
    columns: list[Cells]
    """Of equal length, with no empty row."""
    lines: np.ndarray
    """Where each row begins in the file, from 1."""
    widths: np.ndarray
    """How many cells it has there."""
    empty: int
    """The number of rows that were left out for having nothing."""
    description: str
    delimiter: str | None = None
    """None in a workbook."""
    numbers: list[np.ndarray] | None = None
    """In a workbook, the cells that are stored as numbers."""


def check_size(size: int = 0, rows: int = 0, columns: int = 0) -> None:
    for count, limit, unit in [
        (size, MAX_BYTES, "bytes"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ]:
        if count > limit:
            raise LimitError(f"The table is past the limit of {limit:,} {unit}.")


def mask(flags: Any) -> np.ndarray:
    return np.asarray(flags.to_numpy(zero_copy_only=False), bool)


def to_text(cells: Any) -> Cells:
    """An Arrow array of any type, with "" for a null."""
    is_text = cells.type == pa.string() and not cells.null_count
    return cells if is_text else cells.cast(pa.string()).fill_null("")


def is_blank(cells: Cells) -> np.ndarray:
    return mask(pc.or_(pc.equal(pc.binary_length(cells), 0), pc.utf8_is_space(cells)))


def filled_rows(columns: list[Cells]) -> np.ndarray:
    doubtful = np.flatnonzero(is_blank(columns[0]))
    for cells in columns[1:]:
        if not len(doubtful):
            break
        doubtful = doubtful[is_blank(picked(cells, doubtful))]
    return np.delete(np.arange(len(columns[0])), doubtful)


def picked(cells: Cells, rows: np.ndarray) -> Cells:
    """A few runs of rows are slices, which copy nothing."""
    starts = np.flatnonzero(np.diff(rows, prepend=-2) != 1)
    if len(starts) > 20:
        return cells.take(rows)
    runs = zip(rows[starts], np.diff(starts, append=len(rows)), strict=True)
    return pa.chunked_array([part for run in runs for part in cells.slice(*run).chunks], cells.type)
