"""y = 1 + B'x + noise, for standard normal x and m responses.

B may have few nonzero rows, or low rank. The noise is normal, or Student's t with ``df``.
"""

import numpy as np

from steadfit.data.sample import Sample


def draw(
    rng: np.random.Generator,
    n: int,
    p: int,
    m: int = 1,
    sparsity: int = 0,
    rank: int = 0,
    df: float = 0,
) -> Sample:
    X, slopes = rng.standard_normal((n, p)), rng.choice([-1.0, 1.0], (p, m))
    if sparsity:
        slopes[rng.permutation(p) >= sparsity] = 0
    if rank:
        slopes = slopes[:, :rank] @ rng.choice([-1.0, 1.0], (rank, m))
    noise = rng.standard_t(df, (n, m)) if df else rng.standard_normal((n, m))
    return Sample(X, 1 + X @ slopes + noise, {"coef": np.vstack([np.ones(m), slopes])})
