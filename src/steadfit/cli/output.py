"""What --out writes."""

import csv
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from steadfit.cli import InputError, numbers, saved
from steadfit.cli.analysis import Analysis
from steadfit.cli.column import FLAGS
from steadfit.cli.numbers import Cells
from steadfit.cli.prediction import Prediction
from steadfit.cli.progress import progress
from steadfit.cli.table import Table
from steadfit.files import atomic, write_text

FILES = ("rows.csv", "estimate.json", "report.html")


def check_folder(folder: Path, inputs: list[str]) -> None:
    """Before any work: the folder can be one, and writing to it would replace no input."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out takes a folder, and {folder} is a file.")
    stats = [os.fstat(sys.stdin.fileno()) if path == "-" else Path(path).stat() for path in inputs]
    for file in filter(Path.exists, (folder / name for name in FILES)):
        if any(os.path.samestat(file.stat(), stat) for stat in stats):
            raise InputError(
                f"{file} is an input, and --out would replace it or its rows. Pick another folder."
            )


def as_text(cells: Cells) -> Cells:
    """A quote in front keeps a spreadsheet from running a cell as a formula. Numbers need none."""
    risky = numbers.matches(cells, r"^(\s*[=+@-]|[\t\r])")
    risky[risky] = ~numbers.is_number(numbers.trimmed(cells.filter(risky)))
    return (
        pc.if_else(risky, pc.binary_join_element_wise("'", cells, ""), cells)
        if risky.any()
        else cells
    )


def _cells(values: Mapping[str, Any]) -> dict[str, Cells]:
    return {
        name: pa.array(v, from_pandas=True).cast(pa.string()).fill_null("")
        for name, v in values.items()
    }


def _results(analysis: Analysis) -> dict[str, Cells]:
    weights = (
        np.full(len(analysis.table), np.nan)
        if analysis.weights is None
        else analysis.weights.round(4)
    )
    cells = _cells(dict(analysis.measures) | {"p_value": analysis.p_values, "weight": weights})
    return cells | {"flag": pa.array(FLAGS).take(analysis.flagged + 2 * analysis.unscored)}


def write_rows(table: Table, results: dict[str, Cells], path: Path) -> None:
    headed = any(column.heading for column in table.columns)
    headings = [column.heading if headed else column.name for column in table.columns]
    for name in results:
        while name in headings:
            name = f"steadfit_{name}"
        headings.append(name)
    columns = [*(as_text(column.typed) for column in table.columns), *results.values()]
    header = as_text(pa.array(headings))
    # Without a byte-order mark, Excel takes UTF-8 for its local code page.
    is_ascii = all(pc.all(pc.string_is_ascii(cells)).as_py() for cells in [header, *columns])
    with (
        atomic(path) as scratch,
        scratch.open("w", newline="", encoding="ascii" if is_ascii else "utf-8-sig") as file,
    ):
        writer = csv.writer(file, lineterminator="\r\n")
        writer.writerow(header.to_pylist())
        step = 1 + 10**5 // len(columns)
        for start in progress(range(0, len(table), step), "Writing"):
            parts = (
                cells[start : start + step].to_numpy(zero_copy_only=False) for cells in columns
            )
            writer.writerows(zip(*parts, strict=True))


def write_all(done: Analysis | Prediction, folder: Path) -> tuple[str, ...]:
    """Returns the names of the files."""
    rows, estimate, page = (folder / name for name in FILES)
    if isinstance(done, Prediction):
        write_rows(done.table, _cells(dict(done.frame())), rows)
        return FILES[:1]
    from steadfit.cli.report import report  # Matplotlib is slow to import

    text = report(done)
    write_rows(done.table, _results(done), rows)
    saved.save(done.fitted, estimate)
    write_text(page, text)
    return FILES
