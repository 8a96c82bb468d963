"""Our errors beside those that Wang and Tan printed."""

from pathlib import Path

import numpy as np
import pandas as pd

from steadfit.publish.results import KEY, Results

PUBLISHED = Path("paper/published_errors.csv")
PUBLISHED_REPLICATES = 20
LIMIT = 3


def with_print(results: Results) -> pd.DataFrame:
    """One row for each printed cell of the run; ``z`` is ours minus theirs, in standard errors."""
    printed = pd.read_csv(PUBLISHED, comment="#").drop_duplicates(KEY).drop(columns="table")
    cells = results.summary.merge(printed, on=KEY, suffixes=("", "_printed"))
    error = np.sqrt(cells.se**2 + cells.sd_printed**2 / PUBLISHED_REPLICATES)
    cells["z"] = (cells["mean"] - cells.mean_printed) / error
    cells["ratio"] = cells["mean"] / cells.mean_printed
    cells["within"] = cells.z.abs() <= LIMIT
    cells["lower"], cells["higher"] = cells.z < -LIMIT, cells.z > LIMIT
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
