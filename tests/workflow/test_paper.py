import json
import shutil

import pytest
from project import ROOT, SUMMARY, Project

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


def test_the_workflow_is_lint_clean(built):
    assert "Congratulations" in built.run("--lint", **CONFIG)


def test_files_in_the_package_extend_our_own_study(project):
    for kind, folder in {"methods": "methods", "contaminations": "data/contaminations"}.items():
        shutil.copytree(
            ROOT / "template" / kind, project.folder / "src/steadfit" / folder, dirs_exist_ok=True
        )
    project.run(SUMMARY, methods=["trimmed@keep=0.5", "ogk"], contaminations=["garbled"])
    assert set(project.numbers().query("failed == 0").method) == {"trimmed@keep=0.5", "ogk"}


def test_the_paper_is_rebuilt_from_the_reference_with_no_fit(project):
    log = project.run("reference_paper")
    assert "rule estimate" not in log
    assert (project.folder / "results/from_reference/paper.pdf").stat().st_size > 100_000


def test_a_run_with_the_references_seed_agrees_with_it(project):
    panel = {"name": "same", "n": 500, "p": 10, "epsilon": 0.1}
    log = project.run("compare", panels=[panel], replicates=20, block_replicates=20)
    assert "6 cells are in both runs: 6 agree to four figures" in log
