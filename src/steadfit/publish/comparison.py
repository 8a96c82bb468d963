"""Our errors beside those that Wang and Tan printed."""

from pathlib import Path

import numpy as np
import pandas as pd

from steadfit.publish.results import KEY, Results

PUBLISHED = Path("paper/published_errors.csv")
PUBLISHED_REPLICATES = 20
LIMIT = 3


def against(ours: pd.DataFrame, theirs: pd.DataFrame, name: str) -> pd.DataFrame:
    """One row for each cell that both have; ``z`` is ours minus theirs, in standard errors."""
    cells = ours.merge(theirs, on=KEY, suffixes=("", f"_{name}"))
    cells["z"] = (cells["mean"] - cells[f"mean_{name}"]) / np.hypot(cells.se, cells[f"se_{name}"])
    cells["ratio"] = cells["mean"] / cells[f"mean_{name}"]
    cells["within"] = cells.z.abs() <= LIMIT
    cells["lower"], cells["higher"] = cells.z < -LIMIT, cells.z > LIMIT
    return cells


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
