"""The tables of text for `steadfit screen` and `steadfit pca`."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from steadfit.cli.analysis import Cellwise
from steadfit.cli.listing import Listing, number
from steadfit.cli.screening import Projected, Screened
from steadfit.screening import notes

CELLS_A_ROW = 3


def _shown(value: Any, is_typed: bool = False) -> str:
    if isinstance(value, str):
        return value
    return f"{value:.10g}" if is_typed else number(value)


def _as_a_whole(analysis: Cellwise, row: int, standing: np.ndarray) -> str:
    if isinstance(analysis, Projected):
        limit = analysis.fitted.model.cutoffs(analysis.level)[0]
        is_far = analysis.projection.score_distances[row] > limit
        return "far along the components" if is_far else "far from the components"
    most = [j for j in np.argsort(-standing)[:CELLS_A_ROW] if standing[j] >= 0.7 * standing.max()]
    cells = (f"{analysis.fitted.columns[j]} = {_shown(analysis.X.iat[row, j], True)}" for j in most)
    return f"odd as a whole, most in {', '.join(cells)}"


def to_check(analysis: Cellwise, most: int) -> Listing:
    """The most outlying rows, each with its surest wrong cells."""
    rows, names = analysis.worst(most), analysis.fitted.columns
    cells = analysis.cells[analysis.cells.row.isin(rows)]
    cells, labels = cells.assign(value=analysis.values(cells)), analysis.labels(rows)
    lines = []
    for row, label, standing in zip(rows, labels, analysis.standing(rows), strict=True):
        own, p_value = cells[cells.row == row], f"{analysis.p_values[row]:.2g}"
        found = [
            [names[c.column], _shown(c.value, True), _shown(c.expected), getattr(c, "slip", "")]
            for c in own[:CELLS_A_ROW].itertuples()
        ] or [["", "", "", _as_a_whole(analysis, row, standing)]]
        if len(own) > CELLS_A_ROW:
            found = [[*found[0][:3], f"one of {len(own):,} flagged cells in this row"]]
        for k, (*cell, why) in enumerate(found):
            *first, last = (
                text * (k == 0) for text in [str(row + 1), *[label] * any(labels), p_value]
            )
            lines.append([*first, *cell, last, why])
    why = "likely slip" if isinstance(analysis, Screened) else "why"
    headings = ["row", *["id"] * any(labels), "column", "value", "expected", "p-value", why]
    text = (1, 1 + any(labels), len(headings) - 1)
    hidden = int(analysis.flagged.sum()) - len(rows)
    return Listing("What to check first", headings, lines, text, hidden)


def _of_screen(analysis: Screened, most: int) -> Iterator[Listing]:
    screen, members = analysis.screen, analysis.measures.group.to_numpy() - 1
    if len(screen.groups) > 1:
        sizes, odd = (
            np.bincount(members[rows], minlength=len(screen.groups))
            for rows in (~analysis.unscored, analysis.flagged)
        )
        rows = [
            [str(k + 1), f"{sizes[k]:,}", f"{odd[k]:,}", group.description]
            for k, group in enumerate(screen.groups[:most])
        ]
        headings, hidden = (
            ["group", "rows", "flagged", "what sets it apart"],
            len(sizes) - len(rows),
        )
        yield Listing("Groups, each judged on its own terms", headings, rows, (3,), hidden)
    wrong = np.bincount(analysis.cells.column, minlength=len(screen.names))
    order = np.argsort(-wrong, kind="stable")[: np.count_nonzero(wrong)]
    ways = list(notes.transforms(screen).values())
    rows = [[screen.names[j], f"{wrong[j]:,}", ways[j]] for j in order[: most // 2]]
    headings = ["column", "cells", "predicted as"]
    yield Listing("Columns with flagged cells", headings, rows, (0, 2), len(order) - len(rows))


def _of_pca(analysis: Projected, most: int) -> Iterator[Listing]:
    model = analysis.fitted.model
    rows = [
        [
            f"pc{k + 1}",
            number(np.sqrt(model.variances[k])),
            f"{model.shares[k]:.1%}",
            f"{model.shares[: k + 1].sum():.1%}",
            ", ".join(f"{model.names[j]} {axis[j]:+.2f}" for j in np.argsort(-np.abs(axis))[:4]),
        ]
        for k, axis in enumerate(model.subspace.axes[:most])
    ]
    headings = ["component", "sd", "variance", "so far", "largest loadings"]
    if not analysis.is_new:
        yield Listing("Components", headings, rows, (0, 4), len(model.shares) - len(rows))


def estimates(analysis: Cellwise, most: int) -> Iterator[Listing]:
    if isinstance(analysis, Screened):
        yield from _of_screen(analysis, most)
    elif isinstance(analysis, Projected):
        yield from _of_pca(analysis, most)
