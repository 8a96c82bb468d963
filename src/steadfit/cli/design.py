"""Which columns of a table are fitted, and the predictors and responses that they make."""

from argparse import Namespace
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from steadfit.cli import InputError
from steadfit.cli.column import DATES, IDS, MAX_LEVELS, NUMBERS, TEXT, Column
from steadfit.cli.saved import Fitted, formula_class
from steadfit.cli.table import Levels, Table
from steadfit.core.wording import listed

if TYPE_CHECKING:
    from steadfit.regression.formula import Formula


@dataclass(frozen=True)
class Design:
    X: pd.DataFrame
    Y: pd.DataFrame | None
    notes: list[str]
    """Of the cells that are missing, or of no use."""


@dataclass(frozen=True)
class Choice:
    sources: list[str]
    levels: Levels
    responses: list[str]
    formula: "Formula | None" = None


def to_fit(table: Table, args: Namespace) -> tuple[Choice, Design]:
    if getattr(args, "formula", None) is not None:
        return _by_formula(table, args.formula)
    responses = table.find_all(args.response) if args.command == "regress" else []
    for column in (column for column in responses if column.kind in (TEXT, DATES)):
        raise InputError(f"The response {column.name} holds {column.kind}, and not numbers.")
    excluded = table.find_all(args.exclude) if args.exclude else []
    if args.command == "screen":
        columns, levels = _choose_to_screen(table, args, excluded)
    else:
        columns, levels = _choose(table, args.columns, responses, excluded)
    choice = Choice([c.name for c in columns], levels, [c.name for c in responses])
    return choice, as_fitted(table, choice)


def as_fitted(table: Table, fitted: Choice | Fitted, with_responses: bool = True) -> Design:
    responses = fitted.responses * with_responses
    if fitted.formula is None and not responses and not any(fitted.levels.values()):
        X = table.raw_frame(fitted.sources, fitted.levels)
        return Design(X, None, _gaps(X))
    if fitted.formula is None:
        X = table.frame(fitted.sources, fitted.levels)
        Y = table.frame(responses, {}) if responses else None
        sources = {f"{name}={level}": name for name, own in fitted.levels.items() for level in own}
        return Design(X, Y, _gaps(X.rename(columns=sources), Y))
    raw = table.raw_frame(fitted.sources + responses, fitted.levels)
    X, Y = fitted.formula.predictors(raw), fitted.formula.responses(raw) if responses else None
    return Design(X.columns, Y and Y.columns, _gaps(raw) + X.notes + (Y.notes if Y else []))


def _by_formula(table: Table, text: str) -> tuple[Choice, Design]:
    usable = [c.name for c in table.columns if c.kind == NUMBERS or (c.kind == TEXT and c.levels())]
    formula = formula_class().parse(text, usable, same=lambda name: table.find(name).name)
    columns = {name: table.find(name) for name in formula.sources + formula.targets}
    for column in (column for column in columns.values() if column.kind == DATES):
        raise InputError(f"Column {column.name} holds {DATES}, and not numbers or groups.")
    levels = {name: c.spellings() for name, c in columns.items() if c.kind == TEXT}
    formula, X, Y = formula.learn(raw := table.raw_frame(list(columns), levels))
    return Choice(formula.sources, levels, formula.targets, formula), Design(X, Y, _gaps(raw))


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


def _choose_to_screen(
    table: Table, args: Namespace, excluded: list[Column]
) -> tuple[list[Column], Levels]:
    """Text is screened as it is, so no levels are fixed."""
    by = [table.find(args.by).name] if args.by else []
    named = table.find_all(args.columns) if args.columns else table.columns
    words = [c.name for c in named if c.kind == TEXT and c.name not in {e.name for e in excluded}]
    levels: Levels = {name: [] for name in words + by}
    numeric = _choose(table, args.columns, [], excluded + list(map(table.find, levels)))[0]
    chosen = {column.name for column in numeric} | set(levels)
    return [column for column in table.columns if column.name in chosen], levels


def _gaps(*frames: pd.DataFrame | None) -> list[str]:
    """A sentence on the columns with missing cells, if there are any."""
    counts = pd.concat([frame.isna().sum() for frame in frames if frame is not None])
    worst = counts[(counts > 0) & ~counts.index.duplicated()].sort_values(
        ascending=False, kind="stable"
    )
    named = listed([f"{name} ({count:,})" for name, count in worst.items()])
    return [f"Cells are missing in {named}."] * bool(named)
