"""From a file's bytes to a grid of cells as they were typed."""

import csv
import io
import re
import sys
import zipfile
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from steadfit.cli import InputError
from steadfit.cli.progress import progress

MAX_BYTES, MAX_CELLS, MAX_COLUMNS = 2 * 10**9, 10**8, 20_000
DELIMITERS = ",;\t| "


@dataclass(frozen=True)
class Grid:
    columns: list[pa.ChunkedArray]
    """Of equal length, with no empty row."""
    description: str
    delimiter: str | None = None
    has_header: bool | None = None
    """None where the format doesn't say."""


def _check_size(size: int = 0, rows: int = 0, columns: int = 0) -> None:
    for count, limit, unit in [
        (size, MAX_BYTES, "bytes"),
        (rows * columns, MAX_CELLS, "cells"),
        (columns, MAX_COLUMNS, "columns"),
    ]:
        if count > limit:
            raise InputError(f"The table is past the limit of {limit:,} {unit}.")


def _columns(rows: Iterable[list[str]]) -> list[pa.ChunkedArray]:
    """A few thousand rows at a time, as Python's strings take four times the memory."""
    filled = (row for row in rows if any(map(str.strip, row)))
    pieces: list[list[pa.Array]] = []
    count = 0
    while batch := list(islice(filled, 5000)):
        count += len(batch)
        _check_size(rows=count, columns=max(map(len, batch)))
        pieces.append([pa.array(cells, pa.string()) for cells in zip_longest(*batch, fillvalue="")])
    width = max(map(len, pieces), default=0)
    for piece in pieces:
        piece += [pa.repeat("", len(piece[0]))] * (width - len(piece))
    return [pa.chunked_array(parts) for parts in zip(*pieces, strict=True)]


def _dialect(head: str, delimiter: str | None, decimal: str | None) -> tuple[str, str]:
    """The separator and the quote that CleverCSV rates best, and of equals the more usual."""
    from clevercsv.consistency import ConsistencyDetector
    from clevercsv.dialect import SimpleDialect

    # A separator that most lines lack is only part of a name or a title.
    lines = re.findall(r'(?:[^"\n]|"[^"]*"|")+', head)[-30:]  # whole records, past any title
    usual = [
        mark
        for mark in DELIMITERS
        if sum(mark in line.strip(" ") for line in lines) > len(lines) / 2
    ]
    usual = [mark for mark in usual if mark != decimal or '"' in head]
    marks = [delimiter] if delimiter else [*usual, ""]
    choices = [SimpleDialect(mark, quote, "") for quote in "\"'" for mark in marks]
    scores = ConsistencyDetector().compute_consistency_scores("\n".join(lines), choices)
    best = max(choices, key=lambda choice: scores[choice].Q or 0)
    return best.delimiter, best.quotechar


def _text(content: bytes, options: Namespace) -> Grid:
    import charset_normalizer

    if not (encoding := options.encoding):
        # Mostly digits, a table gives too little to go on among all the code pages, so take
        # the first of these that can decode it.
        choices = ["utf_8", "utf_16", "utf_32", "cp1252"]
        matches = charset_normalizer.from_bytes(content, cp_isolation=choices, threshold=10)
        possible = (match.encoding for match in matches)
        encoding = min(possible, key=choices.index, default="").replace("utf_8", "utf_8_sig")
    lines = io.TextIOWrapper(io.BytesIO(content), encoding or "latin_1", newline="")
    head = "".join(
        f"{line[:1000].splitlines()[0]}\n" for line in islice(filter(str.strip, lines), 200)
    )
    if not encoding or "\0" in head:
        raise InputError("This is not xlsx, Parquet or text in a usual encoding; see --encoding.")
    delimiter, quote = _dialect(head, options.delimiter, options.decimal)
    lines.seek(0)
    # A table of one column has no separator, and the unit separator stands in.
    reader = csv.reader(
        progress(lines, "Reading", content.count(b"\n")),
        delimiter=delimiter or "\x1f",
        quotechar=quote,
        skipinitialspace=delimiter == " " or f'{delimiter} "' in head,
    )
    try:
        columns = _columns(_closed(reader))
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} cannot be read: {error}.") from None
    separated = f", separated by {delimiter!r}" if delimiter else ""
    return Grid(
        columns, f"{encoding.removesuffix('_sig').replace('_', '-')} text{separated}", delimiter
    )


def _closed(reader: Any) -> Iterator[list[str]]:
    """A stray quote would take the rows after it into one cell."""
    line, width = 0, 1
    for row in reader:
        if reader.line_num > line + 1:
            inner = (part for cell in row for part in cell.splitlines()[1:])
            if any(
                part.count(reader.dialect.delimiter) == width - 1 and any(map(str.isdigit, part))
                for part in inner
                if line
            ):
                raise InputError(f"Line {line + 1} opens a quote that takes in the rows after it.")
        line, width = reader.line_num, len(row) or width
        yield row


def _cell(value: Any) -> str:
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _workbook(content: bytes, sheet: str | None) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if sheet is not None and sheet not in book.sheet_names:
            raise InputError(
                f"No sheet is named {sheet!r}. There are: {', '.join(book.sheet_names)}."
            )
        sheets = {
            name: book.get_sheet_by_name(name) for name in ([sheet] if sheet else book.sheet_names)
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"This is not a readable xlsx workbook: {error}.") from None
    with_numbers = [
        name
        for name, cells in sheets.items()
        if sum(isinstance(cell, float) for row in cells.to_python(nrows=100) for cell in row) > 2
    ]
    if len(with_numbers) > 1:
        raise InputError(
            f"Several sheets hold numbers; pick one with --sheet: {', '.join(with_numbers)}."
        )
    name = next(iter(with_numbers or sheets))
    rows = (list(map(_cell, row)) for row in sheets[name].to_python())
    return Grid(_columns(rows), f"sheet {name!r}")


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_nested(column.type):
        return pa.chunked_array([list(map(str, column.to_pylist()))], pa.string())
    return column.cast(pa.string())


def _parquet(content: bytes) -> Grid:
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(content))
        _check_size(rows=file.metadata.num_rows, columns=file.metadata.num_columns)
        table = file.read()
        texts = [pc.fill_null(_as_text(column), "") for column in table.columns]
    except pa.ArrowException as error:
        raise InputError(f"This is not a readable Parquet file: {error}.") from None
    named = zip(table.column_names, texts, strict=True)
    columns = [pa.chunked_array([[name], *text.chunks], pa.string()) for name, text in named]
    return Grid(columns, "Parquet", has_header=True)


def read_grid(path: str, options: Namespace) -> Grid:
    if path != "-":
        _check_size(Path(path).stat().st_size)
    with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
        content = b"".join(islice(iter(lambda: file.read(10**7), b""), MAX_BYTES // 10**7 + 1))
    _check_size(len(content))
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content, options.sheet)
    if content.startswith(b"PAR1") and content.endswith(b"PAR1"):
        return _parquet(content)
    return _text(content, options)
