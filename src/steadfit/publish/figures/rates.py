"""The error along one axis for each problem, with a grey band of the theorem's slope."""

from typing import Any

from matplotlib.figure import Figure

from steadfit.publish import style
from steadfit.publish.results import ORACLE, Results, symbol
from steadfit.publish.slopes import rated_methods, rated_panels

COLUMNS = 4


def draw(results: Results, shows: dict[str, Any]) -> Figure:
    rated = rated_panels(results)
    rated = {name: rated[name] for name in rated if results.panels[name]["vary"] == shows["vary"]}
    names = list(dict.fromkeys(name for rows in rated.values() for name in rows.name))
    height, legend = -(-len(rated) // COLUMNS), {}
    figure = style.figure(0.7 + 1.9 * height)
    for place, (name, rows) in enumerate(rated.items(), 1):
        axes, rate = figure.add_subplot(height, COLUMNS, place), results.panels[name]["rate"]
        for method, own in rows.groupby("name", sort=False):
            about = results.methods[own.method.iloc[0]]
            look = (
                style.PLAIN
                if method.startswith(ORACLE)
                else style.line(names.index(method), about["colour"])
            )
            legend[about["bare_label"]] = style.plot_errors(axes, own.x, own, look)
            if method == rated_methods(results.panels[name])[0]:
                line = own["mean"].iloc[-1] * (own.x / own.x.iloc[-1]) ** rate["slope"]
                (legend["Theorem's slope"],) = axes.plot(own.x, line, c="0.87", lw=6, zorder=0)
        axes.set(title=rate["title"], xlabel=symbol(shows["vary"]))
        style.log_scale(axes)
        style.mark_values(axes, rows.x, log=True)
    figure.supylabel("Error", size="medium")
    figure.legend(legend.values(), legend.keys(), loc="outside lower center", ncols=4)
    return figure


style.render(draw)
