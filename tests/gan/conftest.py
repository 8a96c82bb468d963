from itertools import product

import numpy as np
import pytest


@pytest.fixture(params=product(("hinge", "js", "rkl"), ("l1", "l2")), ids="_".join)
def pair(request):
    """Each loss with each penalty."""
    return request.param


@pytest.fixture
def contaminated():
    """A function of (n, p) that gives rows, the first tenth of them a cluster, and the truth."""

    def draw(n, p):
        rng = np.random.default_rng(0)
        truth = 0.5 ** np.abs(np.subtract.outer(range(p), range(p)))
        X = rng.standard_normal((n, p)) @ np.linalg.cholesky(truth).T
        X[: n // 10] = 5 + rng.standard_normal((n // 10, p))
        return X, truth

    return draw
