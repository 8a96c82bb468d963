"""From a table to its bulk. RobustCovariance and the command are both thin over `fit`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from steadfit.core import inputs
from steadfit.core.scales import check_units
from steadfit.core.wording import counted
from steadfit.covariance import diagnostics, notes, tuning
from steadfit.covariance.bulk import Bulk
from steadfit.covariance.columns import describe
from steadfit.covariance.layout import lay_out
from steadfit.covariance.proposals import ALL, Ingredients
from steadfit.covariance.stages import fit_mixture
from steadfit.covariance.trust import Trust, scorer_of


@dataclass(frozen=True)
class Covariance:
    bulk: Bulk
    weights: np.ndarray
    own_weights: np.ndarray
    """The same, but 0 for a row that gave up a cell: with that cell, it was not in the fit."""
    sizes: np.ndarray
    """Each row's squared distance under the margins, and its number of cells."""
    wrong_cells: np.ndarray
    """Those that the rows of the bulk gave up."""
    rows: float
    """How many complete rows would tell as much."""
    degenerate: list[str]
    converged: bool
    warnings: list[str]
    remarks: list[str]

    @cached_property
    def p_values(self) -> np.ndarray:
        return self.bulk.scorer.latent.p_values(self.sizes[0], self.own_weights, self.sizes[1])


def fit(X: np.ndarray, names: list[str], uses: Ingredients = ALL) -> Covariance:
    """X has NaN in its gaps."""
    gaps = _checked(X, names)
    columns = [describe(values) for values in X.T]
    layout, x, on, order = lay_out(X, columns, gaps)
    check_units(layout.scale, names)
    margins, mixture = fit_mixture(x, [columns[j] for j in layout.free], order, uses)
    del x
    trust = Trust.of(X, gaps, layout, on, mixture.posterior)
    has_ties = any(column.step or column.grid for column in columns)
    scorer = scorer_of(X, layout, trust, margins, mixture, has_ties)

    present = ~gaps.all(axis=1)
    bulk = Bulk(
        names,
        scorer,
        float(1 - trust.clean[present].mean()),
        *diagnostics.directions(X, scorer, present & (trust.clean < 0.5)),
        diagnostics.non_gaussian(X, scorer, trust.weights, trust.lost, columns, names),
        diagnostics.relations(layout, names),
    )
    degenerate = [name for name, column in zip(names, columns, strict=True) if column.degenerate]
    return Covariance(
        bulk,
        trust.weights,
        trust.clean,
        scorer.latent_sizes(X),
        trust.wrong,
        scorer.latent.mass,
        degenerate,
        mixture.converged,
        list(notes.warnings(bulk, X, gaps, trust.clean, degenerate, mixture.converged)),
        list(notes.remarks(bulk)),
    )


def _checked(X: np.ndarray, names: list[str]) -> np.ndarray:
    if (p := len(names)) > tuning.MOST_COLUMNS:
        raise ValueError(f"The data have {p:,} columns; the limit is {tuning.MOST_COLUMNS:,}.")
    gaps = inputs.gaps_of(X, names)
    reason = f"there must be more rows than columns ({p}), and one to spare"
    inputs.require_rows(~gaps.all(axis=1), p + 2, reason, "with any cell")
    counts, needed = len(X) - gaps.sum(axis=0), int(np.ceil(min(p + 2, len(X) / 3)))
    for j in np.flatnonzero(counts < needed):
        what = f"has {counted(counts[j], 'cell')}, and needs {needed}" if counts[j] else "is empty"
        raise ValueError(f"Column {names[j]} {what}. Leave it out.")
    return gaps
