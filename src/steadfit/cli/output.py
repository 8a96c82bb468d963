"""What --out writes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from steadfit.cli import folder, saved
from steadfit.cli.analysis import Analysis, Cellwise, Rows
from steadfit.cli.prediction import Prediction
from steadfit.cli.spreadsheet import as_text, write_csv
from steadfit.tables import numbers
from steadfit.tables.column import RESULTS, Column
from steadfit.tables.grid import Cells, is_blank, to_text
from steadfit.tables.results import FLAGS
from steadfit.tables.table import Table


def _text(values: Any) -> Cells:
    return to_text(pa.array(values, from_pandas=True))


def _results(done: Analysis | Prediction) -> Mapping[str, Any]:
    if isinstance(done, Prediction):
        return dict(done.frame())
    weights = np.full(len(done.table), np.nan) if done.weights is None else done.weights.round(4)
    flags = pa.array(FLAGS).take(done.flagged + 2 * done.unscored)
    return dict(done.measures) | {"p_value": done.p_values, "weight": weights, "flag": flags}


def _headings(table: Table) -> list[str]:
    headed = any(column.heading for column in table.columns)
    return [column.heading if headed else column.name for column in table.columns]


def _as_typed(done: Rows) -> list[Cells]:
    """But for what would read differently without the options and the rest of the first file."""
    table, fitted = done.table, done.fitted
    names = fitted.sources + fitted.responses * (done.Y is not None)
    numeric = {table.find(name).name for name in names if name not in fitted.levels}
    is_doubtful = any(
        column.doubtful or column.is_binary or column.stored is not None
        for column in map(table.find, numeric)
    )

    def cells(column: Column) -> Cells:
        own, is_number = column.typed, column.name in numeric
        if is_number and is_doubtful and "," in "".join([table.decimal(column), *column.written]):
            own = _text(table.values(column))
            own = pc.if_else(
                is_blank(own),
                own,
                pc.binary_join_element_wise(own, column.unit, " " * bool(column.unit)),
            )
        if column.missing:
            gaps = np.isnan(table.values(column)) if is_number else column.words().isna().to_numpy()
            own = pc.if_else(
                gaps & ~numbers.matches(own, rf"^\s*({numbers.MISSING_WORD})\s*$"), "NA", own
            )
        return own if is_number and not column.unit else as_text(own)

    return list(map(cells, table.columns))


def _write_rows(done: Analysis | Prediction, path: Path) -> None:
    headings, results = _headings(done.table), _results(done)
    for name in results:
        while name in headings:
            name = f"steadfit_{name}"
        headings.append(name)
    write_csv(headings, [*_as_typed(done), *map(_text, results.values())], path)


def _in_full(value: Any) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _write_cells(done: Cellwise, path: Path) -> None:
    found = done.listed_cells()
    if any(labels := done.labels(found.row.to_numpy() - 1)):
        found.insert(1, "id", labels)
    columns = [as_text(pa.array(map(_in_full, found[name]), pa.string())) for name in found]
    write_csv(list(found), columns, path)


def _write_imputed(done: Cellwise, path: Path) -> None:
    """Numbers are written anew, so that filled ones have the same decimal mark as the others."""
    filled = {done.table.find(name).name: cells for name, cells in done.imputed().items()}

    def cells(column: Column) -> Cells:
        if (own := filled.get(column.name)) is None:
            return as_text(column.typed)
        return _text(own) if own.dtype.kind == "f" else as_text(_text(own))

    kept = [
        (h, c)
        for h, c in zip(_headings(done.table), done.table.columns, strict=True)
        if c.kind != RESULTS
    ]
    write_csv([heading for heading, _ in kept], [cells(column) for _, column in kept], path)


def write_all(done: Analysis | Prediction, target: Path) -> list[str]:
    """Returns the names of the files."""
    with folder.staged(target, done.source) as scratch:
        _write_rows(done, scratch / folder.ROWS)
        if isinstance(done, Analysis):
            from steadfit.cli.report import report  # Matplotlib is slow to import

            saved.save(done.fitted, scratch / folder.ESTIMATE)
            (scratch / folder.REPORT).write_text(report(done), encoding="utf-8")
        if isinstance(done, Cellwise):
            _write_cells(done, scratch / folder.CELLS)
            _write_imputed(done, scratch / folder.IMPUTED)
        return [name for name in folder.FILES if (scratch / name).exists()]
