"""The discriminator's losses, as functions of the margins: h on real points, -h on fake ones.

A loss is n times the paper's -K, up to a constant. A point's weight is minus the loss's slope in
its margin. A kink is a maximum over the weight; `smoothed` adds a quadratic that holds the weight
near an anchor, which is the augmented Lagrangian of the method of multipliers.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

# Exponents stay in this range, where float32 neither overflows nor meets slow subnormal numbers.
EXPONENT = 30.0


class Anchor(NamedTuple):
    """The weights about which kinks are smoothed, and over what width of margin."""

    weights: np.ndarray
    width: np.ndarray | float = 1.0


class Loss(ABC):
    """A convex, non-increasing function of the margins."""

    name: str
    default_lambda0: float
    curvature: float  # the Hessian in h, over both samples, when real and fake are alike
    pool_fake = False  # whether only the mean of the fake margins matters

    @abstractmethod
    def smoothed(self, margins: np.ndarray, anchor: Anchor, n: int) -> tuple[float, np.ndarray]:
        """Return the smoothed loss and the weights."""

    def slack(self, margins: np.ndarray, weights: np.ndarray, n: int) -> float:
        """The loss's share of the duality gap: zero when `weights` are right for `margins`."""
        return 0.0

    def first_anchor(
        self, margins: np.ndarray, real_weights: np.ndarray, leverage: np.ndarray, n: int
    ) -> Anchor:
        """Where to start, given the real points' past weights and their leverage."""
        return Anchor(real_weights)

    def bend(self, weights: np.ndarray, leverage: np.ndarray) -> np.ndarray:
        """Roughly the smoothed loss's second derivative at real points with small weights."""
        return weights


def _smoothed_ramp(
    x: np.ndarray, anchor: np.ndarray, width: np.ndarray | float
) -> tuple[float, np.ndarray]:
    """Σ max(x, 0) as the maximum over a in [0, 1] of a x - width (a - anchor)² / 2, and that a."""
    slope = (anchor + x / width).clip(0, 1)
    moved = slope - anchor
    return float(slope @ x) - float((width * moved) @ moved) / 2, slope


def _ramp_slack(x: np.ndarray, slope: np.ndarray) -> float:
    return float(((x > 0) - slope) @ x)


class Hinge(Loss):
    """Σ max(0, 1 - margin), which bounds the total variation distance."""

    name, default_lambda0, curvature = "hinge", 0.1, 0.6
    width, usual_leverage = 0.5, 4.0

    def _widths(self, leverage: np.ndarray) -> np.ndarray:
        # A far point's margin moves fast, and a narrow kink there would force short steps.
        return self.width * np.maximum(1, leverage / self.usual_leverage) ** 1.5

    def smoothed(self, margins: np.ndarray, anchor: Anchor, n: int) -> tuple[float, np.ndarray]:
        return _smoothed_ramp(1 - margins, *anchor)

    def slack(self, margins: np.ndarray, weights: np.ndarray, n: int) -> float:
        return _ramp_slack(1 - margins, weights)

    def first_anchor(
        self, margins: np.ndarray, real_weights: np.ndarray, leverage: np.ndarray, n: int
    ) -> Anchor:
        fake_weights = (1.5 - margins[-n:]).clip(0, 1)
        widths = np.concatenate([self._widths(leverage), np.full_like(fake_weights, self.width)])
        return Anchor(np.concatenate([real_weights, fake_weights]), widths)

    def bend(self, weights: np.ndarray, leverage: np.ndarray) -> np.ndarray:
        return weights / self._widths(leverage)


class JensenShannon(Loss):
    """Σ log(1 + exp(-margin)), the logistic loss."""

    name, default_lambda0, curvature = "js", 0.025, 0.3

    def smoothed(self, margins: np.ndarray, anchor: Anchor, n: int) -> tuple[float, np.ndarray]:
        bounded = margins.clip(-EXPONENT, EXPONENT)
        odds = np.exp(-bounded)
        total = 1 + odds
        beyond = (bounded - margins).clip(0, np.inf)
        return float((np.log(total) + beyond).sum()), odds / total


class ReverseKL(Loss):
    """Σ exp(-h) over real points, plus n max(mean of h over fake points, -9).

    The floor keeps K below 10, so that there is an optimum even when the samples are separable.
    """

    name, default_lambda0, curvature, pool_fake = "rkl", 0.3, 0.7, True
    floor = -9.0

    def smoothed(self, margins: np.ndarray, anchor: Anchor, n: int) -> tuple[float, np.ndarray]:
        weights = np.exp(-margins.clip(-EXPONENT, EXPONENT))
        fake, share = _smoothed_ramp(self._above(margins), anchor.weights[-1:] / n, anchor.width)
        weights[-1] = n * share[0]
        return float(weights[:-1].sum()) + n * (self.floor + fake), weights

    def slack(self, margins: np.ndarray, weights: np.ndarray, n: int) -> float:
        return n * _ramp_slack(self._above(margins), weights[-1:] / n)

    def first_anchor(
        self, margins: np.ndarray, real_weights: np.ndarray, leverage: np.ndarray, n: int
    ) -> Anchor:
        return Anchor(np.array([float(n)]))

    def _above(self, margins: np.ndarray) -> np.ndarray:
        return -margins[-1:].astype(float) - self.floor


LOSSES: dict[str, Loss] = {loss.name: loss for loss in (Hinge(), JensenShannon(), ReverseKL())}
