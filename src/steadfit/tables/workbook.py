"""Reading xlsx. A cell that is stored as a number stays that number."""

import re
import zipfile
from typing import Any, BinaryIO
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook

from steadfit.tables.grid import Grid, LimitError, TableError, check_size, filled_rows, picked

SMALL_SPAN, MOST_EMPTY = 10**6, 0.95
"""The reader holds every cell of a sheet's span, so a large span may not be nearly empty."""
_FILLED = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')


def read_workbook(file: BinaryIO, sheet: str | None) -> Grid:
    try:
        archive = zipfile.ZipFile(file)
        check_size(sum(part.file_size for part in archive.filelist))
        for name, part in _parts(archive).items():
            if sheet in (None, name):
                _check_span(archive, name, part)
        file.seek(0)
        name, cells = _chosen(CalamineWorkbook.from_filelike(file), sheet)
    except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError, KeyError) as error:
        raise TableError(f"This is not a readable xlsx workbook: {error}.") from None
    if not (values := list(zip(*cells.to_python(), strict=True))):
        raise TableError("The file is empty.")
    columns = [pa.chunked_array([list(map(_text, own))], pa.string()) for own in values]
    rows = filled_rows(columns)
    return Grid(
        [picked(own, rows) for own in columns],
        rows + cells.start[0] + 1,
        np.full(len(rows), len(columns)),
        len(columns[0]) - len(rows),
        f"sheet {name!r}",
        numbers=[np.array([type(cell) in (float, int) for cell in own])[rows] for own in values],
    )


def _text(value: Any) -> str:
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each sheet's file within the archive."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    return {
        sheet.get("name", ""): "xl/" + targets[link].removeprefix("/").removeprefix("xl/")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def _check_span(archive: zipfile.ZipFile, name: str, part: str) -> None:
    count, letters, ends = 0, set[bytes](), list[tuple[bytes, bytes]]()
    with archive.open(part) as xml:
        # Whole tags: each piece goes on to the end of its last one.
        while piece := xml.read(2**22):
            while not piece.endswith(b">") and (more := xml.read(1)):
                piece += more
            places = _FILLED.findall(piece)
            count, ends = count + len(places), ends + places[:1] + places[-1:]
            letters |= {column for column, _ in places}
    if not count:
        return
    numbers = [sum((c - 64) * 26**k for k, c in enumerate(own[::-1])) for own in letters]
    rows, columns = int(ends[-1][1]) - int(ends[0][1]) + 1, max(numbers) - min(numbers) + 1
    if rows * columns > SMALL_SPAN and count < (1 - MOST_EMPTY) * rows * columns:
        corner = max(letters, key=lambda own: (len(own), own)) + ends[-1][1]
        raise LimitError(
            f"Sheet {name!r} has {count:,} cells, but reaches as far as {corner.decode()}, which "
            "is past the limit. Delete the stray cells far from its table, or see --sheet."
        )
    check_size(rows=rows, columns=columns)


def _chosen(book: CalamineWorkbook, sheet: str | None) -> tuple[str, Any]:
    if sheet is not None and sheet not in book.sheet_names:
        raise TableError(f"No sheet is named {sheet!r}. There are: {', '.join(book.sheet_names)}.")
    names = [sheet] if sheet else book.sheet_names
    sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    with_numbers = [
        name
        for name, cells in sheets.items()
        if sum(isinstance(cell, float) for row in cells.to_python(nrows=100) for cell in row) > 2
    ]
    if len(with_numbers) > 1:
        raise TableError(
            f"Several sheets hold numbers; pick one with --sheet: {', '.join(with_numbers)}."
        )
    name = next(iter(with_numbers or sheets))
    return name, sheets[name]
