"""Telling the rows that were in a fit from new ones, without keeping them."""

import numpy as np


def row_hashes(X: np.ndarray) -> np.ndarray:
    hashes = np.zeros(len(X), np.uint64)
    for start in range(0, len(X), 8192):
        part = hashes[start : start + 8192]
        for bits in (X[start : start + 8192] + 0.0).view(np.uint64).T:  # + 0.0 makes -0.0 into 0.0
            part ^= bits
            part ^= part >> np.uint64(32)
            part *= np.uint64(0x9E3779B97F4A7C15)
    return hashes


def own_weights(X: np.ndarray, hashes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weight that each row of X had in the fit, and 0 if it is new. Rows are the last axis."""
    asked = row_hashes(X)
    if np.array_equal(asked, hashes):
        return weights
    order = np.argsort(hashes)
    at = order[np.minimum(np.searchsorted(hashes, asked, sorter=order), len(hashes) - 1)]
    return np.where(hashes[at] == asked, weights[..., at], 0)
