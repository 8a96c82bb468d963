"""The commands' work: fit or load, and judge every row."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import numpy as np

from steadfit import covariance
from steadfit.cli import InputError, design
from steadfit.cli.analysis import Analysis, Rows, read
from steadfit.cli.folder import CELLWISE
from steadfit.cli.saved import Fitted
from steadfit.core.inputs import missing_rows_notes
from steadfit.regression import fitting, graph

OPTIONS = ["alpha", "fdr", "columns", "exclude", "response", "sparsity", "rank", "seed"]
OPTIONS += ["by", "components", "scale"]


def fit(args: Namespace) -> Analysis:
    is_named = getattr(args, "formula", None) is not None
    table = read(args, check=lambda first: is_named or design.chosen(first, args))
    choice, data = design.to_fit(table, args)
    options = {name: getattr(args, name) for name in OPTIONS if hasattr(args, name)}
    reading = table.reading(n for n in choice.sources + choice.responses if n not in choice.levels)
    unfitted = Fitted(args.command, options, model=None, reading=reading, **vars(choice))
    work = _regress if choice.responses else _cellwise if args.command in CELLWISE else _fit_bulk
    try:
        return work(Rows(args.file, table, unfitted, data))
    except ValueError as error:  # too few rows is often the doing of one column
        raise InputError(" ".join([str(error), *data.notes])) from None


def _cellwise(rows: Rows) -> Analysis:
    from steadfit.cli import screening  # the other commands are spared its import

    if rows.fitted.model is not None:
        return screening.score(rows)
    return (screening.fit_pca if rows.fitted.command == "pca" else screening.fit_screen)(rows)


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
    about = rows.about(model=result.equation, depth=result.depth)
    return Analysis(*about, result.p_values, result.weights, result.warnings, result.remarks)


def _fit_bulk(rows: Rows) -> Analysis:
    options, is_graph = rows.fitted.options, rows.fitted.command == "graph"
    most = graph.most_neighbours(options["sparsity"], rows.X.shape[1]) if is_graph else 0
    if len(rows.X) < rows.X.shape[1] + 2:
        raise InputError(
            f"Too few rows: there must be more rows than columns ({rows.X.shape[1]:,}), and one to "
            f"spare; the table has {len(rows.X):,}. "
            "steadfit screen and steadfit pca take wide tables."
        )
    result = covariance.fit(rows.X.to_numpy(), list(rows.X))
    precision = graph.sparse_precision(result.bulk, result.rows, most) if is_graph else None
    about = rows.about(model=result.bulk, precision=precision)
    return Analysis(
        *about, result.p_values, result.weights, result.warnings, result.remarks, result.wrong_cells
    )


def score(args: Namespace) -> Analysis:
    from steadfit.cli.loading import load

    fitted = load(Path(args.estimate))
    table = read(args, fitted.reading)
    changes = {"alpha": args.alpha, "fdr": args.fdr}
    fitted = replace(
        fitted, options=fitted.options | {k: v for k, v in changes.items() if v is not None}
    )
    rows = Rows(args.file, table, fitted, design.as_fitted(table, fitted))
    if fitted.command in CELLWISE:
        return _cellwise(rows)
    if rows.Y is None:
        p_values = fitted.model.scorer.p_values(rows.X.to_numpy())
    else:
        p_values = fitted.model.p_values(rows.X.to_numpy(), rows.Y.to_numpy())
    notes = missing_rows_notes(~np.isnan(p_values))
    return Analysis(*rows.about(), p_values, None, notes, is_new=True)
