"""y = f(x) + noise, for uniform x and an f whose Fourier coefficients have smoothness 2; p is 1."""

import numpy as np

from steadfit.data.sample import Sample
from steadfit.regression.fourier import fourier_basis

SERIES = 2 * np.arange(1.0, 65)[:, None] ** -2.5


def draw(rng: np.random.Generator, n: int, p: int) -> Sample:
    x = rng.random((n, 1))
    y = fourier_basis(x[:, 0], len(SERIES)) @ SERIES + rng.standard_normal((n, 1))
    return Sample(x, y, {"series": SERIES})
