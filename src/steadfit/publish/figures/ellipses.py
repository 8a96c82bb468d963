"""Fitted 95% ellipses in the first two coordinates, with the sample's marginal histograms."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from steadfit.publish import style
from steadfit.publish.results import ORACLE, Results

ANGLES = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.sqrt(-2 * np.log(0.05)) * np.array([np.cos(ANGLES), np.sin(ANGLES)])


def ellipse(parameters: dict[str, Any]) -> np.ndarray:
    values, vectors = np.linalg.eigh(parameters["covariance"])
    return np.c_[parameters["location"]] + vectors * np.sqrt(np.maximum(values, 0)) @ CIRCLE


def plot(axes: Axes, example: dict[str, Any], looks: dict[str, Any]) -> None:
    points, clean = np.array(example["points"]), np.array(example["clean"], bool)
    (x, y), (wrong_x, wrong_y) = points[clean].T, points[~clean].T
    axes.scatter(x, y, s=1, c="0.8", linewidths=0, rasterized=True)
    axes.scatter(wrong_x, wrong_y, s=4, c="0.4", marker="x", linewidths=0.3, rasterized=True)
    axes.plot(*ellipse(example["truth"]), color="black", linewidth=2, label="Truth")
    for place, (method, look) in enumerate(looks.items()):
        if estimate := example["estimates"].get(method):
            # A method without a location is drawn at the true one.
            outline = ellipse(example["truth"] | estimate)
            axes.plot(*outline, **look, markevery=(5 * place, 40), linewidth=0.8, markersize=3)
    top = axes.inset_axes((0, 1.02, 1, 0.15), sharex=axes)
    side = axes.inset_axes((1.02, 0, 0.15, 1), sharey=axes)
    top.hist(points[:, 0], 40, color="0.6")
    side.hist(points[:, 1], 40, color="0.6", orientation="horizontal")
    top.axis("off")
    side.axis("off")


def draw(results: Results, shows: dict[str, Any]) -> Figure:
    examples = [e for e in results.read("examples.json")["examples"] if e["key"] in shows["keys"]]
    methods = results.panels[shows["panel"]]["methods"]
    families = style.families(results, (m for m in methods if results.shows(m, "frobenius")))
    figure = style.figure(1.1 + 2 * len(examples))
    grid = figure.subplots(len(examples), len(families), sharex=True, sharey=True, squeeze=False)
    for row, example in zip(grid, examples, strict=True):
        for axes, looks in zip(row, families.values(), strict=True):
            plot(axes, example, {m: look for m, look in looks.items() if m != ORACLE})
        row[0].set_ylabel(f"ε = {example['key']['epsilon']}")
    for axes in grid[-1]:
        style.legend_below(axes, 16)
    return figure


style.render(draw)
