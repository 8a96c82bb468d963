"""Reading Parquet. Each column keeps the type that the file declares."""

from collections.abc import Callable
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow import types

from steadfit.tables.column import DATES, IDS, TEXT, Column
from steadfit.tables.grid import Options, TableError, check_size
from steadfit.tables.layout import Layout, names_of

FIRST_ROWS, MANY_CELLS = 50, 10**6


def read_parquet(file: BinaryIO, options: Options, check: Callable[[Layout], None]) -> Layout:
    if options.header not in (None, 1):
        raise TableError("A Parquet file names its own columns, so leave out --header.")
    try:
        about = pq.read_metadata(file)
        check_size(rows=about.num_rows, columns=about.num_columns)
        groups = map(about.row_group, range(about.num_row_groups))
        parts = [group.column(j) for group in groups for j in range(group.num_columns)]
        size, count = (
            sum(getattr(p, n) for p in parts) for n in ("total_uncompressed_size", "num_values")
        )
        check_size(size, count, 1)
        # A long word that is stored once must not be spelt out for each row.
        words = [c.path for c in about.schema if c.physical_type == "BYTE_ARRAY"]
        source = pq.ParquetFile(file, metadata=about, read_dictionary=words)
        schema = about.schema.to_arrow_schema()
        if count > MANY_CELLS and about.num_columns > FIRST_ROWS:
            check(
                _layout(
                    pa.Table.from_batches([next(source.iter_batches(FIRST_ROWS))]), schema, options
                )
            )
        table = source.read(use_threads=False)
        check_size(sum(_spelt_out(part) for cells in table.columns for part in cells.chunks))
        return _layout(table[options.skip or 0 :], schema, options)
    except MemoryError:
        raise
    except (pa.ArrowException, OSError) as error:
        raise TableError(f"This is not a readable Parquet file: {error}.") from None


def _spelt_out(cells: pa.Array) -> int:
    """The bytes that these cells take once each is written in full."""
    if types.is_struct(cells.type):
        return sum(map(_spelt_out, cells.flatten()))
    if types.is_nested(cells.type):
        return _spelt_out(cells.values)
    if not types.is_dictionary(cells.type):
        return cells.nbytes
    return pc.sum(pc.binary_length(cells.dictionary).take(cells.indices), min_count=0).as_py()


def _layout(table: pa.Table, schema: pa.Schema, options: Options) -> Layout:
    if not (len(table) and table.num_columns):
        raise TableError("The file has no rows below its header.")
    pandas = schema.pandas_metadata or {}
    about = {own.get("field_name"): own for own in pandas.get("columns", [])}
    columns = []
    for name, field, cells in zip(names_of(schema.names), schema, table.columns, strict=True):
        own = about.get(field.name, {})
        cells, kind, dtype = _declared(cells, field.type, own)
        kind = IDS if field.name in pandas.get("index_columns", []) and kind is None else kind
        columns.append(Column(name, field.name, cells, options.missing, declared=kind, dtype=dtype))
    for index in pandas.get("index_columns", []):
        # pandas stores a range by its ends alone.
        if isinstance(index, dict) and (name := index["name"]) and name not in schema.names:
            places = index["start"] + index["step"] * (np.arange(len(table)) + (options.skip or 0))
            columns.append(Column(str(name), str(name), pa.chunked_array([places]), declared=IDS))
    notes = [f"Skipped as asked: rows 1 to {options.skip}."] * bool(options.skip)
    return Layout(columns, None, notes, "Parquet", None)


def _declared(cells: Any, kind: pa.DataType, pandas: dict[str, Any]) -> tuple[Any, str | None, Any]:
    """Cells that Arrow can write as text; their kind unless numbers; and their pandas type."""
    written = str(pandas.get("numpy_type"))
    if isinstance(kind, pa.BaseExtensionType):
        cells = pa.chunked_array([part.storage for part in cells.chunks], kind := kind.storage_type)
    if written.startswith("period["):
        ordinals = cells.fill_null(pd.NaT.value).to_numpy()
        periods = pd.Series(
            pd.arrays.PeriodArray(np.asarray(ordinals), dtype=pd.api.types.pandas_dtype(written))
        )
        return (
            pa.chunked_array(
                [pa.array(periods.astype(str).mask(periods.isna()), pa.string(), from_pandas=True)]
            ),
            DATES,
            written,
        )
    if pandas.get("pandas_type") == "categorical" or types.is_dictionary(kind):
        return cells, TEXT, "category"
    if types.is_decimal(kind) or types.is_float16(kind):
        return cells.cast(pa.float64()), None, None
    if types.is_integer(kind) or types.is_floating(kind):
        return cells, None, None
    if types.is_temporal(kind):
        return cells, DATES, None
    if types.is_boolean(kind) or types.is_null(kind) or "string" in str(kind).partition("<")[0]:
        return cells, TEXT, None
    texts = [None if cell is None else str(cell) for cell in cells.to_pylist()]
    return pa.chunked_array([texts], pa.string()), IDS, None
