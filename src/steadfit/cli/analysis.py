"""The commands' work: choose the columns, fit or load, and judge every row."""

from argparse import Namespace
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from steadfit.cli import InputError, saved
from steadfit.cli.column import DATES, IDS, MAX_LEVELS, NUMBERS, TEXT, Column
from steadfit.cli.saved import Fitted
from steadfit.cli.table import Levels, Table
from steadfit.core.inputs import missing_rows_notes
from steadfit.core.wording import listed
from steadfit.covariance.model import CovarianceModel, adjusted
from steadfit.depth.graph import GraphModel
from steadfit.depth.linear import LinearModel

OPTIONS = ("alpha", "fdr", "columns", "exclude", "response", "sparsity", "rank", "seed")


@dataclass(frozen=True)
class Analysis:
    source: str
    table: Table
    fitted: Fitted
    X: pd.DataFrame
    Y: pd.DataFrame | None
    p_values: np.ndarray
    weights: np.ndarray | None
    """None for new rows."""
    warnings: list[str]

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
            return pd.DataFrame({"distance": np.sqrt(self.fitted.model.mahalanobis(self.X))})
        residuals = self.Y - self.fitted.model.predict(self.X).reshape(self.Y.shape)
        return (
            residuals.add_prefix("residual_")
            if self.Y.shape[1] > 1
            else residuals.set_axis(["residual"], axis=1)
        )

    def worst(self, count: int) -> np.ndarray:
        rows = np.flatnonzero(self.flagged)
        size = self.measures.iloc[rows].abs().max(axis=1)
        return rows[np.lexsort([-size, self.p_values[rows]])[:count]]


def _choose(
    table: Table, names: str | None, responses: list[Column], excluded: list[Column]
) -> tuple[list[Column], Levels]:
    """Those that are named, or else all that are measurements; in a regression, groups too."""
    taken = {column.name for column in responses + excluded}
    columns = [
        c for c in (table.find_all(names) if names else table.columns) if c.name not in taken
    ]
    levels = {
        c.name: found for c in columns if responses and c.kind == TEXT and (found := c.levels())
    }
    if names:
        for column in (c for c in columns if c.kind in (TEXT, DATES) and c.name not in levels):
            groups = f", or 2 to {MAX_LEVELS} groups" * bool(responses)
            raise InputError(f"Column {column.name} holds {column.kind}, and not numbers{groups}.")
    else:
        columns = [c for c in columns if c.kind == NUMBERS or c.name in levels]
    if not columns:
        kinds = ", ".join(f"{c.name} ({c.kind})" for c in table.columns[:20])
        besides = " besides the response" * bool(responses)
        hint = " --columns fits row numbers or codes too." * any(
            c.kind == IDS for c in table.columns
        )
        raise InputError(
            f"There is no column of numbers to fit{besides}, in {table.description}. "
            f"Found: {kinds}.{hint}"
        )
    return columns, levels


def gaps(*frames: pd.DataFrame | None) -> list[str]:
    """A sentence on the columns with missing cells, if there are any."""
    counts = pd.concat([frame.isna().sum() for frame in frames if frame is not None])
    worst = counts[counts > 0].sort_values(ascending=False, kind="stable")
    named = listed([f"{name} ({count:,})" for name, count in worst.items()])
    return [f"Cells are missing in {named}."] * bool(named)


def _fitted(estimator: Any, X: pd.DataFrame, Y: pd.DataFrame | None = None) -> Any:
    try:
        return estimator.fit(X, None if Y is None else Y.squeeze(axis=1))
    except ValueError as error:  # too few rows is often the doing of one column
        raise InputError(" ".join([str(error), *gaps(X, Y)])) from None


def fit(args: Namespace) -> Analysis:
    table = Table.read(args.file, args)
    options = {name: getattr(args, name) for name in OPTIONS if hasattr(args, name)}
    responses = table.find_all(args.response) if args.command == "regress" else []
    for column in (column for column in responses if column.kind in (TEXT, DATES)):
        raise InputError(f"The response {column.name} holds {column.kind}, and not numbers.")
    columns, levels = _choose(
        table, args.columns, responses, table.find_all(args.exclude) if args.exclude else []
    )
    X, Y, precision = table.frame(columns, levels), None, None
    if responses:
        Y = table.frame(responses)
        regression = LinearModel(args.sparsity, args.rank, random_state=args.seed, alpha=args.alpha)
        model = _fitted(regression, X, Y)
        p_values = model.p_values_
    else:
        if args.command == "graph":
            graph = _fitted(GraphModel(args.sparsity, random_state=args.seed), X)
            model, precision = graph.bulk_, graph.precision_
            model.alpha = args.alpha
        else:
            model = _fitted(CovarianceModel(args.alpha, args.seed), X)
        p_values = model.p_values(X)
    names = [[column.name for column in chosen] for chosen in (columns, responses)]
    fitted = Fitted(args.command, options, names[0], levels, names[1], model, precision)
    return Analysis(args.file, table, fitted, X, Y, p_values, model.weights_, model.notes_)


def score(args: Namespace) -> Analysis:
    fitted, table = saved.load(Path(args.estimate)), Table.read(args.file, args)
    changes = {"alpha": args.alpha, "fdr": args.fdr}
    fitted = replace(
        fitted, options=fitted.options | {k: v for k, v in changes.items() if v is not None}
    )
    X, Y = (
        table.frame([table.find(name) for name in names], fitted.levels, names) if names else None
        for names in (fitted.sources, fitted.responses)
    )
    p_values = fitted.model.p_values(X, new=True) if Y is None else fitted.model.p_values(X, Y)
    return Analysis(
        args.file, table, fitted, X, Y, p_values, None, missing_rows_notes(~np.isnan(p_values))
    )
