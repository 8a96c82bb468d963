"""What the plots share: colours, labels, and drawing a few of many points."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FixedLocator

from steadfit.core.ordering import evenly

BLUE, ORANGE, GREY = "#0072B2", "#D55E00", "0.45"
MOST_POINTS, FARTHEST = 3000, 1e4
Mask = np.ndarray | None
Look = dict[str, Any]
KEPT_LOOK: Look = {"label": "not flagged", "color": BLUE, "s": 9, "alpha": 0.5, "linewidths": 0}
FLAGGED_LOOK: Look = {"label": "flagged", "color": ORANGE, "marker": "x", "s": 16, "lw": 0.9}


def labelled(ax: Axes | None, x: str = "", y: str = "") -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.gca()
    ax.set(xlabel=as_label(x), ylabel=as_label(y))
    return ax


def flags(model: Any, X: Any, flagged: Mask) -> np.ndarray:
    return model.predict(X) < 0 if flagged is None else flagged


def as_label(name: str, most: int = 40) -> str:
    """Short, and never read as mathematics."""
    name = " ".join("".join(filter(str.isprintable, word)) for word in name.split())
    return (name if len(name) <= most else f"{name[: most - 1]}…").replace("$", r"\$")


def scatter(ax: Axes, x: np.ndarray, y: np.ndarray, flagged: np.ndarray) -> None:
    present = np.isfinite(x) & np.isfinite(y)
    for rows, look in [(~flagged, KEPT_LOOK), (flagged, FLAGGED_LOOK)]:
        rows = np.flatnonzero(rows & present)
        rows = rows[np.argsort(y[rows])]
        shown = np.unique(np.r_[evenly(rows, MOST_POINTS), rows[:50], rows[-50:]])
        ax.scatter(x[shown], y[shown], **look)


def compress(ax: Axes, axis: str, values: np.ndarray) -> None:
    """Logarithmic beyond 10, if a few rows would otherwise flatten the rest."""
    if np.nanmax(np.abs(values), initial=0) > 40:
        getattr(ax, f"set_{axis}scale")("symlog", linthresh=10, linscale=2)
        ticks = np.outer([-1, 1], [0, 3, 6, 10, 30, 100, 1000, FARTHEST]).ravel()[1:]
        getattr(ax, f"{axis}axis").set(
            major_locator=FixedLocator(sorted(ticks)), major_formatter="{x:g}"
        )


def qq(ax: Axes, values: np.ndarray, flagged: np.ndarray, quantile: Any, bulk: float = 1) -> Axes:
    order = np.argsort(values)[: np.isfinite(values).sum()]
    levels = (np.arange(len(order)) + 0.5) / len(order)
    # Quantiles at a few levels are enough to interpolate a million.
    knots = np.unique(np.r_[evenly(levels, 2000), levels[:200], levels[-200:]])
    expected = np.interp(levels, knots, quantile(knots))
    scatter(ax, expected, values[order], flagged[order])
    inside = knots[knots < bulk]
    ax.plot(quantile(inside), quantile(inside / bulk), color=GREY, linewidth=0.8)
    compress(ax, "y", values)
    return ax
