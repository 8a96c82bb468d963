"""A Gaussian fitted to weighted points. Points are columns throughout: x has shape (p, n)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from steadfit.core.linalg import SINGULAR, chunks, squares


@dataclass(frozen=True)
class Gaussian:
    mean: np.ndarray
    covariance: np.ndarray
    mass: float
    """The number of points behind it: the sum of their weights."""

    @classmethod
    def fit(cls, x: np.ndarray, weights: np.ndarray | None = None) -> "Gaussian":
        """With weights of 0 and 1, these are the mean and the unbiased sample covariance."""
        weights = np.ones(x.shape[1]) if weights is None else np.asarray(weights, float)
        mass, root = weights.sum(), np.sqrt(weights)
        mean, scatter = x @ weights / mass, np.zeros((len(x), len(x)))
        for part in chunks(x):
            centred = x[:, part] - mean[:, None]
            centred *= root[part]
            scatter += centred @ centred.T
        return cls(mean, scatter / max(mass - 1, 1), mass)

    @cached_property
    def spectrum(self) -> tuple[np.ndarray, np.ndarray]:
        """Ascending variances, kept off zero, and their axes."""
        variances, axes = np.linalg.eigh(self.covariance)
        return np.maximum(variances, max(SINGULAR / 100, 1e-16 * variances.max(initial=0))), axes

    @cached_property
    def whitener(self) -> np.ndarray:
        variances, axes = self.spectrum
        return (axes / np.sqrt(variances)).T

    @property
    def log_determinant(self) -> float:
        return float(np.log(self.spectrum[0]).sum())

    def whiten(self, x: np.ndarray) -> np.ndarray:
        return self.whitener @ (x - self.mean[:, None])

    def distances(self, x: np.ndarray) -> np.ndarray:
        """Squared Mahalanobis distances."""
        return np.concatenate([squares(self.whiten(x[:, part])) for part in chunks(x)])

    def scaled(self, factor: float) -> "Gaussian":
        return Gaussian(self.mean, factor * self.covariance, self.mass)

    def held_out(self, distances: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Take each point's own weight out of the fit; give a Beta variate and its first shape.

        For a Gaussian point the variate is Beta(shape, p/2), and small means far. At weight 0 this
        is Hotelling's F for a new point, and at weight 1 it is Wilks' Beta for a fitted one.
        """
        others = self.mass - weights
        lever, share = self.mass / others, distances / max(self.mass - 1, 1)
        room = np.maximum(1 - weights * lever * share, 1e-300)
        variate = room / (room + lever**2 * share * others / (others + 1))
        return variate, np.maximum(others - len(self.mean), 0.5) / 2

    def p_values(self, distances: np.ndarray, weights: np.ndarray) -> np.ndarray:
        variate, shape = self.held_out(distances, weights)
        return special.betainc(shape, max(len(self.mean), 1) / 2, variate)


def truncation_factor(p: int, lost: float) -> float:
    """What makes up for the variance that is lost with this share of the farthest points."""
    return (1 - lost) / special.chdtr(p + 2, special.chdtri(p, lost)) if lost > 0 else 1.0
