"""Tables that ship with R, and the shapes that real tables take."""

import numpy as np
import pandas as pd
import pytest

import steadfit
from steadfit import DataWarning, DepthRegressor

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::steadfit.DataWarning")


@pytest.mark.parametrize(
    ("data", "formula"),
    [
        ("faithful", "eruptions ~ waiting"),
        ("iris", "Petal.Width ~ Petal.Length + Species"),
        ("education", "Y ~ X1 + X2 + X3"),
        ("salinity", "Y ~ X1 + X2 + X3"),
        ("na.omit(airquality)", "log(Ozone) ~ Wind + Temp"),
    ],
)
def test_ordinary_tables_get_lmrobs_answer(data, formula, from_r):
    theirs, rows = from_r(f"coef(summary(lmrob({formula}, {data})))"), from_r(data)
    for seed in range(3):
        model = steadfit.regress(formula, rows, random_state=seed)
        gaps = model.summary().coef.to_numpy() - theirs.Estimate
        assert (gaps.abs() < theirs["Std. Error"]).all()
        assert np.mean(model.weights_ < 0.1) <= 0.15


@pytest.mark.parametrize(
    ("data", "known", "allowed"),
    [
        ("hbk", range(1, 11), 0),
        ("starsCYG", [7, 9, 11, 20, 30, 34], 0),
        ("stackloss", [4, 21], 2),
        ("wood", [4, 6, 8, 19], 0),
    ],
)
def test_the_classic_outliers_are_found(data, known, allowed, from_r):
    rows = from_r(data).to_numpy()
    found = set(np.flatnonzero(DepthRegressor().fit(rows[:, :-1], rows[:, -1]).outliers_) + 1)
    assert set(known) <= found
    assert len(found - set(known)) <= allowed


@pytest.mark.parametrize("shape", ["two clusters", "skewed", "far level", "curved"])
def test_no_row_is_lost_for_its_predictors(shape, rng):
    n = 3000
    x, level = rng.standard_normal(n), np.arange(n) < 0.3 * n
    x = {"skewed": np.exp(x), "curved": x}.get(shape, x + 12 * level)
    y = 2 * x + rng.standard_normal(n) + 0.2 * x * x * (shape == "curved")
    X = np.c_[x, level] if shape == "far level" else x[:, None]
    y[-300:] += 40
    model = DepthRegressor().fit(X, y + 0.5 * level * (shape == "two clusters"))
    assert np.mean(model.weights_[:-300] < 0.1) < 0.005
    assert not model.weights_[-300:].any()
    assert model.coef_[0] == pytest.approx(2, abs=0.07)


@pytest.mark.parametrize("centre", [0, 3])
def test_of_two_relations_the_one_with_more_rows_wins_and_the_other_is_named(centre, rng):
    x, second = rng.normal(centre, 1, 600), np.arange(600) < 276
    y = np.where(second, -2, 2) * x + rng.normal(0, 0.15, 600)
    with pytest.warns(DataWarning, match="Another fit is .* as good"):
        model = DepthRegressor().fit(x[:, None], y)
    np.testing.assert_allclose([model.coef_[0], model.alternative_[1]], [2, -2], atol=0.05)
    assert DepthRegressor().fit(x[200:, None], y[200:]).alternative_ is None


@pytest.mark.parametrize("kind", ["floor", "binary"])
def test_a_response_that_is_mostly_one_value_is_no_exact_fit(kind, rng):
    X = rng.standard_normal((1000, 2))
    latent = X @ [1, 0.5] + rng.standard_normal(1000) - 0.6
    y = np.maximum(latent, 0) if kind == "floor" else 1.0 * (latent > 0)
    expected = np.linalg.lstsq(np.c_[np.ones(1000), X], y)[0][1:]
    y[:20] = 500
    with pytest.warns(DataWarning, match="is 0 in 6.% of the rows"):
        model = DepthRegressor().fit(X, y)
    np.testing.assert_allclose(model.coef_, expected, rtol=0.2)
    assert model.outliers_[:20].all()
    assert model.outliers_[20:].mean() < 0.02


def test_a_code_for_missing_in_the_response_is_no_floor(table):
    X, y = table
    y[:55] = -99
    model = DepthRegressor().fit(X, y)
    np.testing.assert_allclose(model.coef_, [2, -1], atol=0.15)
    assert model.outliers_[:55].all()


def test_outliers_just_outside_the_noise_pull_less_than_in_lmrob(rng, from_r):
    x = rng.standard_normal(3000)
    d = pd.DataFrame({"x": x, "y": x + rng.standard_normal(3000) + 4 * (np.arange(3000) < 600)})
    theirs = from_r("coef(lmrob(y ~ x, d))", d).x[0]
    assert abs(steadfit.regress("y ~ x", d).intercept_) < 0.7 * theirs
