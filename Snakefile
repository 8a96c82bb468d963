"""Simulates, fits, aggregates and renders a study's paper: see docs/workflow.md."""

import json
import os
import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.0")
ROOT = Path(workflow.basedir).resolve()
sys.path.insert(0, str(ROOT / "src"))

# By default it is the working directory, if that is a study; ours is the checkout itself.
STUDY = Path(str(config.get("study", "." if Path("paper/paper.typ").exists() else ROOT))).resolve()
if not (STUDY / "config" / "config.yaml").is_file():
    sys.exit(f"{STUDY} is no study: it has no config/config.yaml.")
os.environ.update(STEADFIT_STUDY=str(STUDY))


configfile: STUDY / "config" / "config.yaml"


report: "workflow/report.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/estimate.smk"
include: "workflow/rules/tune.smk"
include: "workflow/rules/aggregate.smk"
include: "workflow/rules/render.smk"
include: "workflow/rules/reference.smk"


onstart:
    prepare()


rule all:
    default_target: True
    input:
        f"{OUT}/paper.pdf",
