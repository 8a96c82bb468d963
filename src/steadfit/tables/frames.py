"""`read_table`: a table's columns, each with the pandas type that fits it."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa

from steadfit.core.inputs import warn_of
from steadfit.core.options import check_choice, check_number
from steadfit.tables.column import DATES, EMPTY, IDS, NUMBERS, RESULTS, Column
from steadfit.tables.grid import Options, TableError
from steadfit.tables.numbers import matches
from steadfit.tables.table import Table


def read_table(
    path: str | os.PathLike[str],
    *,
    missing: Iterable[object] = (),
    skip: int | None = None,
    header: int | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    text: Iterable[str] = (),
) -> pd.DataFrame:
    """Delimited text, xlsx or Parquet as a DataFrame, read as the command reads it.

    The options are the command's; see docs/tables.md. The columns that ``text`` names are read as
    words. What was skipped or assumed is issued as a DataWarning, and kept in ``attrs["notes"]``.
    ``attrs["kinds"]`` says what each column holds, and ``attrs["units"]`` gives any units.
    """
    check_choice("decimal", decimal or ".", (".", ","))
    for name, count in {"skip": skip, "header": header}.items():
        check_number(name, count or 0, zero=True, integer=True)
    codes = tuple(map(str, _several(missing)))
    try:
        table = Table.read(path, Options(delimiter, decimal, header, skip, codes, encoding, sheet))
        words = {table.find(str(name)).name for name in _several(text)}
        frame = pd.DataFrame(
            {c.name: c.words() if c.name in words else _series(table, c) for c in table.columns}
        )
    except TableError as error:
        message = str(error).replace("leave the column out", "name the column in text=")
        raise TableError(re.sub(r"--(\w+)( (?=[\d,]))?", r"\1=", message)) from None
    frame.attrs = {
        "kinds": {column.name: column.kind for column in table.columns},
        "units": {c.name: c.unit for c in table.columns if c.kind == NUMBERS and c.unit},
        "notes": table.notes,
    }
    warn_of(table.notes)
    return frame


def _several(values: object) -> list[object]:
    return (
        list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    )


def _series(table: Table, column: Column) -> pd.Series:
    if column.cells.type != pa.string() or column.dtype:
        return _as_declared(table, column)
    is_result = column.kind == RESULTS and not column.name.endswith("flag")
    if column.kind in (NUMBERS, EMPTY) or is_result or _has_plain_ids(column):
        values = table.values(column)
        is_whole = (np.abs(values) < 2**53).all() and (values % 1 == 0).all()
        return pd.Series(values.astype(int) if is_whole and not column.decimal else values)
    words = column.words()
    if column.kind == DATES and all(re.match(r"\d{4}-\d\d-\d\d", cell) for cell in column.sample):
        with suppress(ValueError):
            return pd.to_datetime(words, format="ISO8601")
    if {word.casefold() for word in column.spellings()} <= {"true", "false"}:
        truths = words.str.casefold().map({"true": True, "false": False})
        return truths.astype("boolean" if words.hasnans else bool)
    return words


def _has_plain_ids(column: Column) -> bool:
    """Those that lose no leading zero and no digit as numbers."""
    is_text = column.declared or (column.stored is not None and not column.stored.any())
    pattern = r"^\s*(0\d|\d{16})"
    return (
        column.kind == IDS
        and not is_text
        and not matches(column.cells, pattern).any()
        and not len(column.floats(".")[1])
    )


def _as_declared(table: Table, column: Column) -> pd.Series:
    cells = column.cells
    if pa.types.is_dictionary(cells.type) and not column.dtype:
        cells = cells.cast(pa.large_string())
    # Beside a gap, plain pandas would round a long whole number.
    nullable = {
        pa.int64(): pd.Int64Dtype(),
        pa.uint64(): pd.UInt64Dtype(),
        pa.bool_(): pd.BooleanDtype(),
    }
    series = cells.to_pandas(types_mapper=nullable.get if cells.null_count else None)
    if column.missing:
        series = series.mask(
            np.isnan(table.values(column)) if column.is_binary else column.words().isna()
        )
    return series.astype(column.dtype) if column.dtype else series
