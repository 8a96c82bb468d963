"""Every estimator beside its peer: from 100 to 100,000 rows, and at four times the columns."""

import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from r_peer import COV_MCD, LMROB, SPARSE_LTS, seconds_in_r
from sklearn.covariance import GraphicalLasso, MinCovDet
from sklearn.exceptions import ConvergenceWarning
from timing import header, ratio, row, run_one, side_by_side

import steadfit
from steadfit.data.sample import Sample
from steadfit.data.scenario import Scenario
from steadfit.regression.fourier import fourier_basis


def seconds(call: Callable[..., Any], *arguments: Any) -> float:
    calls = {"": partial(call, *arguments)}
    once = side_by_side(calls, repeats=1)[""]
    return once if once > 0.3 else side_by_side(calls, repeats=5)[""]


def cov_mcd(sample: Sample) -> float:
    return seconds_in_r(*COV_MCD, sample.X)


def min_cov_det(sample: Sample) -> float:
    return seconds(MinCovDet(random_state=0).fit, sample.X)


def mcd_and_lasso(sample: Sample) -> float:
    lasso = GraphicalLasso(0.05, covariance="precomputed")
    return seconds(lambda X: lasso.fit(MinCovDet(random_state=0).fit(X).covariance_), sample.X)


def lmrob(sample: Sample) -> float:
    """Once for each response, on the flattened predictors or the Fourier terms."""
    X = sample.X.reshape(len(sample.X), -1)
    X = np.ascontiguousarray(fourier_basis(X[:, 0], 9)[:, 1:]) if X.shape[1] == 1 else X
    responses = np.asarray(sample.y).T
    return seconds_in_r(*LMROB, X, responses[0].copy()) * len(responses)


def sparse_lts(sample: Sample) -> float:
    return seconds_in_r(*SPARSE_LTS, sample.X, np.ravel(sample.y))


ROWS = 100, 1000, 10_000, 100_000
# name: the estimator, its data, the base number of columns, and the peer
CASES: dict[str, tuple[Any, str, int, Callable[[Sample], float] | None]] = {
    "RobustCovariance": (steadfit.RobustCovariance(), "gaussian/B", 6, cov_mcd),
    "SplineGAN": (steadfit.SplineGAN(), "gaussian/B", 4, min_cov_det),
    "TukeyMedian": (steadfit.TukeyMedian(), "gaussian/B", 6, None),
    "DepthGraphicalModel": (steadfit.DepthGraphicalModel(), "graph/B", 8, mcd_and_lasso),
    "dense": (steadfit.DepthRegressor(), "linear/shifted", 6, lmrob),
    "dense, not refined": (steadfit.DepthRegressor(refine=False), "linear/shifted", 6, None),
    "sparse, auto": (steadfit.DepthRegressor("auto"), "linear@sparsity=4/shifted", 40, sparse_lts),
    "4 responses": (steadfit.DepthRegressor(), "linear@m=4/shifted", 6, lmrob),
    "reduced rank": (steadfit.DepthRegressor(rank=1), "linear@m=4@rank=1/shifted", 6, lmrob),
    "TraceRegressor": (steadfit.TraceRegressor(1), "trace/shifted", 3, lmrob),
    "FourierRegressor": (steadfit.FourierRegressor(n_terms=9), "fourier/shifted", 1, lmrob),
    "FunctionalRegressor": (steadfit.FunctionalRegressor(), "linear/shifted", 30, None),
}


def library(rng: np.random.Generator) -> None:
    """Seconds, the peak MB that the fit allocates, and the peer's time over ours."""
    warnings.simplefilter("ignore", ConvergenceWarning)
    header("estimator", "peer", "p", *(f"n = {n:,}" for n in ROWS), "n = 1,000, 4p")
    for name, (model, data, p, peer) in CASES.items():
        cells = []
        for n, columns in [*((n, p) for n in ROWS), (1000, p * (2 if "trace" in data else 4))]:
            sample = Scenario.parse(f"{data}/n={n}/p={columns}/epsilon=0.15").draw(rng)
            y = None if sample.y is None else sample.y.squeeze()
            tracemalloc.start()
            model.fit(sample.X, y)
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            ours = seconds(model.fit, sample.X, y)
            versus = f", {ratio(peer(sample), ours)}×" if peer else ""
            cells.append(f"{ours:.2g} s, {peak:.0f} MB{versus}")
        row(name, peer.__name__ if peer else "none", p, *cells)


if __name__ == "__main__":
    run_one(library)
