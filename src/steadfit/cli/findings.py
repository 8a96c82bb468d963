"""The sentences that the summary and the report both say."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from steadfit.cli.analysis import Analysis, Cellwise, Rows
from steadfit.core.wording import counted, listed
from steadfit.regression.tuning import CUT_WEIGHT
from steadfit.tables.column import IDS, MAX_LEVELS, NUMBERS, NUMERIC_DATES, TEXT


def reading(analysis: Rows) -> list[str]:
    """What was read, what was left out, and why."""
    table, fitted = analysis.table, analysis.fitted
    source = "standard input" if analysis.source == "-" else Path(analysis.source).name
    size = f"{counted(len(table), 'row')} and {counted(len(table.columns), 'column')}"
    wanted = fitted.sources + fitted.responses * (analysis.Y is not None)
    used = {table.find(name).name for name in wanted}
    others = defaultdict(list)
    for column in (column for column in table.columns if column.name not in used):
        others["not asked for" if column.kind == NUMBERS else column.kind].append(column.name)
    chose = isinstance(analysis, Analysis) and not analysis.is_new and not fitted.formula
    tried_text = chose and bool(fitted.responses) and not fitted.options["columns"]
    return [
        f"Read {size} from {source} ({table.description}).",
        *table.notes,
        *analysis.design.notes,
        *(
            f"Kept but not used ({why}): {listed(names)}."
            + " Name it in --columns to fit it." * (why in (IDS, NUMERIC_DATES) and chose)
            + f" A predictor may have 2 to {MAX_LEVELS} levels." * (why == TEXT and tried_text)
            for why, names in others.items()
        ),
        *(
            f"Column {name} enters as dummies, against {levels[0]}."
            for name, levels in (fitted.formula or fitted).levels.items()
            if levels
        ),
    ]


def verdict(analysis: Analysis) -> list[str]:
    options, count = analysis.fitted.options, int(analysis.flagged.sum())
    scored, alpha = int((~analysis.unscored).sum()), options["alpha"]
    lines = [f"Flagged {count:,} of {counted(scored, 'row')} at "]
    if options["fdr"]:
        lines[0] += f"a false discovery rate of {alpha:g}."
    else:
        lines[0] += (
            f"alpha = {alpha:g}. Chance alone would flag about {alpha * scored:,.0f}; "
            "--fdr limits the share of false flags."
        )
    if isinstance(analysis, Cellwise) and len(named := analysis.cells):
        rows = counted(named.row.nunique(), "row")
        lines.append(f"It points to {counted(len(named), 'cell')} in {rows}.")
    if analysis.weights is not None:
        least = 0.5 if analysis.Y is None else CUT_WEIGHT
        rejected = (analysis.weights < least) & ~analysis.unscored
        lines.append(
            f"The estimate leaves out {counted(int(rejected.sum()), 'row')} "
            f"({rejected.sum() / scored:.1%})."
        )
        if quiet := int((rejected & ~analysis.flagged).sum()):
            lines[-1] += f" Of those, too near to be flagged: {quiet:,}."
        if analysis.wrong_cells is not None and (cells := int(analysis.wrong_cells.sum())):
            rows = counted(int(analysis.wrong_cells.any(axis=1).sum()), "row")
            lines.append(
                f"It gives up {counted(cells, 'wrong cell')} in {rows}, and keeps the rest."
            )
            rejected = rejected | analysis.wrong_cells.any(axis=1)
        lines += _groups(analysis, rejected)
    return lines


def _groups(analysis: Analysis, rejected: np.ndarray) -> Iterator[str]:
    """Where most of a group is left out, it is likelier another population than a run of errors."""
    for column in analysis.table.columns:
        if column.kind == TEXT and (levels := column.levels()):
            for level, rows in column.members(levels).items():
                members = rows & ~analysis.unscored
                if (out := int(rejected[members].sum())) >= max(5, 0.8 * members.sum()):
                    yield (
                        f"It sets aside {out:,} of the {members.sum():,} rows with {column.name} = "
                        f"{level}. If that is a group of its own, analyse it apart."
                    )
