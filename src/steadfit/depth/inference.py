"""What the rows determine of a dense fit, and how well."""

import numpy as np

from steadfit.core.linalg import SINGULAR, pseudo_inverse, squares
from steadfit.core.problem import reined
from steadfit.core.scales import standardise
from steadfit.covariance.gaussian import truncation_factor
from steadfit.depth import fitting


def independent_columns(X: np.ndarray, intercept: bool) -> np.ndarray:
    """The columns that are no linear combination of the intercept and those before them."""
    x = np.vstack([np.full(len(X), float(intercept)), standardise(X, intercept)[0]])
    x *= reined(x)
    gram = x @ x.T
    sizes, kept = gram.diagonal().copy(), np.zeros(len(x), bool)
    for j in range(len(x)):
        kept[j] = gram[j, j] > SINGULAR * sizes[j]
        if kept[j]:
            gram[j + 1 :, j + 1 :] -= np.outer(gram[j + 1 :, j], gram[j, j + 1 :] / gram[j, j])
    return kept[1:]


def coefficient_variances(fit: fitting.Regression) -> np.ndarray:
    """Of least squares on the kept rows, the intercept first, for noise of unit variance."""
    problem, weights, to_slopes = fit.problem, fit.refit.weights, fit.units.slopes_map()
    x, mean = problem.centred(problem.x, weights)
    gram = (x * weights) @ x.T
    inverse, origin = pseudo_inverse(gram), mean + fit.units.x_centre @ to_slopes
    first = (1 / weights.sum() + origin @ inverse @ origin) * problem.intercept
    # Cutting the tails costs precision: the cut moves with the fit.
    widening = truncation_factor(len(problem.y), fit.refit.lost)
    variances = np.r_[first, (to_slopes @ inverse * to_slopes).sum(axis=1)] * widening
    # What the kept rows say nothing of, such as a level whose rows were all cut, has no bound.
    maps = np.vstack([origin * problem.intercept, to_slopes])
    unseen = squares((maps - maps @ inverse @ gram).T) > 1e-6 * squares(maps.T) + 1e-12 * (
        np.arange(len(maps)) == 0
    )
    return np.where(unseen, np.inf, variances)
