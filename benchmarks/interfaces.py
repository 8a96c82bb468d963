"""The command and the workflow, end to end: CPU seconds and peak memory of whole processes."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
from r_peer import rscript
from timing import header, ratio, row, run_one

from steadfit.data.scenario import Scenario
from steadfit.study.deployment import variables

MIN_COV_DET = """import sys, pandas, sklearn.covariance
sklearn.covariance.MinCovDet(random_state=0).fit(pandas.read_csv(sys.argv[1]))"""
IN_R = "table <- read.csv(commandArgs(TRUE), colClasses = 'numeric'); fit <- {}"


def cost(*command: object) -> tuple[float, float]:
    """CPU seconds and peak MB, on one thread."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(list(map(str, command)), env=variables("main"), **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def command(rng: np.random.Generator) -> None:
    """Each command on a CSV of contamination B, and its peers' times over ours."""
    print(f"steadfit --help: {cost('steadfit', '--help')[0]:.2f} s\n")
    variants = [["covariance"], ["covariance", "--out"], ["regress", "--response", "c0"], ["graph"]]
    # name: the variant that it is compared with, and its command
    peers = {
        "MinCovDet": (0, [sys.executable, "-c", MIN_COV_DET]),
        "CovMcd": (0, [rscript(), "-e", IN_R.format("rrcov::CovMcd(table)")]),
        "lmrob": (2, [rscript(), "-e", IN_R.format("robustbase::lmrob(c0 ~ ., table)")]),
    }
    header("rows", "columns", *map(" ".join, variants), *peers)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        for n, p in [(1000, 10), (1000, 40), (100_000, 10), (1_000_000, 10)]:
            X = Scenario.parse(f"gaussian/B/n={n}/p={p}/epsilon=0.1").draw(rng).X
            pyarrow.csv.write_csv(pa.table({f"c{j}": x for j, x in enumerate(X.T)}), file)
            ours = [
                cost("steadfit", *words, *[folder] * ("--out" in words), file) for words in variants
            ]
            ratios = [
                # At a million rows MinCovDet takes minutes, and is not the fastest peer.
                "–"
                if name == "MinCovDet" and n > 100_000
                else ratio(cost(*peer, file)[0], ours[k][0])
                for name, (k, peer) in peers.items()
            ]
            row(n, p, *(f"{seconds:.1f} s, {peak:.0f} MB" for seconds, peak in ours), *ratios)


def workflow(rng: np.random.Generator) -> None:
    """What the workflow itself costs: the oracle's fits take no time, so this is all overhead."""
    snakemake = ["snakemake", "--cores", 1, "--config", "name=overhead", "rehearse=False"]
    blocks = [f"results/overhead/fits/oracle/{panel}-0.npz" for panel in ("epsilon", "n", "p")]
    shutil.rmtree("results/overhead", ignore_errors=True)
    header("what", "CPU seconds")
    row("planning the full run", f"{cost(*snakemake, '--dry-run')[0]:.1f}")
    first, again = (cost("snakemake", *blocks, *snakemake[1:])[0] for _ in range(2))
    row("a call with nothing to do", f"{again:.1f}")
    row("one of 21 jobs that simulate or fit", f"{(first - again) / 21:.2f}")


if __name__ == "__main__":
    run_one(command, workflow)
