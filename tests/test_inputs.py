"""What all the estimators for users' tables do alike."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import steadfit
from steadfit import (
    DataWarning,
    DepthGraphicalModel,
    DepthRegressor,
    OutlierDetector,
    RobustCovariance,
    RobustPCA,
    SplineGAN,
    plots,
)


@pytest.fixture
def X():
    return np.random.default_rng(0).standard_normal((150, 3))


def test_a_masked_cell_is_missing_wherever_it_is(X):
    masked = np.ma.masked_array(X, X[4, 0] == X)
    with pytest.warns(DataWarning, match="1 row") as caught:
        model = DepthRegressor().fit(X[:, 1:], masked[:, 0])
    assert caught[0].filename == __file__
    assert model.unscored_.nonzero()[0].tolist() == [4]
    assert np.isnan(model.p_values(X[:, 1:], masked[:, 0])).nonzero()[0].tolist() == [4]
    for call in (steadfit.SplineGAN().fit, lambda table: steadfit.tukey_depth(X[0], table)):
        with pytest.raises(ValueError, match="1 NaN cell"):
            call(masked)


def test_pandas_na_and_none_are_missing_in_new_rows(X):
    table = pd.DataFrame(X, columns=list("abc"), dtype="Float64")
    bulk, line = (
        RobustCovariance().fit(table),
        DepthRegressor().fit(table[["a"]], table.iloc[:, 1:]),
    )
    table.loc[2, "b"] = pd.NA
    assert np.isnan(line.p_values(table[["a"]], table.iloc[:, 1:])).sum() == 1
    drawn = plots.distances(bulk, table, ax=Figure().subplots())
    assert sum(len(points.get_offsets()) for points in drawn.collections) == 149
    assert np.isnan(bulk.p_values(pd.DataFrame([{"a": None, "b": None, "c": None}]))).all()


@pytest.mark.parametrize("model", [RobustCovariance(), DepthRegressor()])
def test_a_failed_fit_leaves_nothing_of_the_last(model, X):
    model.fit(X, X.sum(axis=1) + np.sin(np.arange(150)))
    with pytest.raises(ValueError, match="Too few rows"):
        model.fit(X[:1, :1], X[:1, 0])
    with pytest.raises(NotFittedError):
        model.predict(X[:, :1])


def test_the_raw_graph_warns_of_missing_rows_and_keeps_no_old_bulk(X):
    model = DepthGraphicalModel(1).fit(X)
    X[:30, 0] = np.nan
    with pytest.warns(DataWarning, match="30 rows"):
        model.set_params(refine=False).fit(X)
    assert not hasattr(model, "bulk_")


def test_new_rows_of_the_wrong_shape_are_refused(X):
    with pytest.raises(ValueError, match="y must have 5 rows of 2"):
        DepthRegressor().fit(X[:, :1], X[:, 1:]).p_values(X[:5, :1], X[:5, 1:].T)
    matrices = np.random.default_rng(1).standard_normal((150, 2, 3))
    with pytest.raises(ValueError, match=r"matrices of \(2, 3\)"):
        steadfit.TraceRegressor(1).fit(matrices, X[:, 0]).predict(matrices[:, :, :2])


@pytest.mark.parametrize("kind", [RobustCovariance, RobustPCA, DepthRegressor, SplineGAN])
def test_polars_frames_get_the_checks_of_pandas_ones(kind):
    frame = pl.DataFrame(np.random.default_rng(0).normal(size=(60, 3)), list("abc"))
    dated = frame.with_columns(day=pl.int_range(60).cast(pl.Date))
    with pytest.raises(ValueError, match="olumn day holds datetime"):
        kind().fit(dated, frame["a"])
    if kind is not SplineGAN:
        with pytest.raises(ValueError, match="same order"):
            kind().fit(frame, frame["a"]).predict(frame.select("b", "a", "c"))


@pytest.mark.filterwarnings("ignore::steadfit.DataWarning")
@pytest.mark.parametrize("kind", [RobustCovariance, OutlierDetector])
def test_a_polars_frame_is_filled_as_a_pandas_one_is(kind):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 3)), columns=list("abc"))
    table.iloc[3, 1] = np.nan
    filled = kind().fit(frame := pl.from_pandas(table)).impute(frame)
    pd.testing.assert_frame_equal(filled.to_pandas(), kind().fit(table).impute(table))


def test_the_gan_can_end_a_pipeline():
    X = np.random.default_rng(0).normal(5, 3, (200, 2))
    pipeline = make_pipeline(StandardScaler(), SplineGAN()).set_output(transform="pandas")
    assert pipeline.fit(X)[-1].location_ == pytest.approx([0, 0], abs=0.2)
