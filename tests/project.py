"""A copy of the checkout, in which a test runs Snakemake and edits files."""

import os
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import yaml

ROOT = Path(__file__).parents[1]
PARTS = ["analyses", "config", "envs", "figures", "paper", "profiles", "src", "tables", "workflow"]
SUMMARY = "results/tiny/summary.csv"
NO_WAIT = ["--max-jobs-per-timespan", "1000/1s"]
# Copies of the checkout share its environments.
os.environ.setdefault("STEADFIT_ENVS", str(ROOT / ".envs"))
TINY = {
    "name": "tiny",
    "draft": True,
    "rehearse": False,
    "replicates": 2,
    "block_replicates": 2,
    "contaminations": ["A"],
    "methods": ["oracle", "tyler"],
    "panels": [{"name": "small", "n": 100, "p": 2, "epsilon": 0.1}],
    "tuning": {"sweeps": []},
}


class Project:
    def __init__(self, folder):
        self.folder = folder
        for part in PARTS:
            shutil.copytree(ROOT / part, folder / part, symlinks=True)
        shutil.copy(ROOT / "Snakefile", folder)

    def write(self, path, text):
        (self.folder / path).write_text(text)

    def append(self, path, text):
        self.write(path, (self.folder / path).read_text() + text)

    def command(self, *arguments, cores=2, **config):
        self.write("tiny.yaml", yaml.safe_dump(TINY | config))
        options = ["--configfile", "tiny.yaml", *NO_WAIT]
        return ["snakemake", *options, "--cores", str(cores), *arguments]

    def run(self, *arguments, succeeds=True, **config):
        done = subprocess.run(
            self.command(*arguments, **config),
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == succeeds, done.stdout
        return done.stdout

    def numbers(self, file=SUMMARY):
        return pd.read_csv(self.folder / file).drop(columns="seconds")

    def stamps(self):
        """When each block of fits was written."""
        fits = self.folder / "results/tiny/fits"
        return {str(f.relative_to(fits)): f.stat().st_mtime_ns for f in fits.glob("*/[!.]*.npz")}

    def refitted_since(self, stamps):
        return {name for name, stamp in self.stamps().items() if stamps.get(name) != stamp}
