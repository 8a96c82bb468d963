"""From the mixture back to the table: the rows and cells that count, and their moments."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from steadfit.core.scales import in_units
from steadfit.covariance import cells, tuning
from steadfit.covariance.bulk import Scorer
from steadfit.covariance.em import moments
from steadfit.covariance.gaussian import Gaussian, truncation_factor
from steadfit.covariance.layout import Layout
from steadfit.covariance.margins import Margin, winsorised
from steadfit.covariance.mixture import Mixture, Posterior


@dataclass(frozen=True)
class Trust:
    weights: np.ndarray
    lost: np.ndarray
    """The cells that are missing or wrong, with the rows of the table as columns."""
    wrong: np.ndarray
    """The cells that the rows of the bulk gave up, in the table's own shape."""

    @classmethod
    def of(
        cls, X: np.ndarray, gaps: np.ndarray, layout: Layout, on: np.ndarray, posterior: Posterior
    ) -> Trust:
        """``on`` marks the rows that the mixture saw. One with no free cell is kept unjudged."""
        weights, lost = 1.0 * (gaps[:, layout.free].all(axis=1) & ~gaps.all(axis=1)), gaps.T.copy()
        weights[on] = posterior.weights
        if posterior.lost is not None:
            lost[np.ix_(layout.free, on)] = posterior.lost
        for j in np.setdiff1d(np.arange(len(lost)), layout.scored):
            lost[j] |= (
                np.abs(in_units(X[:, j], layout.centre[j], layout.scale[j])) > layout.reach[j]
            )
        return cls(weights, lost, lost.T & ~gaps & (weights > 0.5)[:, None])

    @cached_property
    def clean(self) -> np.ndarray:
        """The weights, but 0 for a row that gave up a cell, as that was not in the fit."""
        return self.weights * ~self.wrong.any(axis=1)

    def effective_rows(self, p: int) -> float:
        """Those that have a given pair of cells; but enough to spare for p columns."""
        mass = self.weights.sum()
        used = 1 - self.lost.mean(axis=0) @ self.weights / mass
        return float(np.clip(p + 3, mass * used**2, mass))


def scorer_of(
    X: np.ndarray,
    layout: Layout,
    trust: Trust,
    margins: list[Margin],
    mixture: Mixture,
    has_ties: bool,
) -> Scorer:
    whole = _own_moments(X, layout, trust.weights, trust.lost, mixture, margins, has_ties)
    scorer = Scorer(layout, whole, margins, mixture.bulk, mixture.wrong_cells)
    latent = mixture.bulk if margins or mixture.bulk.tail else scorer.free
    return replace(scorer, latent=replace(latent, mass=trust.effective_rows(len(layout.free))))


def _own_moments(
    X: np.ndarray,
    layout: Layout,
    weights: np.ndarray,
    lost: np.ndarray,
    mixture: Mixture,
    margins: list[Margin],
    has_ties: bool,
) -> Gaussian:
    """The plain mean and covariance of the bulk's trusted cells, in all columns."""
    p, latent, back = len(lost), mixture.bulk, np.argsort(layout.free)
    is_gaussian = not (margins or latent.tail)
    if is_gaussian and len(back) == p and not has_ties:
        return Gaussian(latent.mean[back], latent.covariance[np.ix_(back, back)], latent.mass)
    x = layout.standardise(X)
    for j in (layout.free[margin.column] for margin in margins):
        if (trusted := ~lost[j] & (weights > 0.5)).any():
            x[j] = winsorised(x[j], trusted)
    whole = Gaussian.fit(np.where(lost, 0, x), weights)
    for _ in range(tuning.MOST_STEPS if lost.any() else 0):
        before, whole = whole, moments(cells.view(whole, x, lost), weights)
        sizes = np.sqrt(whole.covariance.diagonal()) + 1e-300
        move = (whole.covariance - before.covariance) / sizes / sizes[:, None]
        if np.abs(move).max() < 0.1 * tuning.TOLERANCE / np.sqrt(len(X)):
            break
    factor = truncation_factor(len(back), mixture.posterior.edge) if is_gaussian else 1
    return replace(whole, covariance=whole.covariance * factor)
