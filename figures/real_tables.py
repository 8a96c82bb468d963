"""Each method on the real tables: a point for each table and kind of planted error."""

from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from steadfit.publish import style
from steadfit.publish.results import SCENARIO, Results

PLOTS = [
    ("real_fits", "prediction", "Regression, as it is"),
    ("real_errors", "prediction", "With planted errors"),
    ("real_errors", "missed", "Flags in regression"),
    ("real_screening", "missed", "Screening"),
]
AXES = {
    "prediction": "Held-out error, over the best method's",
    "missed": "Share of wrong rows missed",
}


def draw(results: Results, shows: dict[str, Any]) -> Figure:
    figure = style.figure(3.6)
    for axes, (name, norm, title) in zip(figure.subplots(2, 2).flat, PLOTS, strict=True):
        if name not in results.panels:
            continue
        rows = results.panel(name, norm)
        if norm == "prediction":
            rows["mean"] /= rows.groupby(SCENARIO)["mean"].transform("min")
            axes.set_xscale("log")
            style.plain_ticks(axes.xaxis, 1, rows["mean"].max())
        methods = rows.groupby("method", sort=False)["mean"]
        for place, (method, errors) in enumerate(methods):
            heights = place + np.linspace(-0.25, 0.25, len(errors))
            axes.plot(errors, heights, ".", color=results.methods[method]["colour"], markersize=3)
            axes.plot(errors.mean(), place, "|", color="black", markersize=9)
        axes.set_yticks(range(len(methods)), map(results.label, rows.method.unique()))
        axes.invert_yaxis()
        axes.set(title=title, xlabel=fill(AXES[norm], 40))
    return figure


style.render(draw)
