"""The Fourier basis on [0, 1]."""

from math import ceil

import numpy as np


def fourier_basis(x: np.ndarray, terms: int) -> np.ndarray:
    """1, √2 cos 2πx, √2 sin 2πx, √2 cos 4πx and so on, as columns: orthonormal on [0, 1]."""
    j = np.arange(terms)
    angles = 2 * np.pi * np.outer(x, (j + 1) // 2)
    return np.where(j % 2 | (j == 0), np.cos(angles), np.sin(angles)) * np.where(j, np.sqrt(2), 1)


def terms_for(n: int, smoothness: float) -> int:
    """The number that balances bias and variance: Gao's Theorem 3.1."""
    return ceil(n ** (1 / (2 * smoothness + 1)) - 1e-9)
