"""What a command has found: a table, an estimate, and a verdict on every row."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from steadfit.cli.design import Design
from steadfit.cli.saved import Fitted, plain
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


@dataclass(frozen=True)
class Cellwise(Analysis):
    matrix: np.ndarray = field(kw_only=True)
    """The fitted columns, with words as codes."""
    own: np.ndarray = field(kw_only=True)
    """The rows' weights in the fit, along the last axis."""

    @cached_property
    def cells(self) -> pd.DataFrame:
        """A line for each wrong cell, as `slips.explained` gives them, the surest first."""
        return self._cells().sort_values("p_value", kind="stable", ignore_index=True)

    def _cells(self) -> pd.DataFrame:
        raise NotImplementedError

    def judged(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The residuals of these flagged rows' cells, and which are wrong."""
        raise NotImplementedError

    def standing(self, rows: np.ndarray) -> np.ndarray:
        """How far each of their cells stands out."""
        return np.nan_to_num(np.abs(self.judged(rows)[0]))

    def imputed(self) -> pd.DataFrame:
        raise NotImplementedError

    def values(self, cells: pd.DataFrame) -> np.ndarray:
        """Of these lines of ``cells``, with words as the table has them."""
        values, rows = cells.value.to_numpy(object, copy=True), cells.row.to_numpy()
        for j in map(self.fitted.columns.index, self.fitted.levels):
            at = (cells.column == j).to_numpy()
            values[at] = self.X.iloc[rows[at], j].to_numpy()
        return values

    def listed_cells(self) -> pd.DataFrame:
        """As the user counts and names them."""
        cells, names = self.cells, np.array(self.fitted.columns)
        return cells.assign(row=cells.row + 1, column=names[cells.column], value=self.values(cells))

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"cells": plain(self.listed_cells().to_dict("records"))}
