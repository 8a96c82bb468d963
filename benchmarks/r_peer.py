"""Running a peer in R, without the cost of starting R or of handing it the data."""

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from steadfit.study.deployment import programs, variables

COV_MCD = "rrcov", "CovMcd(X)"
LMROB = "robustbase", "lmrob(y ~ X)"
SPARSE_LTS = "robustHD", 'sparseLTS(X, y, 0.05, mode = "fraction")'
SCRIPT = """
suppressPackageStartupMessages(library({package}))
options(warn = -1)
data <- file("data", "rb")
while (length(size <- readBin(data, "double", 2))) {{
  X <- matrix(readBin(data, "double", prod(size)), size[1], byrow = TRUE)
  y <- readBin(data, "double", size[1])
  set.seed(0)
  cat(format(tryCatch({{{expression}}}, error = function(e) NaN), digits = 17), "\\n")
}}
"""
# R's clock ticks in milliseconds, so a quick call is timed in batches, after one to warm up.
TIMING = """
time <- function(k) sum(system.time(for (i in seq_len(k)) {call}, gcFirst = FALSE)[1:2]) / k
once <- time(1)
if (once > 1) once else median(replicate(3, time(ceiling(0.1 / max(time(1), 0.002)))))
"""
Data = tuple[np.ndarray, np.ndarray | None]


def rscript() -> Path:
    return programs("r") / "Rscript"


def values_in_r(package: str, expression: str, samples: Sequence[Data]) -> list[np.ndarray]:
    """The numbers that an expression in X and y gives for each sample; one NaN if it fails."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "peer.R").write_text(SCRIPT.format(package=package, expression=expression))
        with Path(folder, "data").open("wb") as file:
            for X, y in samples:
                for part in (X.shape, X, np.zeros(len(X)) if y is None else y):
                    np.asarray(part, float).tofile(file)
        lines = subprocess.check_output(
            [rscript(), "peer.R"], cwd=folder, env=variables("r"), text=True
        )
    return [np.array(line.replace("NA", "NaN").split(), float) for line in lines.splitlines()]


def seconds_in_r(package: str, call: str, X: np.ndarray, y: np.ndarray | None = None) -> float:
    """The median CPU time of ``call``, which may use X and y, on one thread."""
    return float(values_in_r(package, TIMING.format(call=call), [(X, y)])[0][0])
