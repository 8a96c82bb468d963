"""The limited-memory BFGS direction, on top of a preconditioner."""

from collections import deque

import numpy as np
from scipy.linalg.blas import daxpy, ddot


class Memory:
    """The latest steps and the changes of gradient that they caused.

    A "scaled" vector has been through the preconditioner. The caller scales each gradient for its
    stopping test anyway, so keeping the scaled changes saves a second application.
    """

    def __init__(self, length: int):
        self.pairs: deque[tuple[np.ndarray, np.ndarray, np.ndarray, float]] = deque(maxlen=length)
        self.gain = 1.0

    def add(self, step: np.ndarray, change: np.ndarray, scaled_change: np.ndarray) -> None:
        curvature, norm = ddot(step, change), ddot(change, scaled_change)
        if curvature > 1e-9 * norm > 0:
            self.pairs.append((step, change, scaled_change, curvature))
            self.gain = curvature / norm

    def direction(self, gradient: np.ndarray, scaled: np.ndarray) -> np.ndarray:
        """The two-loop recursion. BLAS is called directly, as call overhead is most of its cost."""
        residual, direction, shares = -gradient, -scaled, []
        for step, change, scaled_change, curvature in reversed(self.pairs):
            shares.append(ddot(step, residual) / curvature)
            residual = daxpy(change, residual, a=-shares[-1])
            direction = daxpy(scaled_change, direction, a=-shares[-1])
        direction *= self.gain
        for step, change, _, curvature in self.pairs:
            direction = daxpy(step, direction, a=shares.pop() - ddot(change, direction) / curvature)
        return direction
