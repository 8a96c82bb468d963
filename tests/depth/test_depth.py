from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest

from steadfit import DepthRegressor, regression_depth, tukey_depth


def brute_force(vectors):
    """Count in whole numbers, along a direction inside every cell that the vectors cut out."""
    vectors = np.asarray(vectors, np.int64)
    d = vectors.shape[1]
    planes = np.vstack([vectors, np.eye(d, dtype=np.int64)])
    if d == 2:
        corners = [(np.array([-v[1], v[0]]), v, 0 * v) for v in planes]
    else:  # start on the edge between two planes, then step off each in turn
        edges = ((np.cross(a, b), a) for a, b in product(planes, repeat=2))
        corners = [(edge, np.cross(edge, a), a) for edge, a in edges]
    directions = np.array(
        [
            i * 10**10 * edge + j * 10**4 * along + k * off
            for edge, along, off in corners
            for i, j, k in product([1, -1], repeat=3)
            if edge.any()
        ]
    )
    return Fraction(int((directions @ vectors.T >= 0).sum(axis=1).min()), len(vectors))


@pytest.mark.parametrize("d", [2, 3])
@pytest.mark.parametrize("seed", range(15))
def test_tukey_depth_is_the_brute_force_count_with_ties(d, seed):
    rng = np.random.default_rng(seed)
    X, point = rng.integers(-2, 3, (12, d)), rng.integers(-1, 2, d)
    X[:, -1] *= seed % 5 > 0  # sometimes all in one plane
    assert tukey_depth(point, X) == pytest.approx(float(brute_force(X - point)))


@pytest.mark.parametrize(("p", "intercept"), [(1, 1), (2, None), (2, 0), (3, None)])
@pytest.mark.parametrize("seed", range(10))
def test_regression_depth_is_the_brute_force_count_with_ties(p, intercept, seed):
    rng = np.random.default_rng(seed)
    X, coef = rng.integers(-2, 3, (12, p)), rng.integers(-2, 3, p)
    residuals = rng.integers(-2, 3, 12)
    design = X if intercept is None else np.c_[np.ones(12), X]
    expected = float(brute_force(design * residuals[:, None]))
    # Tenths have no exact binary form, so the ties are ties only up to rounding.
    y = (X @ coef + (intercept or 0) + residuals) / 10
    assert regression_depth(X, y, coef / 10, intercept and intercept / 10) == pytest.approx(
        expected
    )


@pytest.mark.parametrize(("p", "m"), [(1, 1), (2, 1), (0, 3)])
def test_depth_is_affine_invariant(p, m):
    rng = np.random.default_rng(0)
    X, Y, B = rng.normal(size=(60, p)), rng.normal(size=(60, m)), 0.1 * rng.normal(size=(m, p))
    G, H = rng.normal(size=(p, p)) * 1e6, rng.normal(size=(m, m)) * np.geomspace(1e-4, 1e4, m)
    if p:
        moved = H.T @ B @ np.linalg.inv(G).T
        before = regression_depth(X, Y, B, 0)
        after = regression_depth(X @ G + 5e6, Y @ H, moved, -5e6 * moved.sum(axis=1))
    else:
        before, after = tukey_depth(Y[:5] / 3, Y), tukey_depth(Y[:5] / 3 @ H + 7, Y @ H + 7)
    np.testing.assert_allclose(after, before)
    assert np.max(before) > 0.2


def test_the_search_finds_the_depth_of_a_normal_population():
    X = np.random.default_rng(0).standard_normal((20_000, 6))
    assert tukey_depth([1, 0, 0, 0, 0, 0], X) == pytest.approx(0.1587, abs=0.01)


def test_the_search_is_an_upper_bound_close_to_the_exact_depth():
    X = np.random.default_rng(0).standard_normal((300, 3))
    # A fourth coordinate that is always zero changes no depth, but calls for the search.
    searched = tukey_depth(np.c_[X[:5] / 2, np.zeros(5)], np.c_[X, np.zeros(300)])
    exact = tukey_depth(X[:5] / 2, X)
    assert (exact <= searched).all()
    assert (searched <= exact + 0.02).all()


def test_sparse_directions_give_the_least_depth_over_supports():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((200, 6)), rng.standard_normal(200)
    y += 0.4 * X.sum(axis=1)
    least = min(regression_depth(X[:, pair], y, [0, 0]) for pair in combinations(range(6), 2))
    assert least <= regression_depth(X, y, np.zeros(6), sparsity=1) <= least + 0.025
    assert regression_depth(X, y, np.zeros(6)) < least - 0.05


@pytest.mark.parametrize("seed", range(5))
def test_the_raw_line_is_within_a_row_of_the_deepest(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.standard_normal((30, 1)), rng.standard_cauchy(30)
    lines = (np.polyfit(x[pair, 0], y[list(pair)], 1) for pair in combinations(range(30), 2))
    deepest = max(regression_depth(x, y, [slope], intercept) for slope, intercept in lines)
    assert DepthRegressor(refine=False).fit(x, y).depth_ >= deepest - 1 / 30 - 1e-9
