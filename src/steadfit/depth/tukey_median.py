"""Tukey's median: regression depth with nothing but an intercept."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from steadfit import inputs
from steadfit.covariance import fitting as covariance
from steadfit.depth import fitting
from steadfit.depth.measure import tukey_depth
from steadfit.depth.regressor import Seed
from steadfit.depth.structures import Dense


class TukeyMedian(inputs.TableEstimator):
    """A point of about the greatest halfspace depth: ``location_``, with its ``depth_``.

    With ``refine=True`` it is instead the mean of the rows in the bulk, as in RobustCovariance.
    """

    def __init__(self, refine: bool = False, random_state: Seed = 0):
        self.refine = refine
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        table, complete = inputs.read_table(self, X, reset=True)
        inputs.require_rows(complete, table.shape[1] + 2, "there must be more rows than columns")
        inputs.warn_of(inputs.missing_rows_notes(complete))
        rng = np.random.default_rng(self.random_state)
        if self.refine:
            self.location_ = covariance.fit(table, rng).location
            self.depth_ = float(tukey_depth(self.location_[None], table, random_state=rng)[0])
        else:
            fit = fitting.fit(table[:, :0], table, Dense(), rng, refine=False)
            self.location_, self.depth_ = fit.coef[0], fit.depth
        return self
