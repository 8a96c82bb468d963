"""The committed record of the last full run: saving it, rendering it, and comparing with it."""

import argparse
import math
import shutil
import subprocess
from pathlib import Path

import pandas as pd

from steadfit.files import write_json, write_text
from steadfit.plugins import documents, study_folder
from steadfit.publish import render as rendering
from steadfit.publish.agreement import LIMIT, against
from steadfit.publish.results import KEY, Results

REFERENCE = study_folder() / "paper" / "reference"
PARTS = ("summary.csv", "design.json", "examples.json")
FOLDERS = ("environments", "tuned")


def _copy(source: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for folder in (folder for folder in FOLDERS if (source / folder).is_dir()):
        shutil.rmtree(target / folder, ignore_errors=True)
        shutil.copytree(source / folder, target / folder)
    for part in [*PARTS, *(f"{name}.csv" for name in Results(source).design["analyses"])]:
        shutil.copy(source / part, target)


def first_fits(run: Path) -> pd.DataFrame:
    """One fit of each method, for a test to repeat: small, simulated and contaminated if it can."""
    fits = pd.read_csv(run / "errors.csv", low_memory=False)
    fits = fits[(fits.replicate == 0) & fits.failure.isna() & ~fits.eq(math.inf).any(axis=1)]
    order = fits.assign(is_real=fits.p == 0, is_clean=fits.epsilon == 0)
    order = order.sort_values(["is_real", "is_clean", "n", "p"], kind="stable")
    chosen = fits.loc[order.drop_duplicates("method").index].sort_values("method")
    return chosen.drop(columns=["replicate", "seconds", "failure", "warning"])


def save(run: Path) -> None:
    """Make a finished run the reference."""
    # Before the copies, which would mark the checkout as changed.
    commit = subprocess.check_output(
        ["git", "describe", "--always", "--dirty", "--abbrev=40"], text=True, cwd=study_folder()
    )
    rendering.compile_paper(run, strict=True)
    _copy(run, REFERENCE)
    for name in documents():
        shutil.copy(run / f"{name}.pdf", REFERENCE)
    write_text(REFERENCE / "first_fits.csv", first_fits(run).to_csv(index=False))
    results = Results(run)
    for name in results.design["tables"]:
        shutil.copy(run / "tables" / f"{name}.csv", REFERENCE)
    seconds = (results.cells.seconds * results.cells.replicates).sum()
    about = {
        "commit": commit.strip(),
        "hardware": results.read("environments/main.json")["hardware"],
    }
    write_json(
        REFERENCE / "provenance.json", about | {"cpu_hours_of_fits": round(seconds / 3600, 2)}
    )


def render(run: Path) -> None:
    """The reference's tables, figures and paper, in the folder ``run``."""
    _copy(REFERENCE, run)
    rendering.render(run, strict=True)


def compare(run: Path) -> None:
    """Write the cells that a run shares with the reference, and say how far apart they are."""
    cells = against(Results(run).summary, Results(REFERENCE).summary, "reference")
    columns = [*KEY, "mean", "mean_reference", "se", "se_reference", "z"]
    write_text(
        run / "against_reference.csv", cells[columns].to_csv(index=False, float_format="%.6g")
    )
    equal = (cells["mean"] - cells.mean_reference).abs() <= 1e-4 * cells.mean_reference
    print(
        f"{len(cells)} cells are in both runs: {equal.sum()} agree to four figures, and "
        f"{(cells.lower | cells.higher).sum()} differ by more than {LIMIT} standard errors."
    )


if __name__ == "__main__":
    actions = {action.__name__: action for action in (save, render, compare)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=actions)
    parser.add_argument("run", type=Path, help="a folder in results/")
    args = parser.parse_args()
    actions[args.action](args.run)
