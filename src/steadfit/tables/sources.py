"""From a file to its cells: telling the formats apart, and refusing early what is too large."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from steadfit.tables.delimited import read_delimited
from steadfit.tables.grid import MAX_CELLS, LimitError, Options, TableError, check_size
from steadfit.tables.layout import Layout, lay_out

START, WIDE_LINE = 2**22, 2000
"""In bytes. Only lines longer than the second can have more columns than an estimator takes."""
Check = Callable[[Layout], object]


def read_layout(path: str | os.PathLike[str], options: Options, check: Check) -> Layout:
    """``check`` may see the first rows of a large file, and raise a LimitError."""
    with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as given:
        file = given if path != "-" and given.seekable() else _held(given)
        check_size(size := file.seek(0, os.SEEK_END))
        file.seek(0)
        start = file.read(START)
        if start.startswith(b"PK\x03\x04"):
            from steadfit.tables.workbook import read_workbook

            return lay_out(read_workbook(file, options.sheet), options)
        if start.startswith(b"PAR1") and b"\0" in start:
            from steadfit.tables.parquet import read_parquet

            return read_parquet(file, options, lambda layout: _try(check, lambda: layout))
        if start.startswith(b"\xd0\xcf\x11\xe0"):
            raise TableError("This is an xls file, or a workbook with a password. Save it as xlsx.")
        if size > MAX_CELLS or (size > START and start.count(b"\n") * WIDE_LINE < START):
            _try(check, lambda: _preview(file, start, options))
        file.seek(0)
        return lay_out(read_delimited(file.read(), options), options)


def _held(stream: BinaryIO) -> BinaryIO:
    held = io.BytesIO()
    while part := stream.read(START):
        check_size(held.tell() + len(part))
        held.write(part)
    return held


def _preview(file: BinaryIO, start: bytes, options: Options) -> Layout:
    grid = read_delimited(start[: start.rfind(b"\n") + 1 or None], options)
    file.seek(0)
    lines = sum(part.count(b"\n") for part in iter(lambda: file.read(START), b""))
    check_size(rows=lines, columns=len(grid.columns))
    return lay_out(grid, options)


def _try(check: Check, first_rows: Callable[[], Layout]) -> None:
    """Any other fault may be the doing of where these rows were cut off."""
    try:
        check(first_rows())
    except LimitError:
        raise
    except ValueError:
        pass
