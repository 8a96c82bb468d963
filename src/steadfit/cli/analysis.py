"""The commands' work: fit or load, and judge every row."""

from argparse import Namespace
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from steadfit import covariance
from steadfit.cli import InputError, design, saved
from steadfit.cli.design import Design
from steadfit.cli.saved import Fitted
from steadfit.cli.table import Table
from steadfit.core.flags import adjusted
from steadfit.core.inputs import missing_rows_notes
from steadfit.regression import fitting, graph

OPTIONS = ("alpha", "fdr", "columns", "exclude", "response", "sparsity", "rank", "seed")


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


@dataclass(frozen=True)
class Analysis(Rows):
    p_values: np.ndarray
    weights: np.ndarray | None
    """None for new rows."""
    warnings: list[str]
    remarks: list[str] = field(default_factory=list)
    wrong_cells: np.ndarray | None = None
    """Those that a covariance gave up, in the rows that it kept."""

    @cached_property
    def flagged(self) -> np.ndarray:
        options = self.fitted.options
        return adjusted(self.p_values, "fdr" if options["fdr"] else "row") < options["alpha"]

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


def fit(args: Namespace) -> Analysis:
    table = Table.read(args.file, args)
    choice, data = design.to_fit(table, args)
    options = {name: getattr(args, name) for name in OPTIONS if hasattr(args, name)}
    unfitted = Fitted(args.command, options, model=None, **vars(choice))
    try:
        return (_regress if choice.responses else _fit_bulk)(Rows(args.file, table, unfitted, data))
    except ValueError as error:  # too few rows is often the doing of one column
        raise InputError(" ".join([str(error), *data.notes])) from None


def _analysis(rows: Rows, fitted: Fitted, *results: Any) -> Analysis:
    return Analysis(rows.source, rows.table, fitted, rows.design, *results)


def _regress(rows: Rows) -> Analysis:
    assert rows.Y is not None
    options, formula = rows.fitted.options, rows.fitted.formula
    result = fitting.fit(
        rows.X.to_numpy(),
        rows.Y.to_numpy(),
        list(rows.X),
        list(rows.Y),
        intercept=formula is None or formula.has_intercept,
        sparsity=options["sparsity"],
        rank=options["rank"],
        random_state=options["seed"],
    )
    fitted = replace(rows.fitted, model=result.equation, depth=result.depth)
    return _analysis(rows, fitted, result.p_values, result.weights, result.warnings, result.remarks)


def _fit_bulk(rows: Rows) -> Analysis:
    options, is_graph = rows.fitted.options, rows.fitted.command == "graph"
    most = graph.most_neighbours(options["sparsity"], rows.X.shape[1]) if is_graph else 0
    result = covariance.fit(rows.X.to_numpy(), list(rows.X))
    precision = graph.sparse_precision(result.bulk, result.rows, most) if is_graph else None
    fitted = replace(rows.fitted, model=result.bulk, precision=precision)
    return _analysis(
        rows,
        fitted,
        result.p_values,
        result.weights,
        result.warnings,
        result.remarks,
        result.wrong_cells,
    )


def score(args: Namespace) -> Analysis:
    fitted, table = saved.load(Path(args.estimate)), Table.read(args.file, args)
    changes = {"alpha": args.alpha, "fdr": args.fdr}
    fitted = replace(
        fitted, options=fitted.options | {k: v for k, v in changes.items() if v is not None}
    )
    rows = Rows(args.file, table, fitted, design.as_fitted(table, fitted))
    if rows.Y is None:
        p_values = fitted.model.scorer.p_values(rows.X.to_numpy())
    else:
        p_values = fitted.model.p_values(rows.X.to_numpy(), rows.Y.to_numpy())
    return _analysis(rows, fitted, p_values, None, missing_rows_notes(~np.isnan(p_values)))
