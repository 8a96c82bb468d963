"""Simulates, fits, aggregates and renders the paper: see docs/workflow.md."""

import json
import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.0")
sys.path.insert(0, str(Path(workflow.basedir, "src")))


configfile: "config/config.yaml"


report: "workflow/report.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/estimate.smk"
include: "workflow/rules/tune.smk"
include: "workflow/rules/aggregate.smk"
include: "workflow/rules/render.smk"
include: "workflow/rules/reference.smk"


rule all:
    default_target: True
    input:
        f"{OUT}/paper.pdf",
