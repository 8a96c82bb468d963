"""What a command has found: a table, an estimate, and a verdict on every row."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from steadfit.cli.design import Design
from steadfit.cli.saved import Fitted
from steadfit.core.flags import adjusted, level_of
from steadfit.tables.grid import Options
from steadfit.tables.table import Reading, Table


def read(
    args: Namespace, earlier: Reading | None = None, check: Callable[[Table], object] = id
) -> Table:
    options: dict[str, Any] = {own.name: getattr(args, own.name) for own in fields(Options)}
    options["missing"] = tuple(args.missing)
    return Table.read(args.file, Options(**options), earlier, check)


@dataclass(frozen=True)
class Rows:
    """A table as an estimate sees it."""

    source: str
    table: Table
    fitted: Fitted
    design: Design

    @property
    def X(self) -> pd.DataFrame:
        return self.design.X

    @property
    def Y(self) -> pd.DataFrame | None:
        return self.design.Y

    def labels(self, rows: np.ndarray) -> list[str]:
        return self.table.labels(
            rows, besides=[self.table.find(n).name for n in self.fitted.levels]
        )

    def about(self, **found: Any) -> tuple[str, Table, Fitted, Design]:
        """These fields, with what was found put into the estimate."""
        return self.source, self.table, replace(self.fitted, **found), self.design


@dataclass(frozen=True)
class Analysis(Rows):
    p_values: np.ndarray
    weights: np.ndarray | None
    """None for new rows, and in a screen."""
    warnings: list[str]
    remarks: list[str] = field(default_factory=list)
    wrong_cells: np.ndarray | None = None
    """Those that a covariance gave up, in the rows that it kept."""
    is_new: bool = False
    """Whether the estimate was made from other rows."""

    @cached_property
    def flagged(self) -> np.ndarray:
        return adjusted(self.p_values, self._control) < self.fitted.options["alpha"]

    @property
    def _control(self) -> str:
        return "fdr" if self.fitted.options["fdr"] else "row"

    @cached_property
    def level(self) -> float:
        return level_of(self.p_values, self.flagged, self.fitted.options["alpha"], self._control)

    @property
    def unscored(self) -> np.ndarray:
        return np.isnan(self.p_values)

    @cached_property
    def measures(self) -> pd.DataFrame:
        """Each row's distance, which is not squared, or its residuals."""
        if self.Y is None:
            return pd.DataFrame(
                {"distance": np.sqrt(self.fitted.model.scorer.distances(self.X.to_numpy()))}
            )
        residuals = self.Y - self.fitted.model.predict(self.X.to_numpy())
        return (
            residuals.add_prefix("residual_")
            if self.Y.shape[1] > 1
            else residuals.set_axis(["residual"], axis=1)
        )

    def as_json(self) -> dict[str, Any]:
        masks = {"outliers": self.flagged, "unscored": self.unscored}
        rows = {name: (mask.nonzero()[0] + 1).tolist() for name, mask in masks.items()}
        return self.fitted.estimate() | rows

    def worst(self, count: int) -> np.ndarray:
        rows = np.flatnonzero(self.flagged)
        size = self.measures.iloc[rows].abs().max(axis=1)
        return rows[np.lexsort([-size, self.p_values[rows]])[:count]]
