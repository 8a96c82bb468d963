"""The discriminator as a linear map from its coefficients to the margins of the points."""

import numpy as np

from steadfit.gan.basis import Terms, hinge_features, hinge_slopes


class Sample:
    """Points (p × count) and their spline features.

    h is a quadratic form in the features, so it and its adjoint are one matrix product each, and
    the count × O(p²) matrix of all terms is never built.
    """

    def __init__(self, terms: Terms, points: np.ndarray):
        self.terms, self.points, self.count = terms, points, points.shape[1]
        self.features = hinge_features(points, terms.basis.knots).reshape(terms.n_features, -1)

    def scores(self, coef: np.ndarray) -> np.ndarray:
        """h at each point."""
        terms, phi = self.terms, self.features
        h = np.einsum("dn,dn->n", terms.matrix(coef, phi.dtype) @ phi, phi)
        h += coef[terms.main].astype(phi.dtype) @ phi
        h += float(coef[0])
        return h

    def totals(self, weights: np.ndarray | None = None) -> np.ndarray:
        """The weighted sum of each term over the points: the adjoint of `scores`."""
        terms, phi = self.terms, self.features
        total = np.empty(terms.size)
        if weights is None:
            weights, weighted = np.ones(self.count, phi.dtype), phi
        else:
            weighted = phi * weights
        total[0] = weights.sum()
        total[terms.main] = phi @ weights
        total[terms.products] = (weighted @ phi.T).take(terms.cells)
        return total

    def input_gradient(self, coef: np.ndarray) -> np.ndarray:
        """∂h/∂z at each point, p × count."""
        terms, phi = self.terms, self.features
        matrix = terms.matrix(coef, phi.dtype)
        outer = (matrix + matrix.T) @ phi
        outer += coef[terms.main, None].astype(phi.dtype)
        slopes = hinge_slopes(self.points, terms.basis.knots)
        return (outer.reshape(slopes.shape) * slopes).sum(axis=0)

    def dense(self) -> np.ndarray:
        """Every term at every point, count × size. Only the reference solver needs it."""
        phi = self.features.astype(float)
        products = phi[self.terms.left] * phi[self.terms.right]
        return np.vstack([np.ones(self.count), phi, products]).T


class Design:
    """One iteration's real and fake points. The margins are h on real ones, then -h on fake ones.

    With `pool_fake` there is a single fake margin, the mean, which halves the cost of a pass.
    """

    def __init__(self, terms: Terms, real: np.ndarray, fake: np.ndarray, pool_fake: bool):
        self.terms, self.dtype = terms, real.dtype
        self.real, self.fake = Sample(terms, real), Sample(terms, fake)
        self.n = self.fake.count  # real points that were set aside still count in the means
        self.fake_mean = self.fake.totals() / self.n if pool_fake else None

    def margins(self, coef: np.ndarray) -> np.ndarray:
        fake = self.fake.scores(coef) if self.fake_mean is None else self.fake_mean[None] @ coef
        return np.concatenate([self.real.scores(coef), -fake], dtype=self.dtype)

    def adjoint(self, weights: np.ndarray) -> np.ndarray:
        """The gradient of `weights @ margins(coef)` in the coefficients."""
        real, fake = weights[: self.real.count], weights[self.real.count :]
        other = self.fake.totals(fake) if self.fake_mean is None else fake[0] * self.fake_mean
        return self.real.totals(real) - other

    def dense(self) -> np.ndarray:
        """The matrix of `margins`."""
        fake = self.fake.dense() if self.fake_mean is None else self.fake_mean
        return np.vstack([self.real.dense(), -fake])

    def split(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Turn weights on the margins into a weight for each real and each fake point."""
        real, fake = weights[: self.real.count], weights[self.real.count :]
        return real, fake if self.fake_mean is None else np.full(self.n, fake[0] / self.n)
