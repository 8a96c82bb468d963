"""The generator's gradient against finite differences of the paper's objectives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from steadfit.gan.basis import BASES, Terms
from steadfit.gan.discriminator import Sample
from steadfit.gan.generator import Game, Gaussian
from steadfit.gan.losses import LOSSES
from steadfit.gan.solution import Solution
from steadfit.gan.training import make_design

# The generator minimises E_real REAL(h) - E_fake FAKE(h).
REAL = {
    "hinge": lambda h: np.minimum(h, 1),
    "js": lambda h: -np.logaddexp(0, -h),
    "rkl": lambda h: -np.exp(-h),
}
FAKE = {
    ("hinge", "minimax"): lambda h: np.maximum(h, -1),
    ("js", "minimax"): lambda h: np.logaddexp(0, h),
    ("rkl", "minimax"): lambda h: h,
    ("js", "log_d"): lambda h: -np.logaddexp(0, -h),
    ("js", "linear"): lambda h: h,
    ("hinge", "linear"): lambda h: h,
}


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("whitening", ["full", "location"])
@pytest.mark.parametrize(("loss", "generator"), FAKE)
def test_gradient_matches_finite_differences(loss, generator, whitening, basis):
    n, p, rng = 60, 3, np.random.default_rng(0)
    terms, game = Terms(BASES[basis], p), Game(whitening, generator)
    x, noise = rng.standard_normal((2, p, n))
    model = Gaussian(np.zeros(p), np.eye(p)).moved(rng.normal(0, 0.3, (p, p + 1)))
    coef = rng.normal(0, 0.05 if basis == "text" else 0.3, terms.size)

    def objective(step):
        moved = model.moved(step)
        root = (moved if generator == "minimax" else model).root
        view = np.linalg.inv(root) if whitening == "full" else np.eye(p)
        real = Sample(terms, view @ (x - moved.location[:, None])).dense() @ coef
        fake = Sample(terms, view @ moved.root @ noise).dense() @ coef
        return REAL[loss](real).mean() - FAKE[loss, generator](fake).mean()

    steps = 1e-6 * np.eye(p * (p + 1)).reshape(-1, p, p + 1)
    expected = [(objective(step) - objective(-step)) / 2e-6 for step in steps]

    design = make_design(x, noise, model, game, terms, LOSSES[loss])
    margins = design.margins(coef)
    unsmoothed = LOSSES[loss].anchor(np.full_like(margins, 0.5), np.full_like(margins, 1e-12))
    _, weights = LOSSES[loss].smoothed(margins, unsmoothed, n)
    gradient = game.gradient(model, design, noise, Solution(coef, weights, 0.0, 0))
    assert np.abs(expected).max() > 0.05
    assert_allclose(gradient.ravel(), expected, rtol=1e-5, atol=1e-6)
