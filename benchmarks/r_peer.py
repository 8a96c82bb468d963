"""Timing a peer in R, without the cost of starting R or of handing it the data."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from steadfit.study.deployment import programs

SCRIPT = """
suppressPackageStartupMessages(library({package}))
X <- matrix(readBin("X", "double", {n} * {p}), {n}, byrow = TRUE)
y <- readBin("y", "double", {n})
set.seed(0)
cat(median(replicate({repeats}, sum(system.time({call})[1:2]))))
"""


def seconds_in_r(
    package: str, call: str, X: np.ndarray, y: np.ndarray | None = None, repeats: int = 3
) -> float:
    """The median CPU time of ``call``, which may use X and y, on one thread."""
    script = SCRIPT.format(package=package, call=call, n=len(X), p=X.shape[1], repeats=repeats)
    command = [programs("r", Path(__file__).parents[1]) / "Rscript", "-e", script]
    with tempfile.TemporaryDirectory() as folder:
        X.tofile(Path(folder, "X"))
        (np.zeros(len(X)) if y is None else y).tofile(Path(folder, "y"))
        one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        return float(subprocess.check_output(command, cwd=folder, env=one_thread))
