"""One look for every figure. Lines differ in marker and dash too, so none relies on its colour."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from steadfit.files import atomic
from steadfit.publish.results import ORACLE, Results

WIDTH = 6.7  # inches: the paper's text
MARKERS = "os^Dv<>PX*"
DASHES = [
    "-",
    (0, (4, 1.5)),
    (0, (5, 1.2, 1, 1.2)),
    (0, (1, 1)),
    (0, (8, 2)),
    (0, (3, 1, 1, 1, 1, 1)),
]
# Okabe and Ito's palette, with a wine in place of its yellow, which is faint on white.
PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#56B4E9", "#E69F00", "#882255", "#000000"]
PLAIN = {"color": "black", "linewidth": 0.7, "linestyle": "-", "marker": ""}
RC: dict[Any, Any] = {
    "font.size": 7.5,
    "axes.titlesize": 8,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1.1,
    "lines.markersize": 3.5,
    "legend.fontsize": 7,
    "legend.frameon": False,
    "legend.handlelength": 3,
    "legend.labelspacing": 0.25,
    "pdf.fonttype": 42,
    "savefig.dpi": 200,
    "text.parse_math": False,
}


def figure(height: float) -> Figure:
    return Figure((WIDTH, height), layout="constrained")


def line(place: int, colour: str | None = None) -> dict[str, Any]:
    """The look of the line at this place in a plot."""
    return {
        "color": colour or PALETTE[place % len(PALETTE)],
        "marker": MARKERS[place % len(MARKERS)],
        "linestyle": DASHES[place % len(DASHES)],
    }


def families(results: Results, methods: Iterable[str]) -> dict[str, dict[str, dict[str, Any]]]:
    """Each family's methods, with their looks. The oracle joins each; a few methods are one."""
    methods = list(methods)
    oracles = [method for method in methods if method.startswith(ORACLE)]
    looks: dict[str, dict[str, dict[str, Any]]] = {}
    for method in [method for method in methods if method not in oracles] or oracles:
        about = results.methods[method]
        family = looks.setdefault(about["family"] if len(methods) > len(DASHES) else "", {})
        family[method] = line(len(family), about["colour"]) | {"label": about["label"]}
    shared = {method: PLAIN | {"label": results.label(method)} for method in oracles}
    return {name: family | shared for name, family in looks.items()}


def plot_errors(axes: Axes, x: Iterable[float], rows: pd.DataFrame, look: dict[str, Any]) -> Any:
    """Mean errors, with bars of two standard errors."""
    rows = rows.assign(x=list(x)).sort_values("x")
    # A bar that ends near zero would stretch a logarithmic axis without limit.
    below = (2 * rows.se).mask(rows["mean"] > 0, (2 * rows.se).clip(upper=0.8 * rows["mean"]))
    return axes.errorbar(rows.x, rows["mean"], [below, 2 * rows.se], elinewidth=0.6, **look)


def log_scale(axes: Axes) -> None:
    """A logarithmic y axis with plain numbers."""
    axes.set_yscale("log")
    plain_ticks(axes.yaxis, *axes.get_ylim())


def plain_ticks(axis: Axis, low: float, high: float) -> None:
    """For a logarithmic axis with this range."""
    steps = (1,) if high > 300 * low else (1, 2, 5) if high > 4 * low else (1, 1.5, 2, 3, 4, 5, 7)
    axis.set_major_locator(LogLocator(subs=steps) if high > 2 * low else MaxNLocator(5))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())


def mark_values(axes: Axes, values: Iterable[float], log: bool) -> None:
    """Ticks on the x axis at the values that were run."""
    ticks = sorted(set(values))
    axes.set_xscale("log" if log else "linear")
    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.set_xticks([], minor=True)


def legend_below(axes: Axes, points: float = 28, **options: Any) -> None:
    below = mpl.transforms.offset_copy(
        axes.transAxes, axes.get_figure(True), y=-points, units="points"
    )
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=below, **options)


def render(draw: Callable[[Results, dict[str, Any]], Figure]) -> None:
    """Run a figure's script, whose argument is RUN/figures/NAME.pdf; write that and the PNG."""
    out = Path(sys.argv[1])
    results = Results(out.parents[1])
    with mpl.rc_context(RC):
        drawn = draw(results, results.design["figures"][out.stem])
        for suffix, metadata in {".pdf": {"CreationDate": None}, ".png": {}}.items():
            with atomic(out.with_suffix(suffix)) as scratch:
                drawn.savefig(scratch, metadata=metadata)
