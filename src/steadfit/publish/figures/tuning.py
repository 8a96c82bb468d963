"""Error against λ₀ for each swept method; the grey line marks the published choice."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from steadfit.publish import style
from steadfit.publish.results import Results


def draw(results: Results, shows: dict[str, Any]) -> Figure:
    sweeps = results.design["sweeps"]
    norms = pd.Series({method: results.tuned(method)["norm"] for method in sweeps})
    figure = style.figure(0.5 + 1.8 * norms.nunique())
    grid = figure.subplots(norms.nunique(), norms.value_counts().max(), squeeze=False)
    for row, (norm, methods) in zip(grid, norms.groupby(norms, sort=False), strict=True):
        rows = results.panel("tuning", norm)
        for axes, method in zip(row, methods.index, strict=False):
            own = rows[rows.method.isin(sweeps[method]["variants"])]
            for place, (group, cells) in enumerate(own.groupby("group", sort=False)):
                x = (results.methods[variant]["options"]["lambda0"] for variant in cells.method)
                style.plot_errors(axes, x, cells, style.line(place) | {"label": group})
            axes.axvline(sweeps[method]["published"], color="0.8", zorder=0)
            axes.set(title=sweeps[method]["label"], xlabel="λ₀")
            style.log_scale(axes)
        row[0].set_ylabel(results.design["norms"][norm].replace(" (", "\n("))
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure


style.render(draw)
