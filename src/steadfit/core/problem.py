"""A regression in well-conditioned coordinates, and the way back from them."""

from dataclasses import dataclass, replace

import numpy as np

from steadfit.core.linalg import squares
from steadfit.core.scales import MAD_TO_SD, spread, standardise
from steadfit.core.structures import Dense


def reined(points: np.ndarray, reach: float = 2) -> np.ndarray:
    """Weights that draw far points in to ``reach`` times the typical length."""
    lengths = np.sqrt(squares(points))
    limit = reach * spread(lengths[None])[0] / MAD_TO_SD
    return limit / np.maximum(lengths, limit)


def whitener(points: np.ndarray) -> np.ndarray:
    """A matrix that makes the bulk of the points about round and of unit size, about zero."""
    near = points * reined(points)
    values, axes = np.linalg.eigh(near @ near.T / points.shape[1])
    sizes = np.sqrt(np.maximum(values, 1e-12 * values.max(initial=0) + 1e-30))
    # A cluster inflates the variance along itself, but hardly the median. Across a dummy the
    # median says nothing.
    some = points[:, :: 1 + points.shape[1] // 5000]
    return axes / np.clip(spread(axes.T @ some), sizes / 4, sizes) @ axes.T


@dataclass(frozen=True)
class Problem:
    """Coefficients have shape (1 + p, m). Without an intercept, their first row stays zero."""

    x: np.ndarray
    y: np.ndarray
    structure: Dense
    intercept: bool

    @property
    def n(self) -> int:
        return self.y.shape[1]

    @property
    def freedom(self) -> float:
        """Parameters for each response."""
        return self.intercept + self.structure.freedom(len(self.x), len(self.y)) / len(self.y)

    @property
    def half(self) -> int:
        """The fewest rows that a fit may rest on."""
        return min(int(self.n + self.freedom + len(self.y)) // 2, self.n)

    def rows(self, which: np.ndarray) -> "Problem":
        return replace(self, x=self.x[:, which], y=self.y[:, which])

    def zero(self) -> np.ndarray:
        return np.zeros((1 + len(self.x), len(self.y)))

    def residuals(self, coef: np.ndarray) -> np.ndarray:
        return self.y - coef[1:].T @ self.x - coef[0, :, None]

    def centred(self, points: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The points about their weighted mean if there is an intercept, and that mean."""
        mean = points @ weights / weights.sum() * self.intercept
        return points - mean[:, None], mean

    def least_squares(self, weights: np.ndarray, start: np.ndarray) -> np.ndarray:
        """Weighted, within the structure, and with each response in units of its own noise."""
        (x, x_mean), (y, y_mean) = self.centred(self.x, weights), self.centred(self.y, weights)
        x *= np.sqrt(weights)
        y *= np.sqrt(weights)
        noise = np.sqrt(squares((y - start[1:].T @ x).T)) + 1e-7 if len(y) > 1 else np.ones(1)
        slopes = self.structure.solve(x, y / noise[:, None], start[1:] / noise) * noise
        return np.vstack([y_mean - x_mean @ slopes, slopes])


@dataclass(frozen=True)
class Units:
    x_centre: np.ndarray
    x_scale: np.ndarray
    mixing: np.ndarray | None
    y_centre: np.ndarray
    y_scale: np.ndarray

    def slopes_map(self) -> np.ndarray:
        """From whitened slopes to the data's, but for the responses' scale."""
        mixing = np.eye(len(self.x_scale)) if self.mixing is None else self.mixing
        return mixing.T / self.x_scale[:, None]

    def restore(self, coef: np.ndarray) -> np.ndarray:
        slopes = coef[1:] if self.mixing is None else self.mixing.T @ coef[1:]
        slopes = slopes / self.x_scale[:, None] * self.y_scale
        return np.vstack([self.y_centre + coef[0] * self.y_scale - self.x_centre @ slopes, slopes])


def prepare(
    X: np.ndarray, Y: np.ndarray, structure: Dense, intercept: bool
) -> tuple[Problem, Units]:
    x, x_centre, x_scale = standardise(X, intercept, common=structure.shares_scale)
    y, y_centre, y_scale = standardise(Y, intercept)
    mixing = whitener(x) if structure.uses_every_predictor else None
    problem = Problem(x if mixing is None else mixing @ x, y, structure, intercept)
    return problem, Units(x_centre, x_scale, mixing, y_centre, y_scale)
