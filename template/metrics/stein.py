"""A metric: Stein's loss, tr(A) - log det(A) - p for A = inverse(truth) @ estimate."""

import numpy as np

from steadfit.study.metrics import Metric


def stein(estimate, truth):
    ratio = np.linalg.solve(truth["covariance"], estimate["covariance"])
    return np.trace(ratio) - np.log(np.linalg.det(ratio)) - len(ratio)


METRICS = [Metric("stein", "Stein's loss", stein)]
