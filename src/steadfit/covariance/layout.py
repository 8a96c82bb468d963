"""Which columns the mixture is fitted to, and in what units."""

from dataclasses import dataclass

import numpy as np

from steadfit.core.linalg import squares
from steadfit.core.ordering import Arrangement, arrange, column_order, evenly
from steadfit.core.scales import in_units
from steadfit.covariance.columns import Column
from steadfit.covariance.relations import Subspace, find_subspace
from steadfit.covariance.ties import grid_steps, search_size


@dataclass(frozen=True)
class Layout:
    centre: np.ndarray
    scale: np.ndarray
    scored: np.ndarray
    """The columns that are not degenerate. ``subspace`` is in these."""
    subspace: Subspace
    free: np.ndarray
    """Those of ``scored`` that determine the rest. The mixture is in these."""
    reach: np.ndarray
    """Each column's: see `Column`."""

    def standardise(self, X: np.ndarray) -> np.ndarray:
        return in_units(X, self.centre, self.scale).T

    def wild(self, x: np.ndarray) -> np.ndarray:
        """The wrong cells of the degenerate columns."""
        return np.abs(x) > self.reach[:, None]

    def breaches(self, x: np.ndarray) -> np.ndarray:
        """A vast squared distance for a point that breaks an exact relation or has a wild cell."""
        breaches = self.subspace.departures(x[self.scored]) if len(self.subspace.normals) else 0
        if len(self.scored) < len(x):
            breaches = breaches + (1 + len(self.free)) * squares(np.where(self.wild(x), x, 0))
        return np.asarray(breaches)


def lay_out(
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
        points = x.take(evenly(complete, search_size(len(x))), axis=1)
        steps = grid_steps(own, len(order.distinct))
        subspace = find_subspace(points, steps, max(column.resolution for column in own))
        on &= subspace.departures(x) == 0
    free = subspace.free_columns()
    on &= ~np.isnan(x[free]).all(axis=0) if len(free) and gaps.any() else True
    if len(subspace.normals) or not on.all():
        order = arrange(x := x[np.ix_(free, on)])
    return Layout(centre, scale, scored, subspace, scored[free], reach), x, on, order
