"""A method in Python: the moments of the rows that are nearest the median."""

import numpy as np

from steadfit.methods import Method


def fit(sample, seed, keep=0.8):
    distance = np.linalg.norm(sample.X - np.median(sample.X, axis=0), axis=1)
    near = sample.X[distance <= np.quantile(distance, keep)]
    return {"location": near.mean(axis=0), "covariance": np.cov(near.T)}


METHODS = [Method("trimmed", "Trimmed", fit, colour="#009E73")]
