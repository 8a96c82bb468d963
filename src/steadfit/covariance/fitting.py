"""From a table to its bulk. RobustCovariance and the command are both thin over `fit`."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from steadfit.core import inputs
from steadfit.core.ordering import Arrangement, arrange, column_order, evenly
from steadfit.core.scales import check_units, in_units
from steadfit.core.wording import counted
from steadfit.covariance import cells, diagnostics, notes, tuning
from steadfit.covariance.bulk import Bulk, Scorer
from steadfit.covariance.columns import Column, describe
from steadfit.covariance.em import moments
from steadfit.covariance.gaussian import Gaussian, truncation_factor
from steadfit.covariance.layout import Layout
from steadfit.covariance.margins import Margin, to_scores
from steadfit.covariance.mixture import Mixture, Posterior
from steadfit.covariance.proposals import ALL, Ingredients
from steadfit.covariance.relations import Subspace, find_subspace
from steadfit.covariance.search import carried_over, explore, with_cells
from steadfit.covariance.tails import best_model
from steadfit.covariance.ties import Sample, grid_steps, search_sample


@dataclass(frozen=True)
class Covariance:
    bulk: Bulk
    weights: np.ndarray
    own_weights: np.ndarray
    """The same, but 0 for a row that gave up a cell: with that cell, it was not in the fit."""
    sizes: np.ndarray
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
    layout, x, on, order = _lay_out(X, columns, gaps)
    check_units(layout.scale, names)
    margins, mixture = _mixture(x, [columns[j] for j in layout.free], order, uses)
    del x

    # A row without a free cell gives the mixture nothing to judge.
    weights, lost = 1.0 * (gaps[:, layout.free].all(axis=1) & ~gaps.all(axis=1)), gaps.T.copy()
    weights[on] = mixture.posterior.weights
    if mixture.posterior.lost is not None:
        lost[np.ix_(layout.free, on)] = mixture.posterior.lost
    for j in np.setdiff1d(np.arange(len(names)), layout.scored):
        lost[j] |= np.abs(in_units(X[:, j], layout.centre[j], layout.scale[j])) > layout.reach[j]
    wrong = lost.T & ~gaps & (weights > 0.5)[:, None]

    has_ties = any(column.step or column.grid for column in columns)
    whole = _own_moments(X, layout, weights, lost, mixture, bool(margins), has_ties)
    scorer = Scorer(layout, whole, margins, mixture.bulk, mixture.wrong_cells)
    if not (margins or mixture.bulk.tail):
        scorer = replace(scorer, latent=scorer.free)
    present, used = ~gaps.all(axis=1), 1 - lost.mean(axis=0) @ weights / weights.sum()
    rows = float(np.clip(len(layout.free) + 3, weights.sum() * used**2, weights.sum()))
    scorer = replace(scorer, latent=replace(scorer.latent, mass=rows))
    clean = weights * ~wrong.any(axis=1)
    bulk = Bulk(
        names,
        scorer,
        float(1 - clean[present].mean()),
        *diagnostics.directions(X, scorer, present & (clean < 0.5)),
        diagnostics.non_gaussian(X, scorer, weights, lost, columns, names),
        diagnostics.relations(layout, names),
    )
    degenerate = [name for name, column in zip(names, columns, strict=True) if column.degenerate]
    return Covariance(
        bulk,
        weights,
        clean,
        scorer.latent_sizes(X),
        wrong,
        rows,
        degenerate,
        mixture.converged,
        list(notes.warnings(bulk, X, gaps, clean, degenerate, mixture.converged)),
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


def _search_size(p: int) -> int:
    return max(tuning.SEARCHED_ROWS, tuning.ROWS_PER_COLUMN * p)


def _lay_out(
    X: np.ndarray, columns: list[Column], gaps: np.ndarray
) -> tuple[Layout, np.ndarray, np.ndarray, Arrangement]:
    """The layout; the free columns of the rows that obey its relations; those rows; their order."""
    centre, scale, reach = np.array([(c.centre, c.scale, c.reach) for c in columns]).T
    scored = np.flatnonzero([not column.degenerate for column in columns])
    x = np.empty((len(scored), len(X)))
    for row, j in zip(x, scored, strict=True):
        row[:] = in_units(X[:, j], centre[j], scale[j])
    by_value = column_order(x)
    x, scored = x[by_value], scored[by_value]
    order, subspace, on = arrange(x), Subspace.whole(len(x)), ~gaps.all(axis=1)
    complete = order.distinct[~gaps.any(axis=1)[order.distinct]]
    if len(x) and len(complete) >= len(x) + 2 + len(x) * gaps.any():
        own = [columns[j] for j in scored]
        points = x.take(evenly(complete, _search_size(len(x))), axis=1)
        steps = grid_steps(own, len(order.distinct))
        subspace = find_subspace(points, steps, max(column.resolution for column in own))
        on &= subspace.departures(x) == 0
    free = subspace.free_columns()
    on &= ~np.isnan(x[free]).all(axis=0) if len(free) and gaps.any() else True
    if len(subspace.normals) or not on.all():
        order = arrange(x := x[np.ix_(free, on)])
    return Layout(centre, scale, scored, subspace, scored[free], reach), x, on, order


def _mixture(
    x: np.ndarray, columns: list[Column], order: Arrangement, uses: Ingredients
) -> tuple[list[Margin], Mixture]:
    """Search on a sample, again on a larger one, and then let EM settle on all points."""
    p, n = x.shape
    if not p:
        nothing = Gaussian(np.zeros(0), np.zeros((0, 0)), n)
        return [], Mixture(nothing, [], Posterior(np.ones(n), np.zeros((0, n))))
    sample = search_sample(x, columns, order, _search_size(p))
    margins, mixture = best_model(sample, uses)
    if n > 2 * len(sample.rows) and p >= tuning.HIDING_COLUMNS:
        sample = search_sample(
            x, columns, order, min(tuning.SECOND_SAMPLE * _search_size(p), 30_000)
        )
        points = sample.points(margins)
        mixture = explore(points, carried_over(points, mixture), replace(uses, large=False))
    if len(sample.rows) < n or np.bincount(sample.rows).max() > 1:
        # Dither matters only if the rounding is coarse beside the bulk's thinnest direction.
        is_coarse = np.abs(sample.x - x[:, sample.rows]) ** 2 > 0.01 * mixture.bulk.spectrum[0][0]
        sample = search_sample(x, columns, order, None) if is_coarse.any() else Sample.whole(x)
        mixture = carried_over(points := sample.points(margins), mixture)
        mixture = with_cells(points, mixture) if mixture.wrong_cells is None else mixture
    posterior, bulk = mixture.posterior.at(np.argsort(sample.rows)), mixture.bulk
    if margins and sample.x is not x:
        # Tied cells are scored at the middle of their range. Dithered, their variance would flag
        # too few rows; and undithered too many, as their scores are still skewed.
        plain = moments(
            cells.view(bulk, to_scores(margins, x), posterior.lost), posterior.weights, bulk
        )
        bulk = replace(
            bulk,
            covariance=plain.covariance + tuning.DITHERED * (bulk.covariance - plain.covariance),
        )
    return margins, replace(mixture, bulk=bulk, posterior=posterior)


def _own_moments(
    X: np.ndarray,
    layout: Layout,
    weights: np.ndarray,
    lost: np.ndarray,
    mixture: Mixture,
    is_bent: bool,
    has_ties: bool,
) -> Gaussian:
    """The plain mean and covariance of the bulk's trusted cells, in all columns."""
    p, latent, back = len(lost), mixture.bulk, np.argsort(layout.free)
    is_gaussian = not (is_bent or latent.tail)
    if is_gaussian and len(back) == p and not has_ties:
        return Gaussian(latent.mean[back], latent.covariance[np.ix_(back, back)], latent.mass)
    x = layout.standardise(X)
    whole = Gaussian.fit(np.where(lost, 0, x), weights)
    for _ in range(tuning.MOST_STEPS if lost.any() else 0):
        before, whole = whole, moments(cells.view(whole, x, lost), weights)
        sizes = np.sqrt(whole.covariance.diagonal()) + 1e-300
        move = (whole.covariance - before.covariance) / sizes / sizes[:, None]
        if np.abs(move).max() < 0.1 * tuning.TOLERANCE / np.sqrt(len(X)):
            break
    factor = truncation_factor(len(back), mixture.posterior.edge) if is_gaussian else 1
    return replace(whole, covariance=whole.covariance * factor)
