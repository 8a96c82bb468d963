import json
import re
import subprocess

import pytest
from project import ROOT, Project

PANEL = {"name": "epsilon", "n": 200, "p": 2, "epsilon": [0.05, 0.1]}
CONFIG = {
    "methods": ["js_l2", "sample_covariance", "oracle"],
    "panels": [
        PANEL
        | {"tables": {"table3": "max", "table4": "frobenius"}}
        | {"ellipses": {"figure1": {"contamination": "A", "epsilon": [0.1]}}}
    ],
    "tuning": {"use_tuned": True, "n": 200, "p": 2, "epsilon": 0.1}
    | {"sweeps": [{"methods": ["js_l2"], "lambda0": [0.1, 1000], "published": 0.025}]},
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("paper"))
    project.run(**CONFIG)
    return project


def test_a_tiny_run_ends_in_a_pdf_and_leaves_nothing_to_do(built):
    out = built.folder / "results/tiny"
    assert (out / "paper.pdf").read_bytes().startswith(b"%PDF")
    assert r"\toprule" in (out / "tables/table4.tex").read_text()
    assert (out / "figures/figure1.png").stat().st_size > 10_000
    assert "Nothing to be done" in built.run(**CONFIG)


def test_the_summary_has_the_agreed_columns_and_key(built):
    summary = built.numbers()
    key = ["method", "contamination", "n", "p", "epsilon", "norm"]
    assert list(summary.columns[:10]) == [*key, "mean", "sd", "replicates", "failed"]
    assert not summary.duplicated(key).any()


def test_the_main_tables_use_the_best_of_the_sweep(built):
    assert json.loads((built.folder / "results/tiny/tuned/js_l2.json").read_text())["best"] == {
        "lambda0": 0.1
    }
    assert "js_l2@lambda0=tuned" in (built.folder / "results/tiny/tables/table4.csv").read_text()
    means = built.numbers().query("epsilon == 0.1 and norm == 'max'").set_index("method")["mean"]
    assert means["js_l2@lambda0=tuned"] == means["js_l2@lambda0=0.1"] != means["js_l2"]


def test_a_number_that_the_run_lacks_fails_the_build(built):
    built.write("paper/probe.txt", '#import "results.typ": *\n#num("no/such/key")')
    command = "typst compile --root . --input results=results/tiny paper/probe.txt probe.pdf"
    done = subprocess.run(command.split(), cwd=built.folder, capture_output=True, text=True)
    assert done.returncode != 0
    assert "no number named no/such/key" in done.stderr


def test_the_workflow_is_lint_clean(built):
    assert "Congratulations" in built.run("--lint", **CONFIG)


def test_the_examples_in_the_guide_to_extending_work(project):
    guide = (ROOT / "docs/extending.md").read_text()
    files = re.findall(r"```\w+\n# (\S+\.(?:py|yaml))\n(.*?)```", guide, re.DOTALL)
    for path, text in files:
        project.write(path, text)
    project.run("results/mine/summary.csv", "--configfile", "config/mine.yaml")
    summary = project.numbers("results/mine/summary.csv")
    assert {"trimmed", "trimmed@keep=0.5", "ogk"} <= set(summary.method)
    assert set(summary.contamination) == {"cellwise@size=4", "cellwise@size=8"}
    assert summary.failed.sum() == 0


def test_the_paper_is_rebuilt_from_the_reference_with_no_fit(project):
    log = project.run("reference_paper")
    assert "rule estimate" not in log
    assert (project.folder / "results/from_reference/paper.pdf").stat().st_size > 100_000


def test_a_run_with_the_references_seed_agrees_with_it(project):
    panel = {"name": "same", "n": 500, "p": 10, "epsilon": 0.1}
    log = project.run("compare", panels=[panel], replicates=20, block_replicates=20)
    assert "6 cells are in both runs: 6 agree to four figures" in log
