"""Our errors beside those that Wang and Tan printed."""

from pathlib import Path

import numpy as np
import pandas as pd

from steadfit.publish.agreement import LIMIT, against
from steadfit.publish.numbers import Numbers
from steadfit.publish.results import KEY, Results
from steadfit.publish.table import Table, decimal

PUBLISHED = Path(__file__).parents[1] / "paper" / "published_errors.csv"
PUBLISHED_REPLICATES = 20


def with_print(results: Results) -> pd.DataFrame:
    printed = pd.read_csv(PUBLISHED, comment="#").drop_duplicates(KEY).drop(columns="table")
    printed["se"] = printed.sd / np.sqrt(PUBLISHED_REPLICATES)
    cells = against(results.summary, printed, "printed")
    order = {method: place for place, method in enumerate(results.methods)}
    return cells.sort_values("method", key=lambda m: m.map(order), kind="stable")


def by_method(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.groupby("method", sort=False).agg(
        cells=("z", "size"),
        within=("within", "sum"),
        lower=("lower", "sum"),
        higher=("higher", "sum"),
        median_z=("z", "median"),
        ratio=("ratio", "median"),
    )


def table(results: Results) -> Table:
    counts = by_method(with_print(results)).reset_index()
    return Table(
        f"Our errors against the printed ones: how many cells are within {LIMIT} standard errors, "
        "and how many are lower or higher than that.",
        ["Method", "Cells", "Within", "Lower", "Higher", "Median z", "Median ratio"],
        [
            [
                results.label(row.method),
                *map(str, (row.cells, row.within, row.lower, row.higher)),
                decimal(row.median_z, 1),
                decimal(row.ratio, 2),
            ]
            for row in counts.itertuples()
        ],
        counts,
    )


def numbers(results: Results) -> Numbers:
    cells = with_print(results)
    counts = by_method(cells)
    for column in ("cells", "within", "lower", "higher"):
        yield f"print/{column}", counts[column].sum()
    yield from ((f"print/{method}/{column}", v) for (method, column), v in counts.stack().items())
