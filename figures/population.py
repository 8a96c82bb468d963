"""The error of each minimum-divergence estimate of a mean, at the population level."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from steadfit.publish import style
from steadfit.publish.results import Results


def draw(results: Results, shows: dict[str, Any]) -> Figure:
    curves = pd.read_csv(results.folder / "population.csv")
    figure = style.figure(2.5)
    by_share, by_place = figure.subplots(1, 2)
    for place, (name, curve) in enumerate(curves.groupby("divergence", sort=False)):
        for axes, vary in [(by_share, "epsilon"), (by_place, "centre")]:
            own = curve[curve.vary == vary]
            axes.plot(own[vary], own.error, **style.line(place), markevery=4, label=name)
    by_share.set(
        title="Q centred at 5", xlabel="ε", ylabel="Error of the mean", ylim=(-0.001, 0.03)
    )
    by_share.locator_params(axis="x", nbins=4)
    by_place.set(title="ε = 0.1", xlabel="Centre of Q", ylim=(-0.015, 0.5))
    figure.legend(*by_share.get_legend_handles_labels(), loc="outside right center")
    return figure


style.render(draw)
