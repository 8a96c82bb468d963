"""Each of our default estimators against the best rival of its panel, and at its worst."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from steadfit.publish.numbers import Numbers
from steadfit.publish.results import ORACLE, SCENARIO, Results, describe
from steadfit.publish.table import Table, decimal

OURS = "robust_covariance", "depth", "outlier_detector"
COLUMNS = ["panel", "norm", "ours", "rival", "ratio", "worst", "worst_rival", "worst_scenario"]
LEAST_SHARE = 0.01
"""Shares of missed rows count from here, as one of zero has no ratio."""


def errors(results: Results, name: str, norm: str) -> pd.DataFrame:
    """A row a scenario, and a column for each method that is told nothing and scored throughout."""
    rows = results.panel(name, norm)
    rows = rows[~rows.method.str.contains(f"^{ORACLE}|=known|_ablation")]
    wide = rows.pivot_table("mean", SCENARIO, "method", sort=False).dropna(axis=1)
    return wide.clip(lower=LEAST_SHARE) if norm == "missed" else wide


def _place(panel: dict[str, Any], scenario: tuple[object, ...]) -> str:
    cell = next(cell for cell in panel["cells"] if tuple(cell["key"].values()) == scenario)
    return describe(cell["group"] | ({panel["vary"]: cell["x"]} if panel["vary"] else {}))


def _comparisons(results: Results) -> Iterator[tuple[object, ...]]:
    for name, panel in results.panels.items():
        for norm in panel["tables"].values():
            wide = errors(results, name, norm)
            own = [method for method in wide if method.partition("@")[0] in OURS]
            if own and len(own) < wide.shape[1]:
                ours, others = wide[own[0]], wide.drop(columns=own)
                ratios = np.exp(np.log(others).rsub(np.log(ours), axis=0).mean())
                worst = ours / others.min(axis=1)
                at = worst.idxmax()
                best = ratios.idxmax(), ratios.max()
                yield (
                    name,
                    norm,
                    own[0],
                    *best,
                    worst[at],
                    others.loc[at].idxmin(),
                    _place(panel, at),
                )


def comparisons(results: Results) -> pd.DataFrame:
    return pd.DataFrame(_comparisons(results), columns=COLUMNS)


def _title(results: Results, row: Any) -> str:
    panel = results.panels[row.panel]
    along = f", by {describe({panel['vary']: ''}).removesuffix(' = ')}" * bool(panel["vary"])
    metric = f" ({row.norm.replace('_', ' ')})" * (len(panel["tables"]) > 1)
    return panel["title"] + along + metric


def _label(results: Results, method: str) -> str:
    """With its options only if they tell it from the same method without them."""
    about = results.methods[method]
    panels = (panel["methods"] for panel in results.panels.values())
    has_twin = any({method, about["name"]} <= set(methods) for methods in panels)
    return results.label(method) if has_twin else about["bare_label"]


def table(results: Results) -> Table:
    found = comparisons(results)
    return Table(
        "Our default's error over its best rival's: as a geometric mean over a panel's scenarios, "
        "and in the scenario that is worst for us, against whichever rival is best there.",
        ["Panel", "Best rival", "Worst scenario", "Its best rival", "Mean", "Worst"],
        [
            [
                _title(results, row),
                _label(results, row.rival),
                row.worst_scenario,
                _label(results, row.worst_rival),
                decimal(row.ratio, 2),
                decimal(row.worst, 2),
            ]
            for row in found.itertuples()
        ],
        found,
        text_columns=4,
    )


def numbers(results: Results) -> Numbers:
    for row in comparisons(results).itertuples():
        key = f"rivals/{row.panel}/{row.norm}"
        yield from ((f"{key}/{name}", getattr(row, name)) for name in COLUMNS[4:6] + COLUMNS[7:])
        for name in "rival", "worst_rival":
            yield f"{key}/{name}", _label(results, getattr(row, name))
