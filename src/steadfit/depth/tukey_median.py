"""Tukey's median: regression depth with nothing but an intercept."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from steadfit.core import inputs
from steadfit.core.classical import classical_fit
from steadfit.core.options import Seed, as_generator
from steadfit.core.scikit import Estimator
from steadfit.core.structures import Dense
from steadfit.covariance import fitting as covariance
from steadfit.depth import fitting
from steadfit.depth.inference import independent_columns
from steadfit.depth.measure import tukey_depth


def _deepest_point(table: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, float]:
    """Within the data's own subspace: off it by the least rounding, a point has no depth."""
    free, centre = independent_columns(table, intercept=True), np.median(table, axis=0)
    if not free.any():
        return centre, 1.0
    fit = fitting.fit(table[:, :0], table[:, free], Dense(), rng, refine=False)
    coef, _ = classical_fit(table[:, free], table[:, ~free])
    centre[free] = fit.coef[0]
    centre[~free] = np.where(
        np.ptp(table[:, ~free], axis=0), coef[0] + centre[free] @ coef[1:], centre[~free]
    )
    return centre, fit.depth


class TukeyMedian(Estimator):
    """A point of about the greatest halfspace depth: ``location_``, with its ``depth_``.

    With ``refine=True`` it is instead the mean of the rows in the bulk, as in RobustCovariance.
    """

    def __init__(self, refine: bool = False, random_state: Seed = 0):
        self.refine = refine
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        table, complete = self._complete(X, reset=True)
        inputs.require_rows(complete, table.shape[1] + 2, "there must be more rows than columns")
        inputs.warn_of(inputs.missing_rows_notes(complete))
        rng = as_generator(self.random_state)
        if self.refine:
            self.location_ = covariance.fit(table, rng).location
            self.depth_ = float(tukey_depth(self.location_[None], table, random_state=rng)[0])
        else:
            self.location_, self.depth_ = _deepest_point(table, rng)
        return self
