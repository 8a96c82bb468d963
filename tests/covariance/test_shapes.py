"""Long tails and skewed columns, and the outliers that look like them."""

import numpy as np
import pytest
from scipy import stats

from steadfit import RobustCovariance

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::steadfit.DataWarning")
SHAPES = {
    "lognormal": lambda z, rng: np.exp(z),
    "exponential": lambda z, rng: -stats.norm.logsf(z),
    "t in each column": lambda z, rng: stats.t.ppf(stats.norm.cdf(z), 5),
    "multivariate t": lambda z, rng: z / np.sqrt(rng.chisquare(5, (len(z), 1)) / 5),
    "counts": lambda z, rng: stats.poisson.ppf(stats.norm.cdf(z), 1),
    "floor": lambda z, rng: np.maximum(z, 0.1),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_tails_stay_and_a_far_group_goes(shape):
    rng = np.random.default_rng(0)
    X = SHAPES[shape](rng.multivariate_normal(np.zeros(5), 0.6 * np.eye(5) + 0.4, 3000), rng)
    clean, new = X[:1500], X[1500:]
    for table in (clean, np.vstack([clean, new[:160] + 15 * X.std(axis=0)])):
        model = RobustCovariance().fit(table)
        ratios = model.covariance_.diagonal() / clean.var(axis=0)
        assert 0.85 < ratios.min() <= ratios.max() < 2  # with the far group, they would be 20
        assert 0.01 < np.mean(model.p_values(new) < 0.025) < 0.05
        assert (model.p_values_[1500:] < 0.025).all()
        assert len(model.non_gaussian_) == 5


@pytest.mark.parametrize("kind", ["drift", "wider", "garbled", "units", "thin"])
@pytest.mark.parametrize("p", [3, 20])
def test_a_third_of_outliers_that_trail_off_is_no_tail(kind, p):
    rng = np.random.default_rng(p)
    root = np.linalg.qr(rng.standard_normal((p, p)))[0] * np.geomspace(0.02, 1, p)
    z, k = rng.standard_normal((1500, p)), 500
    z[:k] += (kind == "drift") * rng.uniform(2, 20, (k, 1)) / np.sqrt(p)
    z[:k] *= 4 if kind == "wider" else 1
    z[:k, 0] *= 10 if kind == "thin" else 1
    X = 5 + z @ root.T
    X[:k, 0] += (kind == "garbled") * rng.uniform(-10, 10, k)
    X[:k, 0] *= 2.54 if kind == "units" else 1
    whitened = np.linalg.solve(root, np.linalg.solve(root, RobustCovariance().fit(X).covariance_).T)
    assert np.linalg.norm(whitened - np.eye(p)) < 2 * np.sqrt(p * (p + 1) / 1000)


def test_a_small_skewed_table_keeps_its_tails():
    tables = np.random.default_rng(0).lognormal(size=(6, 100, 4))
    tables[:, 0, 0] = 1000
    flags = np.array([RobustCovariance().fit_predict(X) < 0 for X in tables])
    assert flags[:, 0].all()
    assert flags[:, 1:].mean() < 0.06  # a Gaussian core flags half of them


@pytest.mark.parametrize("slips", [1, 3])
def test_slips_in_a_very_long_tail_do_not_carry_its_variance(slips):
    z = np.random.default_rng(2).multivariate_normal([0, 0], [[1, 0.5], [0.5, 1]], 90)
    X = np.c_[z[:, 0], np.exp(3 * z[:, 1])]
    clean, largest = X[:, 1].std(), np.argsort(X[:, 1])[-slips:]
    for factor in 10, 100:
        slipped = X.copy()
        slipped[largest, 1] *= factor
        assert RobustCovariance().fit(slipped).covariance_[1, 1] ** 0.5 < 4 * clean
