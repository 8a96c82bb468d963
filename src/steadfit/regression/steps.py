"""The two halves of a step of reweighted least squares, for several fits at once."""

import numpy as np

from steadfit.core.linalg import chunks
from steadfit.core.problem import Problem
from steadfit.core.structures import Dense


def least_squares(
    problem: Problem, weights: np.ndarray, coef: np.ndarray, residuals: np.ndarray
) -> np.ndarray:
    """A fit for each row of weights. What its rows don't determine stays as in ``coef``."""
    if type(problem.structure) is not Dense:
        return np.array([problem.least_squares(*both) for both in zip(weights, coef, strict=True)])
    return coef + normal_step(problem.design, weights, residuals)


def normal_step(design: np.ndarray, weights: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    """Solve the normal equations. All fits may share the design, or each have its own."""
    gram = pull = np.zeros(())
    for part in chunks(design.reshape(-1, design.shape[-1])):
        weighted = design[..., part] * weights[:, None, part]
        gram = gram + weighted @ design[..., part].mT
        pull = pull + weighted @ residuals[..., part].mT
    diagonal = np.einsum("kii->ki", gram)
    diagonal += 1e-13 * diagonal + 1e-30  # no more than rounding, and it keeps them solvable
    return np.linalg.solve(gram, pull)


def residual_shapes(
    residuals: np.ndarray, weights: np.ndarray, resolution: np.ndarray
) -> np.ndarray:
    """Each fit's weighted covariance of the residuals, scaled to a determinant of 1."""
    m, mass = residuals.shape[1], weights.sum(axis=1)[:, None]
    shapes = (residuals * weights[:, None]) @ residuals.mT / mass[:, None]
    diagonal = np.einsum("kii->ki", shapes)
    # Toward the diagonal, by an amount that matters only if the rows are few beside the responses.
    diagonal += diagonal * ((m / mass) ** 2 + 1e-12) + resolution**2
    return shapes / np.exp(np.linalg.slogdet(shapes).logabsdet / m)[:, None, None]


def squared_distances(
    residuals: np.ndarray, weights: np.ndarray, resolution: np.ndarray
) -> np.ndarray:
    """r'Γ⁻¹r for the shape Γ of the weighted residuals, none of which is known to be zero.

    A response's ``resolution`` is the size of a residual that can't be told from zero.
    """
    if residuals.shape[1] == 1:
        return residuals[:, 0] ** 2 + resolution**2
    inverses = np.linalg.inv(residual_shapes(residuals, weights, resolution))
    blur = np.einsum("kii,i->k", inverses, resolution**2)
    return np.abs(np.einsum("kmn,kmn->kn", inverses @ residuals, residuals)) + blur[:, None]
