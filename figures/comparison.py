"""Our mean error minus the printed one, in standard errors: a point for each printed cell."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from steadfit.publish import style
from steadfit.publish.agreement import LIMIT
from steadfit.publish.results import Results
from study.tables.comparison import with_print


def draw(results: Results, shows: dict[str, Any]) -> Figure:
    cells = with_print(results)
    methods = list(cells.method.unique())
    figure = style.figure(0.9 + 0.18 * len(methods))
    axes = figure.subplots()
    axes.axvspan(-LIMIT, LIMIT, color="0.92")
    axes.axvline(0, color="0.5", linewidth=0.6)
    for place, (contamination, own) in enumerate(cells.groupby("contamination")):
        height = np.array([methods.index(method) for method in own.method]) + 0.3 * place - 0.15
        look = style.line(place) | {"linestyle": "", "fillstyle": "none", "markeredgewidth": 0.6}
        axes.plot(own.z, height, **look, label=f"Contamination {contamination}")
    axes.set_yticks(range(len(methods)), [results.label(method) for method in methods])
    axes.invert_yaxis()
    axes.set_xlabel("Our error minus the printed one, in standard errors")
    if methods:
        figure.legend(loc="outside upper center", ncols=2)
    return figure


style.render(draw)
