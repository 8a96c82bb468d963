"""Writing a CSV file that a spreadsheet opens safely.

Arrow's own writer would quote every cell, and Python's takes five times as long.
"""

import codecs
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from steadfit.core.progress import steps
from steadfit.tables import numbers
from steadfit.tables.grid import Cells
from steadfit.tables.results import FORMULA

CELLS_AT_ONCE = 10**6


def as_text(cells: Cells) -> Cells:
    """A quote in front keeps a spreadsheet from running a cell as a formula. Numbers need none."""
    if not (risky := numbers.matches(cells, f"^{FORMULA}")).any():
        return cells
    risky[risky] = ~numbers.matches(
        cells.filter(risky), rf"^ *({'|'.join(numbers.PATTERNS.values())}) *$"
    )
    return pc.if_else(risky, pc.binary_join_element_wise("'", cells, ""), cells)


def _chunks(cells: Cells) -> list[Cells]:
    return getattr(cells, "chunks", [cells])


def _quoted(cells: Cells) -> tuple[Cells, bool]:
    """And whether they are ASCII. A look at their bytes spares most columns the patterns."""
    text = b"".join(part.buffers()[2] or b"" for part in _chunks(cells))
    if any(mark in text for mark in b'",\r\n'):
        inner = pc.replace_substring(cells, '"', '""')
        quoted = pc.binary_join_element_wise('"', inner, '"', "")
        cells = pc.if_else(numbers.matches(cells, '[",\r\n]'), quoted, cells)
    return cells, text.isascii()


def write_csv(headings: list[str], columns: list[Cells], path: Path) -> None:
    (header, *columns), is_ascii = zip(
        *map(_quoted, [as_text(pa.array(headings)), *columns]), strict=True
    )
    with path.open("wb") as file:
        # Without a byte-order mark, Excel takes UTF-8 for its local code page.
        file.write(codecs.BOM_UTF8 * (not all(is_ascii)))
        file.write(",".join(header.to_pylist()).encode() + b"\r\n")
        step = 1000 + CELLS_AT_ONCE // len(columns)
        for start in steps(range(0, len(columns[0]), step), f"Writing {path.name}"):
            *parts, last = (cells[start : start + step] for cells in columns)
            lines = pc.binary_join_element_wise(
                *parts, pc.binary_join_element_wise(last, "\r\n", ""), ","
            )
            for part in _chunks(lines):
                ends = np.frombuffer(part.buffers()[1], np.int32)[
                    [part.offset, part.offset + len(part)]
                ]
                file.write(part.buffers()[2][ends[0] : ends[1]])
