"""report.html: one page that needs no other file."""

import base64
import io
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from itertools import combinations
from pathlib import Path
from typing import Any

import jinja2
import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from steadfit import __version__, plots
from steadfit.cli import findings, listings
from steadfit.cli.analysis import Analysis
from steadfit.cli.progress import progress

RC: dict[Any, Any] = {"font.size": 9, "axes.spines.top": False, "axes.spines.right": False}
Plot = Callable[..., Any]


@dataclass(frozen=True)
class Picture:
    title: str
    caption: str
    plots: list[Plot]
    """Each takes ``ax``."""

    def data(self) -> str:
        across = min(len(self.plots), 3)
        down, width = -(-len(self.plots) // across), 4.6 if across < 3 else 3.1
        figure = Figure(
            (width * across * (1.4 if across == 1 else 1), 0.8 * width * down), layout="constrained"
        )
        for place, plot in enumerate(self.plots, 1):
            plot(ax=figure.add_subplot(down, across, place))
        figure.savefig(buffer := io.BytesIO(), format="png", dpi=140)
        return base64.b64encode(buffer.getvalue()).decode()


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
        "Left: rows far above the diagonal hide from the classical estimate, which they distort. "
        "Right: the rows of a Gaussian bulk follow the line.",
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
        "Each is over the noise's sd in its own row. Left: they should form a level band; a bend "
        "calls for a transform or a spline. Right: with Gaussian noise they follow the line; a "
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


def _model_check(analysis: Analysis) -> str:
    if analysis.remarks or analysis.Y is not None or analysis.weights is None:
        return " ".join(analysis.remarks)
    return "The bulk looks Gaussian in every column, as the p-values assume."


def report(analysis: Analysis) -> str:
    pictures = list((_of_covariance if analysis.Y is None else _of_regression)(analysis))
    with mpl.rc_context(RC), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the tables show such names in full
        drawn = (
            []
            if analysis.unscored.all()
            else [(p, p.data()) for p in progress(pictures, "Drawing")]
        )
    template = (files("steadfit.cli") / "report.html.jinja").read_text(encoding="utf-8")
    return jinja2.Template(template, autoescape=True, undefined=jinja2.StrictUndefined).render(
        title="standard input" if analysis.source == "-" else Path(analysis.source).name,
        is_new=analysis.weights is None,
        verdict=findings.verdict(analysis),
        reading=findings.reading(analysis) + analysis.warnings,
        outliers=listings.outliers(analysis, 50),
        estimates=listings.estimates(analysis, 200),
        check=_model_check(analysis),
        pictures=drawn,
        version=__version__,
    )
