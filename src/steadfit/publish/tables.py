"""The tables that every study gets."""

from itertools import product
from typing import Any

import pandas as pd

from steadfit import plugins
from steadfit.publish.results import KEY, SCENARIO, Results, describe, symbol
from steadfit.publish.slopes import all_slopes
from steadfit.publish.table import Table, decimal


def _error_cell(row: Any) -> str:
    if row.failed == row.replicates:
        return f"{row.failed} failed"
    places = 4 if row.mean < 0.03 else 3 if row.mean < 1 else 2 if row.mean < 10 else 1
    text = f"{decimal(row.mean, places)} ({decimal(row.se, places)})"
    return f"{text}, {row.failed} failed" if row.failed else text


def errors(results: Results, name: str, norm: str) -> Table:
    panel, rows = results.panels[name], results.panel(name, norm)
    places = sorted(set(zip(rows.group, rows.x, strict=True)), key=lambda place: place[1] or 0)
    places.sort(key=lambda place: list(rows.group).index(place[0]))
    cells = {(row.method, row.group, row.x): _error_cell(row) for row in rows.itertuples()}
    headings = [f"{symbol(panel['vary'])} = {x}" if panel["vary"] else g for g, x in places]
    worst = rows.groupby("method", sort=False).ratio.max()
    has_oracle = bool(worst.notna().any())
    fewest = rows.replicates.min()
    slower = f", or as few as {fewest} for some methods" * bool(fewest < panel["replicates"])
    groups = ["", *(group for group, _ in places), *[""] * has_oracle]
    return Table(
        (f"{panel['title']}. " if panel.get("title") else "")
        + f"{results.design['norms'][norm]}: {describe(panel['shared'])}. "
        f"Mean (standard error) of {panel['replicates']} replicates{slower}.",
        ["Method", *(heading or "Error" for heading in headings), *["Worst"] * has_oracle],
        [
            [
                results.label(m),
                *(cells.get((m, *place), "–") for place in places),
                *[decimal(ratio, 1)] * has_oracle,
            ]
            for m, ratio in worst.items()
        ],
        rows[[*KEY, "mean", "sd", "se", "replicates", "failed", "ratio"]],
        groups if panel["vary"] and rows.group.any() else None,
    )


def seconds(results: Results) -> Table:
    """The first panel's methods, at each size at which all of them ran."""
    methods = next(iter(results.panels.values()))["methods"]
    cells = results.cells[results.cells.method.isin(methods)]
    times = cells.pivot_table("seconds", "method", ["p", "n"]).reindex(methods).dropna(axis=1)
    return Table(
        "CPU seconds for one fit on one thread, as measured during the run. Each is a mean over "
        "the scenarios of that size in which the method ran.",
        ["Method", *(f"n = {n or 'all'}" for _, n in times.columns)],
        [[results.label(m), *(decimal(t, 3) for t in row)] for m, row in times.iterrows()],
        times.melt(ignore_index=False, value_name="seconds").reset_index(),
        ["", *(f"p = {p or 'all'}" for p, _ in times.columns)],
    )


def tuning_choices(results: Results) -> pd.DataFrame:
    rows = []
    for method, sweep in results.design["sweeps"].items():
        tuned = results.tuned(method)
        cells = results.panel("tuning", tuned["norm"])
        error = {
            results.methods[variant]["options"]["lambda0"]: mean
            for variant, mean in cells.groupby("method")["mean"].mean().items()
            if variant in sweep["variants"]
        }
        published, best = sweep["published"], tuned["best"]["lambda0"]
        rows.append((method, tuned["norm"], published, error.get(published), best, error[best]))
    columns = ["method", "norm", "published", "published_error", "best", "best_error"]
    return pd.DataFrame(rows, columns=columns).astype({"published_error": float})


def tuning(results: Results) -> Table:
    choices = tuning_choices(results)
    at = f": {describe(results.panels['tuning']['shared'])}" if len(choices) else ""
    return Table(
        f"The published λ₀ and the best of our sweep, with the mean error over its scenarios{at}.",
        ["Method", "Norm", "λ₀", "Error", "λ₀", "Error"],
        [
            [
                results.design["sweeps"][row.method]["label"],
                row.norm,
                f"{row.published:g}",
                decimal(row.published_error, 3),
                f"{row.best:g}",
                decimal(row.best_error, 3),
            ]
            for row in choices.itertuples()
        ],
        choices,
        ["", "", "Published", "Published", "Best found", "Best found"],
        text_columns=2,
    )


def failures(results: Results) -> Table:
    cells = results.cells[results.cells.failed + results.cells.warned > 0]
    totals = cells.fillna({"reason": ""}).groupby("method", as_index=False)
    counts = totals.agg({"failed": "sum", "warned": "sum", "reason": "max"})
    return Table(
        "Fits that failed, which the means leave out, and fits that warned, which they keep.",
        ["Method", "A reason for failure", "Failed", "Warned"],
        [
            [results.label(row.method), row.reason or "–", str(row.failed), str(row.warned)]
            for row in counts.itertuples()
        ],
        cells[["method", *SCENARIO, "replicates", "failed", "warned", "reason"]],
        text_columns=2,
    )


def slopes(results: Results) -> Table:
    found = all_slopes(results)
    cells = {
        (row.title, row.vary, row.method): f"{decimal(row.slope, 2)} ({decimal(row.se, 2)})"
        for row in found.itertuples()
    }
    cells |= {(row.title, row.vary, "theory"): decimal(row.theory, 1) for row in found.itertuples()}
    labels = {about["name"]: about["bare_label"] for about in results.methods.values()}
    headings = {"theory": "Theory"} | {name: labels[name] for name in found.method.unique()}
    places = list(product(found.vary.unique(), headings))
    return Table(
        "Slopes of the mean error, with both axes logarithmic (standard error).",
        ["Problem", *(headings[column] for _, column in places)],
        [
            [title, *(cells.get((title, *at), "–") for at in places)]
            for title in found.title.unique()
        ],
        found,
        ["", *(f"In {symbol(vary)}" for vary, _ in places)],
    )


def versions(results: Results) -> Table:
    held = {
        name: results.read(f"environments/{name}.json")["versions"]
        for name in results.design["environments"]
    }
    rows = [(name, *package) for name in held for package in held[name].items()]
    return Table(
        "The versions in each environment.",
        ["Environment", "Packages"],
        [[name, ", ".join(map(" ".join, held[name].items()))] for name in held],
        pd.DataFrame(rows, columns=["environment", "package", "version"]),
        text_columns=2,
    )


def all_tables(results: Results) -> dict[str, Table]:
    of_panels = {
        table: errors(results, name, norm)
        for name, panel in results.panels.items()
        for table, norm in panel["tables"].items()
    }
    builders = {build.__name__: build for build in (failures, seconds, slopes, tuning, versions)}
    files = plugins.by_name("tables")
    own = {name: plugins.load(files[name]).table(results) for name in results.design["tables"]}
    return of_panels | {name: builders[name](results) for name in results.design["summaries"]} | own
