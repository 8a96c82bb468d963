"""Kendall's τ, made consistent for the normal correlation, with the MAD for the scales."""

from itertools import combinations

import numpy as np
from scipy.stats import kendalltau, median_abs_deviation

from steadfit.data.sample import Parameters, Sample
from steadfit.methods import Method


def fit(sample: Sample, seed: int) -> Parameters:
    columns = sample.X.T
    tau = np.eye(len(columns))
    for i, j in combinations(range(len(columns)), 2):
        tau[i, j] = tau[j, i] = kendalltau(columns[i], columns[j]).statistic
    scale = median_abs_deviation(sample.X, scale="normal")
    return {"covariance": np.sin(np.pi / 2 * tau) * np.outer(scale, scale)}


METHODS = [Method("kendall_mad", "Kendall with MAD", fit, colour="#CC79A7")]
