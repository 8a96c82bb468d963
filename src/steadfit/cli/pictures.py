"""The report's pictures."""

import base64
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from steadfit import plots
from steadfit.cli.analysis import Analysis, Cellwise
from steadfit.cli.screening import Projected, Screened
from steadfit.core.ordering import evenly
from steadfit.plots import _screening as drawn

Plot = Callable[..., Any]


@dataclass(frozen=True)
class Picture:
    title: str
    caption: str
    plots: list[Plot]
    """Each takes ``ax``."""
    size: tuple[float, float] | None = None
    """In inches, for a picture with text in it that a narrow screen must not shrink."""

    def panels(self) -> Iterator[str]:
        """Each is an image of its own, so that a narrow screen can stack them."""
        for plot in self.plots:
            size = self.size or (6.4 if len(self.plots) == 1 else 4.5, 3.7)
            plot(ax=(figure := Figure(size, layout="constrained")).add_subplot())
            figure.savefig(buffer := io.BytesIO(), format="png", dpi=140)
            yield base64.b64encode(buffer.getvalue()).decode()


def _telling_pairs(analysis: Analysis) -> list[tuple[int, int]]:
    """Among the four columns in which the flagged rows stand out most."""
    model = analysis.fitted.model
    spread = np.sqrt(model.covariance.diagonal())
    judged = np.flatnonzero(model.precision.diagonal())
    away = np.abs(analysis.X.to_numpy()[analysis.worst(1000)] - model.location)[:, judged]
    standing = np.nansum(np.minimum(away, 10 * spread[judged]), axis=0) / spread[judged]
    return list(combinations(sorted(judged[np.argsort(-standing, kind="stable")[:4]]), 2))


def _of_covariance(analysis: Analysis) -> Iterator[Picture]:
    model, X, flagged = analysis.fitted.model, analysis.X, analysis.flagged
    if analysis.fitted.precision is not None:
        yield Picture(
            "The graph",
            "A line joins two columns that depend on each other when all others are held fixed. "
            "Thicker is stronger, and dashed is negative.",
            [partial(plots.graph, analysis.fitted.precision, analysis.fitted.columns)],
        )
    yield Picture(
        "Distances",
        "First: rows far above the diagonal hide from the classical estimate, which they distort. "
        "Second: the rows of a Gaussian bulk follow the line.",
        [
            partial(plot, model, X, flagged=flagged)
            for plot in (plots.distances, plots.chi_square_qq)
        ],
    )
    if pairs := _telling_pairs(analysis):
        yield Picture(
            "Pairs of columns",
            "Each ellipse should hold 97.5% of the rows. Very far ones are drawn at 15 sd.",
            [partial(plots.pair, model, X, *pair, flagged=flagged) for pair in pairs],
        )
    if count := min(len(model.directions), 6):
        yield Picture(
            "Where the outliers lie",
            "All rows along each direction in which outliers gather, with the bulk's normal curve.",
            [partial(plots.direction, model, X, index) for index in range(count)],
        )


def _of_regression(analysis: Analysis) -> Iterator[Picture]:
    equation, X, Y = analysis.fitted.model, analysis.X, np.asarray(analysis.Y)
    yield Picture(
        "Residuals",
        "Each is over the noise's sd in its own row. First: they should form a level band; a bend "
        "calls for a transform or a spline. Second: with Gaussian noise they follow the line; a "
        "curve along much of it makes the p-values rough.",
        [
            partial(plot, equation, X, Y, flagged=analysis.flagged)
            for plot in (plots.residuals, plots.residual_qq)
        ],
    )
    yield Picture(
        "Outlier map",
        "Rows to the right have unusual predictors, which harms only if they are also far from "
        "the fit.",
        [partial(plots.outlier_map, equation, X, Y, flagged=analysis.flagged)],
    )
    if equation.coef[1:].any():
        yield Picture(
            "Coefficients",
            "The change in the response for one typical deviation of each predictor (for a dummy, "
            "from 0 to 1)" + (", with 95% intervals." if equation.errors else "."),
            [
                partial(plots.coefficients, equation, X, *kth)
                for kth in enumerate(equation.responses[:6])
            ],
        )


def _cell_map(analysis: Cellwise) -> Iterator[Picture]:
    if not len(rows := analysis.worst(drawn.MAP_ROWS)):
        return
    labels = [
        f"{row + 1}: {label}".removesuffix(": ")
        for row, label in zip(rows, analysis.labels(rows), strict=True)
    ]
    table = analysis.X.iloc[rows].set_axis(labels)
    across = min(table.shape[1], drawn.MAP_COLUMNS)
    yield Picture(
        "Cell map",
        "The most outlying rows. A coloured cell is far from what the rest of its row points to; a "
        "row without one is odd as a whole.",
        [partial(drawn.draw_cells, table, *analysis.judged(rows))],
        (max(2.2 + 0.62 * across, 6), 1.3 + 0.2 * len(rows)),
    )


def _partners(analysis: Screened) -> Iterator[list[int]]:
    """The columns with the most wrong cells, each with the one that goes with it most closely."""
    numeric = analysis.screen.numeric
    wrong = np.bincount(analysis.cells.column, minlength=analysis.X.shape[1])[numeric]
    rows = evenly(np.arange(len(analysis.X)), 2000)
    ranks = analysis.X.iloc[rows, numeric].rank(pct=True).fillna(0.5).to_numpy() - 0.5
    for j in np.argsort(-wrong, kind="stable")[: min(int((wrong > 0).sum()), 4)]:
        closeness = np.abs(ranks[:, j] @ ranks)
        odd = analysis.cells.row[analysis.cells.column == numeric[j]][:100]
        closeness *= analysis.X.iloc[odd, numeric].notna().mean().to_numpy()
        closeness[j] = -1
        yield [numeric[closeness.argmax()], numeric[j]]


def _of_screen(analysis: Screened) -> Iterator[Picture]:
    X, numeric = analysis.X, analysis.screen.numeric
    members = analysis.measures.group.to_numpy() - 1
    descriptions = [group.description for group in analysis.screen.groups]
    yield from _cell_map(analysis)

    def pair(columns: Any, flagged: np.ndarray) -> Plot:
        both = X.iloc[:, columns]
        if len(numeric) == 1:
            both = pd.concat([pd.Series(X.index + 1, name="Row"), both.iloc[:, 0]], axis=1)
        return partial(drawn.draw_groups, both, members, flagged, descriptions)

    def wrong_in(columns: list[int]) -> np.ndarray:
        return np.isin(np.arange(len(X)), analysis.cells.row[analysis.cells.column.isin(columns)])

    if len(analysis.screen.groups) > 1:
        yield Picture(
            "The groups",
            "In the two columns that part them best. A row may be flagged for another column.",
            [pair(numeric[drawn.parting_columns(X.iloc[:, numeric], members)], analysis.flagged)],
        )
    if pairs := list(_partners(analysis)):
        yield Picture(
            "Where the flagged cells lie",
            "Upward, a column with flagged cells; across, the one that goes with it most closely. "
            "Very far cells are drawn at the edge.",
            [pair(columns, wrong_in(columns)) for columns in pairs],
        )


def _of_pca(analysis: Projected) -> Iterator[Picture]:
    model, found, flagged = analysis.fitted.model, analysis.projection, analysis.flagged
    rows = range(1, len(flagged) + 1)
    yield Picture(
        "Outlier map",
        "Rows to the right lie far along the components, and rows at the top lie far from them. "
        "Those beyond a line are flagged.",
        [partial(drawn.draw_distances, model, found, flagged, analysis.level, rows)],
    )
    yield Picture(
        "Scree and scores",
        "First: the components that are kept should stand out from the rest. Second: the scores, "
        "from each row's trusted cells. Very far ones are drawn at 15 sd.",
        [partial(plots.scree, model), partial(drawn.draw_scores, model, found.scores, flagged)],
    )
    yield from _cell_map(analysis)


def pictures(analysis: Analysis) -> Iterator[Picture]:
    if isinstance(analysis, Screened):
        return _of_screen(analysis)
    if isinstance(analysis, Projected):
        return _of_pca(analysis)
    return (_of_covariance if analysis.Y is None else _of_regression)(analysis)
