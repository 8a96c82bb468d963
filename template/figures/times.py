"""A figure: each method's mean time for a fit."""

from steadfit.publish import style


def draw(results, shows):
    seconds = results.cells.groupby("method").seconds.mean().sort_values()
    figure = style.figure(height=2)
    axes = figure.subplots()
    axes.barh([results.label(method) for method in seconds.index], 1000 * seconds)
    axes.set_xlabel("Milliseconds")
    return figure


style.render(draw)
