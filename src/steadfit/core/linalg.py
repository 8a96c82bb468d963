"""Small pieces of linear algebra. Points are columns: x has shape (p, n)."""

from collections.abc import Iterator

import numpy as np

SINGULAR = 1e-12
"""A variance below this, in standardised units, counts as zero."""


def chunks(x: np.ndarray, cells: int = 2**16) -> Iterator[slice]:
    """Ranges of points that fit in the cache, which also bounds the memory of a pass."""
    step = max(1024, cells // max(len(x), 1))
    return (slice(start, start + step) for start in range(0, x.shape[1], step))


def squares(z: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", z, z)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.sqrt(squares(vectors)), 1e-30)


def pseudo_inverse(gram: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(gram)
    kept = values > 1e-13 * values.max(initial=0)
    return vectors[:, kept] / values[kept] @ vectors[:, kept].T
