"""Which columns the mixture is fitted to, and in what units."""

from dataclasses import dataclass

import numpy as np

from steadfit.core.linalg import squares
from steadfit.core.scales import in_units
from steadfit.covariance.relations import Subspace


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
