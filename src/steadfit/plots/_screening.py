"""Plots of a fitted OutlierDetector or RobustPCA.

Each has a ``draw_`` function that takes bare results, as the report has them.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from scipy.special import chdtri

from steadfit.core.flags import level_of
from steadfit.core.inputs import as_pandas, column_names
from steadfit.core.ordering import evenly
from steadfit.plots._drawing import (
    BLUE,
    FLAGGED_LOOK,
    GREY,
    KEPT_LOOK,
    MOST_POINTS,
    ORANGE,
    Mask,
    as_label,
    flags,
    labelled,
    scatter,
)
from steadfit.screening.pca import Components, Projection

MAP_ROWS, MAP_COLUMNS = 25, 14
CELLS = {"as expected": "#f3f3f3", "too low": "#8cc3e8", "too high": "#f2a269"}
CELLS |= {"odd word": "#dcaed0", "missing": "white"}
GROUP_COLOURS = [BLUE, "#CC79A7", "#009E73", "#56B4E9", "#E69F00", "0.3"]


def cell_map(model: Any, X: Any, rows: int = MAP_ROWS, *, ax: Axes | None = None) -> Axes:
    """The cells of the most outlying rows, in the columns with the most wrong cells."""
    worst = np.argsort(model.p_values(X))[: min(rows, int((model.predict(X) < 0).sum()))]
    table = pd.DataFrame(as_pandas(X)).set_axis(column_names(model), axis=1).iloc[worst]
    return draw_cells(table, model.cell_residuals(X)[worst], model.outlying_cells(X)[worst], ax=ax)


def draw_cells(
    table: pd.DataFrame, residuals: np.ndarray, wrong: np.ndarray, *, ax: Axes | None = None
) -> Axes:
    ax, sizes = labelled(ax), np.nan_to_num(np.abs(residuals)).max(axis=0, initial=0)
    shown = np.sort(np.lexsort([-sizes, -wrong.sum(axis=0)])[:MAP_COLUMNS])
    table, residuals, wrong = table.iloc[:, shown], residuals[:, shown], wrong[:, shown]
    is_word = np.array([kind.kind not in "biuf" for kind in table.infer_objects().dtypes])
    kinds = np.select([table.isna(), ~wrong, is_word, residuals < 0], [4, 0, 3, 1], 2)
    colours = ListedColormap(list(CELLS.values()))
    if len(table):
        ax.pcolormesh(kinds, cmap=colours, vmin=-0.5, vmax=4.5, edgecolors="white", linewidth=1)
    else:
        ax.text(0.5, 0.5, "No row is flagged.", ha="center", transform=ax.transAxes)
    for (i, j), cell in np.ndenumerate(table.to_numpy(object)):
        if kinds[i, j] != 4:
            text = as_label(str(cell), 9) if is_word[j] else f"{cell:.{7 if cell > 1e3 else 4}g}"
            look: dict[str, Any] = {"color": "black" if wrong[i, j] else GREY, "size": "x-small"}
            ax.text(j + 0.5, i + 0.5, text, ha="center", va="center", **look)
    ax.set_yticks(np.arange(len(table)) + 0.5, [as_label(str(row), 28) for row in table.index])
    names = [as_label(str(name), 22) for name in table]
    ax.set_xticks(
        np.arange(len(shown)) + 0.5, names, rotation=30, ha="left", rotation_mode="anchor"
    )
    ax.tick_params(length=0, labeltop=True, labelbottom=False, labelsize="small")
    ax.set(ylim=(max(len(table), 1), 0), frame_on=False)
    keys = [Patch(facecolor=colour, edgecolor="0.8", label=kind) for kind, colour in CELLS.items()]
    keys = [keys[kind] for kind in np.unique(kinds)]
    ax.legend(handles=keys, loc="upper left", bbox_to_anchor=(0, 0), ncols=5, frameon=False)
    return ax


def groups(
    model: Any,
    X: Any,
    i: int | str | None = None,
    j: int | str | None = None,
    *,
    flagged: Mask = None,
    ax: Axes | None = None,
) -> Axes:
    """Two columns (names or positions), by group; by default, those that part them best."""
    table, members = (
        pd.DataFrame(as_pandas(X)).set_axis(column_names(model), axis=1),
        model.groups(X),
    )
    numbers = table.iloc[:, model.screen_.numeric].apply(pd.to_numeric, errors="coerce")
    if i is None or j is None:
        i, j = numbers.columns[parting_columns(numbers, members)]
    pair = [name if isinstance(name, str) else table.columns[name] for name in (i, j)]
    for name in set(pair) - set(numbers):
        raise ValueError(f"{name} is no column of numbers in the fit.")
    names = [group.description for group in model.groups_]
    return draw_groups(numbers[pair].astype(float), members, flags(model, X, flagged), names, ax=ax)


def parting_columns(table: pd.DataFrame, members: np.ndarray) -> np.ndarray:
    """The two whose ranks differ most between the groups."""
    rows = evenly(np.arange(len(table)), MOST_POINTS)
    ranks = table.iloc[rows].rank(pct=True)
    differences = ranks.groupby(members[rows]).transform("mean").var().fillna(0).to_numpy()
    return np.resize(np.argsort(-differences, kind="stable"), 2)


def draw_groups(
    pair: pd.DataFrame,
    members: np.ndarray,
    flagged: np.ndarray,
    descriptions: list[str],
    *,
    ax: Axes | None = None,
) -> Axes:
    ax, points = labelled(ax, *map(str, pair.columns)), pair.to_numpy(float)
    # A far cell would flatten all others.
    low, high = pair[~flagged].quantile([0.001, 0.999]).to_numpy()
    reach = np.where(high > low, 2 * (high - low), np.inf)
    x, y = points.clip(np.fmax(low - reach, -1e300), np.fmin(high + reach, 1e300)).T
    rows = evenly(np.flatnonzero(~flagged), MOST_POINTS)
    for k, text in enumerate(descriptions):
        name = text if len(text) < 24 else f"group {k + 1}"
        look: dict[str, Any] = KEPT_LOOK | {
            "color": GROUP_COLOURS[k % 6],
            "marker": "o^sDv"[k % 5],
        }
        look |= {"label": as_label(name) if k < 12 else None} if len(descriptions) > 1 else {}
        ax.scatter(x[own := rows[members[rows] == k]], y[own], **look)
    ax.scatter(x[own := evenly(np.flatnonzero(flagged), MOST_POINTS // 10)], y[own], **FLAGGED_LOOK)
    ax.legend(
        frameon=False, fontsize="small", loc=(0, 1), ncols=2, handletextpad=0, columnspacing=1
    )
    return ax


def scree(model: Any, *, ax: Axes | None = None) -> Axes:
    """Each component's share of the variance, with those that are kept marked."""
    own: Components = model if isinstance(model, Components) else model.model_
    ax, kept = labelled(ax, "Component", "Share of the variance"), len(own.shares)
    shares = (own.spectrum / (own.spectrum.sum() + 1e-300))[: max(2 * kept, 10)]
    places = np.arange(1, len(shares) + 1)
    ax.bar(places[:kept], shares[:kept], color=BLUE, label="kept")
    if kept < len(shares):
        ax.bar(places[kept:], shares[kept:], color="0.7", label="left to the noise")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    ax.legend(frameon=False)
    return ax


def scores(
    model: Any, X: Any, i: int = 0, j: int = 1, *, flagged: Mask = None, ax: Axes | None = None
) -> Axes:
    """Components i and j, with the 97.5% ellipse; a single component, against the rows' order."""
    return draw_scores(model.model_, model.transform(X), flags(model, X, flagged), i, j, ax=ax)


def draw_scores(
    own: Components,
    found: np.ndarray,
    flagged: np.ndarray,
    i: int = 0,
    j: int = 1,
    *,
    ax: Axes | None = None,
) -> Axes:
    sd, radius = np.sqrt(own.variances), np.sqrt(chdtri(2, 0.025))
    names = [f"Component {k} ({share:.0%})" for k, share in enumerate(own.shares, 1)]
    found = found.clip(-15 * sd, 15 * sd)
    if len(names) == 1:
        ax = labelled(ax, "Row", names[0])
        scatter(ax, np.arange(1, len(found) + 1), found[:, 0], flagged)
    else:
        ax, angles = labelled(ax, names[i], names[j]), np.linspace(0, 2 * np.pi, 200)
        scatter(ax, found[:, i], found[:, j], flagged)
        ax.plot(radius * sd[i] * np.cos(angles), radius * sd[j] * np.sin(angles), color=GREY)
    ax.legend(frameon=False, loc=(0, 1), ncols=2)
    return ax


def distance_map(model: Any, X: Any, *, flagged: Mask = None, ax: Axes | None = None) -> Axes:
    p_values, flagged = model.p_values(X), flags(model, X, flagged)
    found = Projection(
        np.zeros(0), model.score_distances(X), model.orthogonal_distances(X), p_values
    )
    level = level_of(p_values, flagged, model.alpha, model.control)
    return draw_distances(
        model.model_, found, flagged, level, pd.DataFrame(as_pandas(X)).index, ax=ax
    )


def draw_distances(
    own: Components,
    found: Projection,
    flagged: np.ndarray,
    level: float,
    labels: Sequence[Any],
    *,
    ax: Axes | None = None,
) -> Axes:
    ax, cutoffs = labelled(ax, "Score distance", "Orthogonal distance"), own.cutoffs(level)
    both = found.score_distances, found.orthogonal_distances * (len(own.shares) < len(own.names))
    x, y = (np.minimum(values, 1e3 * cutoff) for values, cutoff in zip(both, cutoffs, strict=True))
    scatter(ax, x, y, flagged)
    for axis, line, values, cutoff in zip(
        "xy", [ax.axvline, ax.axhline], [x, y], cutoffs, strict=True
    ):
        line(cutoff, color=GREY, linewidth=0.8)
        if np.nanmax(values, initial=0) > 10 * cutoff:
            getattr(ax, f"set_{axis}scale")("symlog", linthresh=cutoff)
    worst = np.argsort(found.p_values)[: min(6, flagged.sum())]
    for row in worst.tolist():
        where: dict[str, Any] = {"xytext": (3, 3), "textcoords": "offset points"}
        ax.annotate(
            as_label(str(labels[row]), 16), (x[row], y[row]), color=ORANGE, size="small", **where
        )
    ax.set(xlim=(0, None), ylim=(0, None))
    return ax
