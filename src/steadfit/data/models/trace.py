"""y = 1 + <B, X> + noise, for a p by p standard normal X and a B of low rank."""

import numpy as np

from steadfit.data.sample import Sample


def draw(rng: np.random.Generator, n: int, p: int, rank: int = 1) -> Sample:
    left, right = rng.standard_normal((2, p, rank))
    slopes = left @ right.T
    slopes = (2 * slopes / np.linalg.norm(slopes)).reshape(-1, 1)
    X = rng.standard_normal((n, p, p))
    y = 1 + X.reshape(n, -1) @ slopes + rng.standard_normal((n, 1))
    return Sample(X, y, {"coef": np.vstack([1, slopes])})
