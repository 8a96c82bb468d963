"""The discriminator's losses, as functions of the margins: h on real points, -h on fake ones.

A loss is n times the paper's -K, up to a constant. A point's weight is minus the loss's slope in
its margin. A kink is a maximum over the weight; `smoothed` adds a quadratic that holds the weight
near an anchor, which is the augmented Lagrangian of the method of multipliers.
"""

from abc import ABC, abstractmethod

import numpy as np

# Exponents stay in this range, where float32 neither overflows nor meets slow subnormal numbers.
EXPONENT = 30.0


class Loss(ABC):
    """A convex, non-increasing function of the margins."""

    name: str
    default_lambda0: float
    curvature: float  # the Hessian in h, over both samples, when real and fake are alike
    pool_fake = False  # whether only the mean of the fake margins matters
    kinked = False  # whether `smoothed` depends on its anchor

    @abstractmethod
    def smoothed(self, margins: np.ndarray, anchor: np.ndarray, n: int) -> tuple[float, np.ndarray]:
        """Return the smoothed loss and the weights."""

    def slack(self, margins: np.ndarray, weights: np.ndarray, n: int) -> float:
        """The loss's share of the duality gap: zero when `weights` are right for `margins`."""
        return 0.0

    def first_anchor(self, margins: np.ndarray, n: int) -> np.ndarray:
        """A guess at the weights, before any are known."""
        return np.full_like(margins, 0.5)


def _smoothed_ramp(x: np.ndarray, anchor: np.ndarray, width: float) -> tuple[float, np.ndarray]:
    """Σ max(x, 0) as the maximum over a in [0, 1] of a x - width (a - anchor)² / 2, and that a."""
    slope = (anchor + x / width).clip(0, 1)
    moved = slope - anchor
    return float(slope @ x) - width / 2 * float(moved @ moved), slope


def _ramp_slack(x: np.ndarray, slope: np.ndarray) -> float:
    return float(((x > 0) - slope) @ x)


class Hinge(Loss):
    """Σ max(0, 1 - margin), which bounds the total variation distance."""

    name, default_lambda0, curvature, kinked = "hinge", 0.1, 1.0, True
    width = 0.5

    def smoothed(self, margins: np.ndarray, anchor: np.ndarray, n: int) -> tuple[float, np.ndarray]:
        return _smoothed_ramp(1 - margins, anchor, self.width)

    def slack(self, margins: np.ndarray, weights: np.ndarray, n: int) -> float:
        return _ramp_slack(1 - margins, weights)


class JensenShannon(Loss):
    """Σ log(1 + exp(-margin)), the logistic loss."""

    name, default_lambda0, curvature = "js", 0.025, 0.4

    def smoothed(self, margins: np.ndarray, anchor: np.ndarray, n: int) -> tuple[float, np.ndarray]:
        bounded = margins.clip(-EXPONENT, EXPONENT)
        odds = np.exp(-bounded)
        total = 1 + odds
        beyond = np.maximum(bounded - margins, 0)
        return float((np.log(total) + beyond).sum()), odds / total


class ReverseKL(Loss):
    """Σ exp(-h) over real points, plus n max(mean of h over fake points, -9).

    The floor keeps K below 10, so that there is an optimum even when the samples are separable.
    """

    name, default_lambda0, curvature, pool_fake, kinked = "rkl", 0.3, 1.0, True, True
    floor, width = -9.0, 1.0

    def smoothed(self, margins: np.ndarray, anchor: np.ndarray, n: int) -> tuple[float, np.ndarray]:
        weights = np.exp(-margins.clip(-EXPONENT, EXPONENT))
        above = -float(margins[-1]) - self.floor
        held = float(anchor[-1]) / n
        share = min(max(held + above / self.width, 0.0), 1.0)
        fake = share * above - self.width / 2 * (share - held) ** 2 + self.floor
        weights[-1] = n * share
        return float(weights[:-1].sum()) + n * fake, weights

    def slack(self, margins: np.ndarray, weights: np.ndarray, n: int) -> float:
        return n * _ramp_slack(-margins[-1:] - self.floor, weights[-1:] / n)

    def first_anchor(self, margins: np.ndarray, n: int) -> np.ndarray:
        return np.full_like(margins, n)


LOSSES: dict[str, Loss] = {loss.name: loss for loss in (Hinge(), JensenShannon(), ReverseKL())}
