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
from steadfit.cli.screening import Cellwise
from steadfit.cli.table import Table
from steadfit.files import atomic, write_text

FILES = ("rows.csv", "estimate.json", "report.html", "cells.csv", "imputed.csv")


def check_folder(folder: Path, command: str, inputs: list[str]) -> None:
    """Before any work: the folder can be one, and writing to it would replace no input."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out takes a folder, and {folder} is a file.")
    stats = [os.fstat(sys.stdin.fileno()) if path == "-" else Path(path).stat() for path in inputs]
    names = FILES if command in (*saved.CELLWISE, "score") else FILES[:3]
    for file in filter(Path.exists, (folder / name for name in names)):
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


def _text(values: Any) -> Cells:
    return pa.array(values, from_pandas=True).cast(pa.string()).fill_null("")


def _cells(values: Mapping[str, Any]) -> dict[str, Cells]:
    return {name: _text(own) for name, own in values.items()}


def _results(analysis: Analysis) -> dict[str, Cells]:
    weights = (
        np.full(len(analysis.table), np.nan)
        if analysis.weights is None
        else analysis.weights.round(4)
    )
    cells = _cells(dict(analysis.measures) | {"p_value": analysis.p_values, "weight": weights})
    return cells | {"flag": pa.array(FLAGS).take(analysis.flagged + 2 * analysis.unscored)}


def _write_csv(headings: list[str], columns: list[Cells], path: Path) -> None:
    header = as_text(pa.array(headings))
    # Without a byte-order mark, Excel takes UTF-8 for its local code page.
    is_ascii = all(pc.all(pc.string_is_ascii(c), min_count=0).as_py() for c in [header, *columns])
    with (
        atomic(path) as scratch,
        scratch.open("w", newline="", encoding="ascii" if is_ascii else "utf-8-sig") as file,
    ):
        writer = csv.writer(file, lineterminator="\r\n")
        writer.writerow(header.to_pylist())
        step = 1000 + 10**5 // len(columns)
        for start in progress(range(0, len(columns[0]), step), f"Writing {path.name}"):
            parts = (
                cells[start : start + step].to_numpy(zero_copy_only=False) for cells in columns
            )
            writer.writerows(zip(*parts, strict=True))


def _headings(table: Table) -> list[str]:
    headed = any(column.heading for column in table.columns)
    return [column.heading if headed else column.name for column in table.columns]


def write_rows(table: Table, results: dict[str, Cells], path: Path) -> None:
    headings = _headings(table)
    for name in results:
        while name in headings:
            name = f"steadfit_{name}"
        headings.append(name)
    _write_csv(headings, [*(as_text(c.typed) for c in table.columns), *results.values()], path)


def _in_full(value: Any) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _write_cells(done: Cellwise, path: Path) -> None:
    found = done.listed_cells()
    if any(labels := done.table.labels(found.row.to_numpy() - 1)):
        found.insert(1, "id", labels)
    _write_csv(
        list(found),
        [as_text(pa.array(map(_in_full, found[name]), pa.string())) for name in found],
        path,
    )


def _write_imputed(done: Cellwise, path: Path) -> None:
    """Numbers are written anew, so that filled ones have the same decimal mark as the others."""
    filled = {done.table.find(name).name: cells for name, cells in done.imputed().items()}
    kept = [column for column in done.table.columns if not column.is_result]
    columns = [_text(filled[c.name]) if c.name in filled else c.typed for c in kept]
    headings = zip(_headings(done.table), done.table.columns, strict=True)
    _write_csv([name for name, c in headings if not c.is_result], list(map(as_text, columns)), path)


def write_all(done: Analysis | Prediction, folder: Path) -> tuple[str, ...]:
    """Returns the names of the files."""
    rows, estimate, page, cells, imputed = (folder / name for name in FILES)
    if isinstance(done, Prediction):
        write_rows(done.table, _cells(dict(done.frame())), rows)
        return FILES[:1]
    from steadfit.cli.report import report  # Matplotlib is slow to import

    text = report(done)
    write_rows(done.table, _results(done), rows)
    saved.save(done.fitted, estimate)
    write_text(page, text)
    if not isinstance(done, Cellwise):
        return FILES[:3]
    _write_cells(done, cells)
    _write_imputed(done, imputed)
    return FILES
