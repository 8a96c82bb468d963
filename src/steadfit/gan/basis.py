"""Spline bases, and the layout of a pairwise discriminator's coefficients."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

LINEAR = -np.inf  # a knot that stands for t itself


def hinge_features(t: np.ndarray, knots: Sequence[float]) -> np.ndarray:
    """Return (t - knot)₊ for each knot, along a new first axis; `LINEAR` gives t."""
    features = np.empty((len(knots), *t.shape), t.dtype)
    for feature, knot in zip(features, knots, strict=True):
        if knot == LINEAR:
            feature[...] = t
        else:
            (t - knot).clip(0, np.inf, out=feature)
    return features


def hinge_slopes(t: np.ndarray, knots: Sequence[float]) -> np.ndarray:
    """Return the derivatives of `hinge_features` in t, as booleans."""
    return np.stack([t > knot for knot in knots])


@dataclass(frozen=True)
class Basis:
    """The hinges of one coordinate, and which products of them the discriminator has.

    Products between two coordinates are always present. Within a coordinate there are either
    all products or only the squares.
    """

    knots: tuple[float, ...]
    squares_only: bool

    def own_products(self) -> tuple[np.ndarray, np.ndarray]:
        """The pairs of knots that are multiplied within a coordinate."""
        k = len(self.knots)
        first, second = np.diag_indices(k) if self.squares_only else np.triu_indices(k)
        return first, second


BASES = {
    "authors": Basis((LINEAR, -1.0, 0.0, 1.0), squares_only=True),
    "text": Basis((-2.0, -1.0, 0.0, 1.0, 2.0), squares_only=False),
}


class Terms:
    """The terms of h(z) = γ₀ + γ₁'φ(z) + φ(z)'Γφ(z) in p dimensions.

    φ holds p features for each knot in turn. The coefficient vector is γ₀, γ₁, the products
    within a coordinate, then a block of knots × knots products for each pair of coordinates.
    """

    def __init__(self, basis: Basis, p: int):
        self.basis, self.p = basis, p
        k = len(basis.knots)
        self.n_features = k * p
        feature = np.arange(k * p).reshape(k, p)
        own_a, own_b = basis.own_products()
        c, d = np.triu_indices(p, 1)
        pair_a, pair_b = np.broadcast_arrays(feature.T[c, :, None], feature.T[d, None, :])
        # The two features that each product multiplies.
        self.left = np.r_[feature[own_a].ravel(), pair_a.ravel()]
        self.right = np.r_[feature[own_b].ravel(), pair_b.ravel()]
        self.size = 1 + k * p + len(self.left)
        self.main = slice(1, 1 + k * p)
        self.products = slice(1 + k * p, self.size)
        self.pairs = slice(self.size - pair_a.size, self.size)
        rows, columns = np.sort([self.left, self.right], axis=0)
        self.cells = rows * self.n_features + columns  # positions in the flattened Γ

    def matrix(self, coef: np.ndarray, dtype: np.dtype) -> np.ndarray:
        """Return Γ, upper triangular."""
        flat = np.zeros(self.n_features**2, dtype)
        flat[self.cells] = coef[self.products]
        return flat.reshape(self.n_features, -1)
