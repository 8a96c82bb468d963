"""From a table without gaps to an estimate: units, relations, then the game on growing samples."""

from dataclasses import dataclass, field, replace

import numpy as np

from steadfit.core.linalg import chunks, squares
from steadfit.core.ordering import Arrangement, arrange, column_order, evenly
from steadfit.core.scales import FARTHEST, in_units
from steadfit.covariance import game, learning
from steadfit.covariance.arrangement import grid_steps, search_sample
from steadfit.covariance.columns import Column, describe
from steadfit.covariance.gaussian import Gaussian, truncation_factor
from steadfit.covariance.relations import Subspace, find_subspace
from steadfit.covariance.start import half_size


@dataclass(frozen=True)
class Scorer:
    """All that it takes to judge a row."""

    centre: np.ndarray
    scale: np.ndarray
    scored: np.ndarray
    """The columns that are not degenerate. ``subspace`` is in these."""
    subspace: Subspace
    free: np.ndarray
    """Those of ``scored`` that determine the rest. ``bulk`` is in these."""
    bulk: Gaussian
    reach: np.ndarray = field(default_factory=lambda: np.array([FARTHEST]))
    """Each column's: see `Column`."""

    def standardise(self, X: np.ndarray) -> np.ndarray:
        return in_units(X, self.centre, self.scale).T

    def distances(self, X: np.ndarray) -> np.ndarray:
        """Squared, and vast for a row that breaks an exact relation or has a wild cell."""
        distances = np.empty(len(X))
        for part in chunks(X.T):
            x = self.standardise(X[part])
            distances[part] = self.bulk.distances(x[self.free])
            distances[part] += self.subspace.departures(x[self.scored])
            wild = np.abs(x.T) > self.reach
            if wild.any():
                distances[part] += (1 + len(self.free)) * squares(x * wild.T)
        return distances

    @property
    def precision(self) -> np.ndarray:
        p = len(self.scale)
        inverse, normals = np.zeros((p, p)), np.zeros((len(self.subspace.normals), p))
        inverse[np.ix_(self.free, self.free)] = self.bulk.whitener.T @ self.bulk.whitener
        # Of the generalised inverses, take the one that favours no column.
        normals[:, self.scored] = self.subspace.normals
        within = np.eye(p) - normals.T @ normals
        return within @ inverse @ within / np.outer(self.scale, self.scale)


@dataclass(frozen=True)
class Estimate:
    scorer: Scorer
    standardised: Gaussian
    """The bulk in all columns."""
    weights: np.ndarray
    columns: list[Column]
    steps: np.ndarray
    """The step of each rounded column, and 0 for the others."""

    @property
    def location(self) -> np.ndarray:
        return self.scorer.centre + self.scorer.scale * self.standardised.mean

    @property
    def covariance(self) -> np.ndarray:
        return self.standardised.covariance * np.outer(self.scorer.scale, self.scorer.scale)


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
    uses: learning.Ingredients,
    rng: np.random.Generator,
) -> tuple[np.ndarray, float]:
    """The points' weights, and the share of the bulk that they cut off."""
    n = x.shape[1]
    first, *later = _search_sizes(x, uses.small)
    sample = search_sample(x, columns, order, first, rng)
    state = learning.begin(sample, uses, rng)
    for size in later:
        sample = search_sample(x, columns, order, size, rng)
        state = learning.search(
            sample, game.carry_over(sample, state), replace(uses, large=False), rng
        )
    if sample.shape[1] == n and np.array_equal(sample, x[:, order.rows]):
        return state.verdict.weights[np.argsort(order.rows)], state.verdict.lost
    verdict = game.carry_over(x, state).verdict
    return verdict.weights, verdict.lost


def fit(
    X: np.ndarray, rng: np.random.Generator, uses: learning.Ingredients = learning.ALL
) -> Estimate:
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
    return Estimate(scorer, whole, weights, columns, steps)
