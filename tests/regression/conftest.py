import io
import subprocess

import numpy as np
import pandas as pd
import pytest

from steadfit.study.deployment import programs


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def table(rng):
    X = pd.DataFrame(rng.standard_normal((150, 2)), columns=["a", "b"])
    return X, (1 + 2 * X.a - X.b + rng.normal(0, 0.5, 150)).to_numpy(copy=True)


@pytest.fixture(scope="session")
def from_r():
    """The table that an R expression gives. It may use a DataFrame, as d."""

    def run(expression, d=None):
        code = "library(robustbase); library(splines); set.seed(0); "
        code += "d <- read.csv('stdin'); " * (d is not None)
        code += f"write.csv({expression}, row.names = FALSE)"
        text = subprocess.check_output(
            [programs("r") / "Rscript", "-e", code],
            input="" if d is None else d.to_csv(index=False),
            text=True,
        )
        return pd.read_csv(io.StringIO(text))

    return run
