"""A fitted bulk in the table's units: all that it takes to describe it, and to judge new rows."""

from dataclasses import dataclass, field

import numpy as np

from steadfit.core import inputs
from steadfit.core.linalg import chunks, squares
from steadfit.core.scales import FARTHEST, in_units
from steadfit.covariance.gaussian import Gaussian
from steadfit.covariance.relations import Subspace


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
        normals[:, self.scored] = self.subspace.normals.reshape(len(normals), len(self.scored))
        within = np.eye(p) - normals.T @ normals
        return within @ inverse @ within / np.outer(self.scale, self.scale)


@dataclass(frozen=True)
class Bulk:
    """Rows of X are rows of a table here. RobustCovariance documents the fields."""

    names: list[str]
    location: np.ndarray
    covariance: np.ndarray
    scorer: Scorer
    contamination: float
    directions: np.ndarray
    direction_shares: np.ndarray
    non_gaussian: dict[str, str]
    relations: list[str]

    @property
    def precision(self) -> np.ndarray:
        return self.scorer.precision

    def distances(self, X: np.ndarray) -> np.ndarray:
        complete = inputs.complete_rows(X, self.names)
        return inputs.with_gaps(self.scorer.distances(X[complete]), complete)

    def p_values(self, X: np.ndarray, weights: np.ndarray | float = 0) -> np.ndarray:
        """``weights`` are those that the rows had in the fit."""
        return self.scorer.bulk.p_values(self.distances(X), np.asarray(weights))
