import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.utils.estimator_checks import parametrize_with_checks

from steadfit import DataWarning, RobustCovariance

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::steadfit.DataWarning")


@pytest.fixture
def base():
    X = np.random.default_rng(3).standard_normal((120, 3))
    X[:12] += 8
    return pd.DataFrame(X, columns=list("abc"))


def flags(X):
    return RobustCovariance().fit(X).predict(X) < 0


@pytest.mark.parametrize("n", [60, 700, 5000])
@pytest.mark.parametrize("rounded", [False, True])
def test_flags_do_not_depend_on_units_a_shift_or_any_order(n, rounded):
    rng = np.random.default_rng(n)
    X = rng.gamma(6, size=(n, 4))
    X[: n // 6] = 11 + 0.3 * rng.standard_normal((n // 6, 4))
    X = X.round() if rounded else X
    expected, rows = flags(X), rng.permutation(n)
    assert expected.any()
    for changed in [X * 1e-150, X * 1e150, X * [1e-6, 1, 1e6, 3], X + 1e9, -X, X[:, [2, 0, 3, 1]]]:
        np.testing.assert_array_equal(flags(changed), expected)
    np.testing.assert_array_equal(flags(X[rows]), expected[rows])


@pytest.mark.parametrize("dtype", [np.float32, np.int32])
def test_other_number_types(base, dtype):
    np.testing.assert_array_equal(flags((base * 1e6).astype(dtype)), flags(base))


def test_one_huge_cell_flags_its_row_and_moves_nothing(base):
    base.loc[50, "b"] = np.nan
    others = RobustCovariance().fit(base)
    base.loc[50, "b"] = 1e200
    np.testing.assert_allclose(
        RobustCovariance().fit(base).covariance_, others.covariance_, atol=2e-3
    )
    assert flags(base)[50]


def test_repeated_rows_are_not_clumps(base):
    model = RobustCovariance().fit(pd.concat([base] * 8))
    np.testing.assert_allclose(model.location_, base[12:].mean(), atol=0.05)
    assert model.contamination_ == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize("d", [5.0, np.arange(120) % 7 == 0, np.arange(120) % 2])
def test_a_column_of_one_or_two_values_is_named_and_flags_nothing(base, d):
    table = base.assign(d=d)
    with pytest.warns(DataWarning, match="column d"):
        model = RobustCovariance().fit(table)
    np.testing.assert_array_equal(model.predict(table) < 0, flags(base))
    assert model.covariance_[3, 3] == pytest.approx(table.d[12:].var(), abs=0.01)


def test_relations_on_all_rows_are_named_and_change_no_flag(base):
    table = base.assign(d=base.a + base.b, e=base.c)
    model = RobustCovariance().fit(table)
    assert model.relations_ == ["d = a + b", "e = c"]
    np.testing.assert_array_equal(model.predict(table) < 0, flags(base))
    centred = (table - model.location_).to_numpy()
    by_hand = np.einsum("ij,jk,ik->i", centred, model.precision_, centred)
    np.testing.assert_allclose(model.mahalanobis(table), by_hand)


@pytest.mark.parametrize("whole_numbers", [False, True])
def test_rows_that_break_a_relation_are_flagged(base, whole_numbers):
    base = (5 * base).round() if whole_numbers else base
    plane = 1 + 2 * base.a - base.b
    table = base.assign(c=plane.where(base.index >= 35, plane + 9 + abs(base.c)), d=2 * base.a)
    model = RobustCovariance().fit(table)
    assert model.relations_ == ["c = 1 + 2 a - b", "d = 2 a"]
    assert (model.predict(table)[:35] == -1).all()
    assert (model.predict(table)[35:] == -1).sum() < 8


def test_rounded_columns_that_often_agree_are_no_relation():
    rng = np.random.default_rng(0)
    X = (3 * rng.normal(size=(2000, 1)) + 0.25 * rng.normal(size=(2000, 2))).round()
    model = RobustCovariance().fit(X)
    assert model.relations_ == []
    assert model.contamination_ < 0.02


def test_rows_with_gaps_are_scored_unless_they_have_no_cell(base):
    base.loc[[5, 60], "a"] = base.loc[20] = np.nan
    with pytest.warns(DataWarning, match="gaps in 2 rows|no cell: 1 row"):
        model = RobustCovariance().fit(base)
    assert np.flatnonzero(model.unscored_).tolist() == [20]
    np.testing.assert_array_equal(np.isnan(model.p_values(base)), model.unscored_)
    away = base.loc[60, ["b", "c"]] - model.location_[1:]
    expected = away @ np.linalg.solve(model.covariance_[1:, 1:], away)
    assert model.mahalanobis(base)[60] == pytest.approx(expected)
    assert model.predict(base)[[5, 60]].tolist() == [-1, 1]


def test_errors_name_their_cause(base):
    with pytest.raises(ValueError, match=r"more rows than columns .* at least 32"):
        RobustCovariance().fit(np.ones((20, 30)))
    with pytest.raises(ValueError, match="Column a has scale"):
        RobustCovariance().fit(base * 1e200)
    with pytest.raises(ValueError, match="alpha must be"):
        RobustCovariance(alpha=5).fit(base)
    base.loc[49, "b"] = np.inf
    with pytest.raises(ValueError, match="Column b holds an infinite value in row 50"):
        RobustCovariance().fit(base)


def test_no_small_table_of_few_values_breaks_it():
    rng = np.random.default_rng(0)
    for _ in range(300):
        p = rng.integers(1, 6)
        X = rng.choice([0, 1, 2, 3.5, 1e9][: rng.integers(1, 6)], (p + 2 + rng.integers(25), p))
        model = RobustCovariance().fit(X)
        assert np.isfinite(model.covariance_).all()
        assert ((model.p_values(X) >= 0) & (model.p_values(X) <= 1)).all()


@parametrize_with_checks([RobustCovariance()])
def test_scikit_learns_conventions(estimator, check):
    check(estimator)


def test_it_serves_linear_discriminant_analysis():
    rng = np.random.default_rng(0)
    y = np.arange(400) % 2
    X = rng.standard_normal((400, 3)) + 3 * y[:, None]
    lda = LinearDiscriminantAnalysis("lsqr", covariance_estimator=RobustCovariance()).fit(X, y)
    assert lda.score(X, y) > 0.98


def test_a_bootstrap_sample_is_not_contaminated():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((50, 5))[rng.integers(50, size=50)]
    assert RobustCovariance().fit(X).contamination_ < 0.06


def test_a_column_that_varies_only_by_rounding_is_constant(base):
    table = base.assign(d=np.resize([0.3, 0.1 + 0.2, 0.7 - 0.4], len(base)))
    assert RobustCovariance().fit(table).degenerate_columns_ == ["d"]


def test_a_relation_in_a_bare_majority_of_wide_float32_rows():
    X = (np.random.default_rng(0).standard_normal((500, 15)) + 100).astype(np.float32)
    X[225:, -1] += (2 * X[225:, 0] - X[225:, 1]) - X[225:, -1]
    model = RobustCovariance().fit(X)
    assert len(model.relations_) == 1
    assert (model.predict(X)[:225] == -1).mean() > 0.98


@pytest.mark.parametrize("column", ["text", pd.Timestamp("2020-01-01"), np.nan])
def test_a_column_that_is_not_numbers_is_named(base, column):
    with pytest.raises(ValueError, match="Column odd"):
        RobustCovariance().fit(base.assign(odd=column))


def test_a_masked_cell_is_missing(base):
    masked = np.ma.masked_equal(base.to_numpy(), base.a[40])
    assert np.isnan(RobustCovariance().fit(masked).cell_residuals(masked)[40, 0])
