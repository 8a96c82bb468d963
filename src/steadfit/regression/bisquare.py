"""Tukey's bisquare and the S-scale, for residuals of one or several responses.

Everything here takes squared distances d². With t = max(1 - u²/c², 0) for a cut c, the loss is
ρ = 1 - t³ and the weight is t². For one response u = d. For m of them, u is the power of d whose
median and 99% quantile are those of one Gaussian residual, so that a cut means the same for any m.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import chdtri

from steadfit.regression import tuning


@dataclass(frozen=True)
class Bisquare:
    m: int
    power: float
    unit: float
    """u² = (d² / unit)^power."""

    def closeness(self, distances: np.ndarray, cut: float) -> np.ndarray:
        """t: 1 on the fit, and 0 from the cut on."""
        if self.m == 1:
            return np.maximum(1 - distances * cut**-2, 0)
        return 1 - np.minimum(distances / self.reach(cut), 1) ** self.power

    def reach(self, cut: float) -> float:
        """The squared distance at which the weight ends."""
        return self.unit * cut ** (2 / self.power)

    def weights(self, distances: np.ndarray, cut: float) -> np.ndarray:
        return self.closeness(distances, cut) ** 2

    def step_weights(self, distances: np.ndarray, cut: float) -> np.ndarray:
        """With a faint tail, by which a level whose rows are all cut finds its way back."""
        return self.weights(distances, cut) + tuning.TAIL / (1 + distances)

    def derivatives(self, distances: np.ndarray, cut: float) -> np.ndarray:
        """ψ', for ψ = weight × residual; with several responses, its mean over directions."""
        t = self.closeness(distances, cut)
        return t * (t - 4 * self.power / self.m * (1 - t))

    def scale_step(
        self, distances: np.ndarray, variances: np.ndarray, shares: np.ndarray, target: float
    ) -> np.ndarray:
        """Newton's step in log s² toward Σ share · ρ(d / s) = target, for each row of distances."""
        t = self.closeness(distances / variances[:, None], tuning.S_CUT)
        squared = t * t
        second, third = squared @ shares, (squared * t) @ shares
        step = (1 - target - third) / (3 * (second - third) + 1e-9)
        return variances * np.exp(np.minimum(np.maximum(step, -1.5), 1.5) / self.power)


@cache
def bisquare(m: int) -> Bisquare:
    one, several = chdtri(1, [0.5, 0.01]), chdtri(m, [0.5, 0.01])
    power = float(np.log(one[1] / one[0]) / np.log(several[1] / several[0]))
    return Bisquare(m, power, float(several[0] / one[0] ** (1 / power)))


@dataclass(frozen=True)
class AtGaussian:
    """What a cut does to Gaussian noise."""

    shrinkage: float
    """The weighted variance, over the true one."""
    inefficiency: float
    """The variance of the coefficients, over that of least squares."""


@cache
def at_gaussian(m: int, cut: float) -> AtGaussian:
    d, loss = chdtri(m, (np.arange(500) + 0.5) / 500), bisquare(m)
    w = loss.weights(d, cut)
    return AtGaussian(
        float(w @ d / w.sum() / m),
        float(np.mean(w * w * d) / m / loss.derivatives(d, cut).mean() ** 2),
    )
