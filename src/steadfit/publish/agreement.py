"""Two runs' errors side by side."""

import numpy as np
import pandas as pd

from steadfit.publish.results import KEY

LIMIT = 3


def against(ours: pd.DataFrame, theirs: pd.DataFrame, name: str) -> pd.DataFrame:
    """One row for each cell that both have; ``z`` is ours minus theirs, in standard errors."""
    cells = ours.merge(theirs, on=KEY, suffixes=("", f"_{name}"))
    cells["z"] = (cells["mean"] - cells[f"mean_{name}"]) / np.hypot(cells.se, cells[f"se_{name}"])
    cells["ratio"] = cells["mean"] / cells[f"mean_{name}"]
    cells["within"] = cells.z.abs() <= LIMIT
    cells["lower"], cells["higher"] = cells.z < -LIMIT, cells.z > LIMIT
    return cells
