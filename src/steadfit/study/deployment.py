"""Reaching the environments that Snakemake deploys from outside a run: tests and benchmarks do."""

import re
import subprocess
from functools import cache
from pathlib import Path


@cache
def programs(environment: str, root: Path) -> Path:
    """The folder of programs of one of envs/ in the checkout ``root``, created if need be."""
    target = f"results/probe/environments/{environment}.json"
    command = ["snakemake", "--force", target, "--cores", "1", "--config", "name=probe"]
    log = subprocess.run(command, cwd=root, capture_output=True, text=True).stderr
    if not (found := re.search(r"Activating conda environment: (\S+)", log)):
        raise RuntimeError(f"Snakemake could not provide envs/{environment}.yaml:\n{log}")
    return root / found[1] / "bin"
