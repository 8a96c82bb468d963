"""From a table without gaps to an estimate: units, relations, then EM on growing samples."""

from dataclasses import dataclass, replace

import numpy as np

from steadfit.core import inputs
from steadfit.core.options import Seed, as_generator
from steadfit.core.ordering import Arrangement, arrange, column_order, evenly
from steadfit.core.scales import check_units, in_units
from steadfit.covariance import diagnostics, em, search
from steadfit.covariance.bulk import Bulk, Scorer
from steadfit.covariance.columns import Column, describe
from steadfit.covariance.gaussian import Gaussian, truncation_factor
from steadfit.covariance.relations import Subspace, find_subspace
from steadfit.covariance.starts import half_size
from steadfit.covariance.ties import grid_steps, search_sample

MAX_COLUMNS = 1000


@dataclass(frozen=True)
class Covariance:
    bulk: Bulk
    weights: np.ndarray
    p_values: np.ndarray
    degenerate: list[str]
    warnings: list[str]
    remarks: list[str]


def _search_sizes(x: np.ndarray, small: bool) -> list[int]:
    """A clump too small to show in the first sample may still outweigh the noise of all rows."""
    p, n = x.shape
    first = max(2000, 60 * p) if small else max(500, 40 * p + 100)
    return [first] if n <= first or not small else [first, max(first, min(8 * first, 30_000))]


def _standardised(X: np.ndarray, columns: list[Column], which: np.ndarray) -> np.ndarray:
    x = np.empty((len(which), len(X)))
    for row, j in zip(x, which, strict=True):
        row[:] = in_units(X[:, j], columns[j].centre, columns[j].scale)
    return x


def _tame(X: np.ndarray, columns: list[Column], among: np.ndarray) -> np.ndarray:
    """Those of these rows that have no wild cell, provided that they are a majority."""
    tame = among.copy()
    for j, column in enumerate(columns):
        if column.degenerate:
            tame &= np.abs(in_units(X[:, j], column.centre, column.scale)) <= column.reach
    return tame if tame.sum() >= half_size(X.T) else among


def _weigh(
    x: np.ndarray,
    columns: list[Column],
    order: Arrangement,
    uses: search.Ingredients,
    rng: np.random.Generator,
) -> tuple[np.ndarray, float]:
    """The points' weights, and the share of the bulk that they cut off."""
    n = x.shape[1]
    first, *later = _search_sizes(x, uses.small)
    sample = search_sample(x, columns, order, first, rng)
    mixture = search.begin(sample, uses, rng)
    for size in later:
        sample = search_sample(x, columns, order, size, rng)
        mixture = search.search(
            sample, em.carry_over(sample, mixture), replace(uses, large=False), rng
        )
    if sample.shape[1] == n and np.array_equal(sample, x[:, order.rows]):
        return mixture.posterior.weights[np.argsort(order.rows)], mixture.posterior.lost
    posterior = em.carry_over(x, mixture).posterior
    return posterior.weights, posterior.lost


def fit(
    X: np.ndarray, names: list[str], random_state: Seed = 0, uses: search.Ingredients = search.ALL
) -> Covariance:
    complete, p, rng = inputs.complete_rows(X, names), len(names), as_generator(random_state)
    if p > MAX_COLUMNS:
        raise ValueError(f"The data have {p:,} columns; the limit is {MAX_COLUMNS:,}.")
    reason = f"there must be more rows than columns ({p}), and one to spare"
    inputs.require_rows(complete, p + 2, reason)
    table, X = X, X if complete.all() else X[complete]
    columns = [describe(values) for values in X.T]
    scored = np.flatnonzero([not column.degenerate for column in columns])
    steps, weights, lost = np.zeros(len(columns)), np.ones(len(X)), 0.0
    subspace, free = Subspace.whole(0), scored
    if len(scored):
        x = _standardised(X, columns, scored)
        by_value = column_order(x)
        x, scored = x[by_value], scored[by_value]
        order = arrange(x)
        steps[scored] = grid_steps([columns[j] for j in scored], len(order.distinct))
        points = x.take(evenly(order.distinct, _search_sizes(x, uses.small)[0]), axis=1)
        subspace = find_subspace(points, steps[scored], max(columns[j].resolution for j in scored))
        free, on = scored[subspace.free_columns()], _tame(X, columns, subspace.departures(x) == 0)
        if len(subspace.normals) or not on.all():
            x = x[np.ix_(subspace.free_columns(), on)]
            order = arrange(x)
        weights[~on] = 0
        weights[on], lost = _weigh(x, [columns[j] for j in free], order, uses, rng)
        del x
    else:
        weights *= _tame(X, columns, weights > 0)
    whole = Gaussian.fit(_standardised(X, columns, np.arange(len(columns))), weights)
    whole = whole.scaled(truncation_factor(len(free), lost))
    bulk = Gaussian(whole.mean[free], whole.covariance[np.ix_(free, free)], whole.mass)
    centre, scale, reach = np.array([(c.centre, c.scale, c.reach) for c in columns]).T
    scorer = Scorer(centre, scale, scored, subspace, free, bulk, reach)
    check_units(scale, names)
    result = Bulk(
        names,
        centre + scale * whole.mean,
        whole.covariance * np.outer(scale, scale),
        scorer,
        float(1 - weights.mean()),
        *diagnostics.directions(X, scorer, whole, weights),
        diagnostics.non_gaussian(X, scorer, weights, steps, names),
        diagnostics.relations(scorer, names),
    )
    weights = np.nan_to_num(inputs.with_gaps(weights, complete))
    degenerate = [name for name, column in zip(names, columns, strict=True) if column.degenerate]
    warnings = inputs.missing_rows_notes(complete) + list(diagnostics.doubts(result, degenerate))
    remarks = list(diagnostics.remarks(result))
    return Covariance(
        result, weights, result.p_values(table, weights), degenerate, warnings, remarks
    )
