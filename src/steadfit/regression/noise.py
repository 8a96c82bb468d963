"""The noise about a fit: its covariance, and how its size changes from row to row.

    Cov(noise | x) = Σ · exp(Σ_j a_j z_j + b_j z_j²)

Each z_j is the normal score of a fitted value or of a predictor, which may be a dummy. Σ and the
terms solve the Gaussian likelihood equations with bisquare weights, so outliers have no say.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import betainc, ndtr, ndtri

from steadfit.core.linalg import SINGULAR, squares
from steadfit.regression import tuning
from steadfit.regression.bisquare import at_gaussian, bisquare


@dataclass(frozen=True)
class Term:
    variable: int
    """Its place among the fitted values of the responses, followed by the predictors."""
    knots: np.ndarray
    """Its quantiles at evenly spaced normal scores. Beyond them, the noise stays as it is."""
    linear: float
    quadratic: float

    def log_variance(self, values: np.ndarray) -> np.ndarray:
        z = _scores(values, self.knots)
        return (self.linear + self.quadratic * z) * z


def _scores(values: np.ndarray, knots: np.ndarray) -> np.ndarray:
    return np.interp(values, knots, np.arange(len(knots)) * (2 / (len(knots) - 1)) - 1)


@dataclass(frozen=True)
class Trend:
    """Each row's variance, over that of the table as a whole."""

    terms: tuple[Term, ...] = ()
    offset: float = 0.0
    bounds: tuple[float, float] = (0.0, 0.0)
    """Of the logarithm."""

    def variances(self, fitted: np.ndarray, X: np.ndarray) -> np.ndarray:
        m, logs = fitted.shape[1], np.full(len(X), self.offset)
        for term in self.terms:
            j = term.variable
            logs += term.log_variance(fitted[:, j] if j < m else X[:, j - m])
        return np.exp(logs.clip(*self.bounds))


@dataclass(frozen=True)
class Scatter:
    """The covariance of the noise, in a row whose trend is 1."""

    covariance: np.ndarray
    resolution: np.ndarray
    """No row is judged by a smaller sd than this, in any response."""
    freedom: float

    @property
    def is_exact(self) -> np.ndarray:
        return self.covariance.diagonal() < tuning.ROUNDING**2

    @cached_property
    def believed(self) -> np.ndarray:
        deficit = np.maximum(self.resolution**2 - self.covariance.diagonal(), 0)
        return self.covariance + np.diag(deficit)

    @cached_property
    def whitener(self) -> np.ndarray:
        if len(self.covariance) == 1:
            return self.believed**-0.5
        variances, axes = np.linalg.eigh(self.believed)
        return (axes / np.sqrt(np.maximum(variances, max(SINGULAR / 100, 1e-16 * variances[-1])))).T

    @property
    def blur(self) -> float:
        """The squared distance of a residual that can't be told from zero."""
        return float(self.distances(np.diag(self.resolution)).max())

    def distances(self, residuals: np.ndarray) -> np.ndarray:
        """Squared, for residuals of shape (m, n)."""
        return squares(self.whitener @ residuals)

    def p_values(self, distances: np.ndarray, weights: np.ndarray | float = 0) -> np.ndarray:
        """Hotelling's, with each row's own weight taken out of the covariance."""
        m, share = len(self.covariance), distances / self.freedom
        room = np.maximum(1 - weights * share, 1e-3)
        shape = np.maximum(self.freedom - weights - m + 1, 0.5) / 2
        return betainc(shape, m / 2, room / (room + share))


def fit_scatter(
    residuals: np.ndarray, distances: np.ndarray, resolution: np.ndarray, spent: float
) -> Scatter:
    """The weighted covariance that its own weights give back, from a first guess at distances.

    ``spent`` is the number of parameters that were fitted to each response.
    """
    loss, usual = bisquare(len(residuals)), at_gaussian(len(residuals), tuning.NOISE_CUT)
    n, before = residuals.shape[1], 0.0
    for _ in range(tuning.MOST_STEPS):
        weights = loss.weights(distances, tuning.NOISE_CUT)
        mass = weights.sum()
        freedom = max(mass - spent, 0.5)
        covariance = (residuals * weights) @ residuals.T / (freedom * usual.shrinkage)
        scatter = Scatter(covariance, resolution, freedom)
        if abs(mass - before) < tuning.TOLERANCE * 0.1 * np.sqrt(n):
            break
        distances, before = scatter.distances(residuals), mass
    return scatter


def fit_trend(
    fitted: np.ndarray,
    X: np.ndarray,
    used: np.ndarray,
    distances: np.ndarray,
    voters: np.ndarray,
    blur: float,
) -> Trend:
    """Add the term with the largest score statistic, for as long as one is beyond chance.

    The bar is BIC's log n or more, plus 2 log k for the choice among k variables. Only the
    ``voters`` choose the terms, and all rows fit them.
    """
    m, variables, distances = fitted.shape[1], np.vstack([fitted.T, X.T[used]]), distances + 1e-30
    loss, cut = bisquare(m), tuning.NOISE_CUT
    target = m * at_gaussian(m, cut).shrinkage
    knots = _knots(variables[:, distances < loss.reach(tuning.EFFICIENT_CUT)])
    z = np.array([_scores(*pair) for pair in zip(variables, knots, strict=True)])
    candidates, basis = np.vstack([z, z * z]), np.ones((1, len(distances)))
    bar = max(np.log(len(distances)), tuning.NOISE_BAR) + 2 * np.log(len(variables))
    bounds = np.log([max(tuning.QUIETEST**2, min(blur, 1)), max(distances.max(), 1)]).tolist()
    far = loss.reach(cut)
    chosen, coef, local = [], np.zeros(1), distances
    for _ in range(tuning.NOISE_TERMS):
        weights = loss.weights(local, cut) * voters
        inside, scores = weights > 0, weights * (local / target - 1)
        new = candidates - _projection(basis, inside, candidates).T @ basis
        statistics = (new @ scores) ** 2 / ((new * new) @ inside + 1e-6)
        if statistics.max() * inside.sum() <= bar * (scores @ scores):
            break
        chosen.append(int(statistics.argmax()))
        earlier = coef
        basis, coef = np.vstack([basis, candidates[chosen[-1]]]), np.r_[coef, 0]
        for _ in range(tuning.MOST_STEPS):
            step = _projection(basis, loss.weights(local, cut), local[None] / target - 1)[:, 0]
            size = np.abs(step @ basis).max()
            coef += step / max(size, 1)
            logs = (coef @ basis).clip(*bounds)
            local, before = distances * np.exp(-logs), local
            if np.abs(local / before - 1).max() < tuning.TOLERANCE:
                break
        # A term that closes in on tied rows would make outliers of their neighbours.
        if np.mean((local > far) & (distances < far)) > tuning.NEWLY_CUT:
            chosen, coef = chosen[:-1], earlier
            break
    effects = np.zeros(len(candidates))
    effects[chosen] = coef[1:]
    pairs = effects.reshape(2, -1).T
    places, found = [*range(m), *(m + used).tolist()], np.flatnonzero(pairs.any(axis=1))
    terms = (Term(places[j], knots[j], *map(float, pairs[j])) for j in found)
    return Trend(tuple(terms), float(coef[0]), tuple(bounds))


def _knots(variables: np.ndarray) -> np.ndarray:
    """From the third smallest value to the third largest, moved apart a hair where they tie."""
    ordered, grid = np.sort(variables), np.linspace(-1, 1, tuning.KNOTS)
    n = ordered.shape[1]
    places = np.rint(ndtr(-ndtri(min(3 / n, 0.2)) * grid) * (n - 1)).astype(int)
    knots = ordered[:, places]
    return knots + 1e-9 * (knots[:, -1:] - knots[:, :1]) * grid


def _projection(basis: np.ndarray, weights: np.ndarray, targets: np.ndarray) -> np.ndarray:
    weighted = basis * weights
    return np.linalg.solve(weighted @ basis.T + 1e-9 * np.eye(len(basis)), weighted @ targets.T)
