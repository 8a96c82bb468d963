"""A panel's errors along its axis: a row for each group of scenarios, a column for each family."""

from textwrap import fill
from typing import Any

from matplotlib.figure import Figure

from steadfit.publish import style
from steadfit.publish.results import Results, symbol


def draw(results: Results, shows: dict[str, Any]) -> Figure:
    rows = results.panel(shows["panel"], shows["norm"])
    vary = results.panels[shows["panel"]]["vary"]
    families = style.families(results, rows.method.unique())
    figure = style.figure(1.3 + 1.3 * rows.group.nunique())
    # Three families lie too far apart for one axis; the oracle's line ties their axes together.
    grid = figure.subplots(
        rows.group.nunique(),
        len(families),
        sharex=True,
        sharey="row" if len(families) < 3 else False,
        squeeze=False,
    )
    for row, (group, cells) in zip(grid, rows.groupby("group", sort=False), strict=True):
        for axes, (family, looks) in zip(row, families.items(), strict=True):
            for method, look in looks.items():
                own = cells[cells.method == method]
                style.plot_errors(axes, own.x, own, look)
            axes.set_title(": ".join(filter(None, [family, group])))
            if (cells["mean"] > 0).all():
                style.log_scale(axes)
        row[0].set_ylabel(fill(results.design["norms"][shows["norm"]], 22))
    for axes in grid[-1]:
        axes.set_xlabel(symbol(vary))
        style.mark_values(axes, rows.x, log=vary == "n")
        style.legend_below(axes)
    return figure


style.render(draw)
