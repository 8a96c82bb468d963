"""The discriminator's fast paths against the plain matrices that they stand for."""

import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import block_diag
from scipy.special import ndtri

from steadfit.gan import preconditioner
from steadfit.gan.basis import BASES, Terms
from steadfit.gan.discriminator import Design, Sample
from steadfit.gan.penalties import PENALTIES


@pytest.mark.parametrize(("basis", "size"), [("authors", 801), ("text", 1 + 50 + 50 * 51 // 2)])
def test_each_distinct_term_has_one_coefficient(basis, size):
    terms = Terms(BASES[basis], 10)
    assert terms.size == size
    assert len(set(terms.cells)) == size - terms.products.start


def test_penalty_levels_follow_algorithm_2():
    terms = Terms(BASES["authors"], 10)
    where = [0, terms.main.start, terms.products.start]
    l1, l2 = (PENALTIES[name](terms, 2000, 0.3).levels[where] for name in ("l1", "l2"))
    assert_allclose(l1, 0.3 * np.sqrt(np.array([0, np.log(10), np.log(10)]) / 2000))
    assert_allclose(l2, 0.3 * np.sqrt(np.array([0, 10, 100]) / 2000))


@pytest.mark.parametrize("pool_fake", [False, True])
@pytest.mark.parametrize("p", [1, 3])
@pytest.mark.parametrize("basis", BASES)
def test_margins_and_adjoint_match_the_dense_matrix(basis, p, pool_fake):
    rng, terms = np.random.default_rng(0), Terms(BASES[basis], p)
    design = Design(terms, *rng.normal(0, 2, (2, p, 50)), np.arange(50) >= 3, pool_fake)
    matrix = design.dense()
    assert len(matrix) == 47 + (1 if pool_fake else 50)
    coef, weights = rng.standard_normal(terms.size), rng.random(len(matrix))
    assert_allclose(design.margins(coef), matrix @ coef, atol=1e-10)
    assert_allclose(design.adjoint(weights), weights @ matrix, atol=1e-10)


@pytest.mark.parametrize("basis", BASES)
def test_preconditioner_inverts_the_gaussian_gram_matrix(basis, monkeypatch):
    monkeypatch.setattr(preconditioner, "QUADRATURE_POINTS", 30)
    rng, terms = np.random.default_rng(0), Terms(BASES[basis], 3)
    grid = ndtri((np.arange(30) + 0.5) / 30)
    matrix = Sample(terms, np.reshape(np.meshgrid(grid, grid, grid), (3, -1))).dense()
    gram = matrix.T @ matrix / len(matrix)
    block, factor = preconditioner.gaussian_gram(terms)
    blocks = block_diag(np.zeros((terms.pairs.start,) * 2), block, block, block)
    assert_allclose(blocks + factor @ factor.T, gram, atol=1e-8)

    diagonal, vector, *rows = rng.random((6, terms.size))
    rows = np.array(rows)
    inverse = preconditioner.Preconditioner(terms, 0.5)
    inverse.update(diagonal, rows)
    hessian = 0.5 * gram + np.diag(diagonal + preconditioner.RIDGE) + rows.T @ rows
    assert_allclose(hessian @ inverse(vector), vector, atol=1e-6)


@pytest.mark.parametrize(("module", "heavy"), [("losses", "sklearn"), ("spline_gan", "cvxpy")])
def test_heavy_packages_are_not_imported_early(module, heavy):
    code = f"import sys; sys.path[:] = {sys.path}; import steadfit.gan.{module}"
    code += f"; print({heavy!r} in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
