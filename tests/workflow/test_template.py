"""Somebody else's study: a copy of the template, built from a folder of its own."""

import shutil
import subprocess

import pandas as pd
import pytest
from project import NO_WAIT, ROOT


class Study:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "results/template"
        shutil.copytree(ROOT / "template", folder / "mine")

    def edit(self, path, old, new):
        text = (file := self.folder / "mine" / path).read_text()
        assert old in text
        file.write_text(text.replace(old, new))

    def run(self, *words, succeeds=True):
        command = ["snakemake", "-s", ROOT / "Snakefile", *NO_WAIT, "--cores", "2", *words]
        done = subprocess.run(
            [*command, "--config", "study=mine"], cwd=self.folder, capture_output=True, text=True
        )
        assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
        return done.stdout + done.stderr


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path)


def test_the_template_builds_a_paper_of_its_own_and_follows_its_data(study):
    study.edit("config/config.yaml", "name: provinces", "name: seconds")
    study.run()
    assert (study.out / "paper.pdf").read_bytes().startswith(b"%PDF")
    tables = {file.stem: pd.read_csv(file) for file in study.out.glob("tables/*.csv")}
    assert set(tables) == {"tails", "tails_location", "seconds", "failures", "versions"}
    assert tables["tails"].method.nunique() == 5
    errors = tables["seconds"].query("epsilon == 0.1").set_index("method")["mean"]
    assert errors["depth"] < 1 < errors["least_squares"]
    assert "Wang" not in (study.out / "content.json").read_text()

    assert "Nothing to be done" in study.run()
    study.edit("data/swiss.csv", "80.2", "80.3")
    planned = study.run("--dry-run")
    assert "fits/huber/" in planned
    assert "output: results/template/fits/trimmed" not in planned


@pytest.mark.parametrize(
    ("path", "old", "new", "cause"),
    [
        ("methods/trimmed.py", "np.cov(", "np.cvo(", "trimmed fails on student"),
        ("models/student.py", "np.eye(p)", "np.eye(q)", "student.py, line 10: NameError"),
        ("metrics/stein.py", 'estimate["covariance"]', 'estimate["cov"]', "stein asks for 'cov'"),
        ("figures/times.py", ".seconds", ".second", "times.py, line 7: AttributeError"),
        ("paper/paper.typ", "stein/trimmed", "stein/trimed", "no number named tails/stein/trimed"),
    ],
)
def test_a_mistake_in_code_or_text_shows_before_any_fit(study, path, old, new, cause):
    study.edit("config/config.yaml", "trimmed@keep=0.6, ogk, robust_covariance, ", "")
    study.edit("config/config.yaml", "depth, huber, ", "")
    study.edit(path, old, new)
    assert cause in study.run(succeeds=False)
    assert not (study.out / "fits").exists()


def test_planning_needs_no_environment(study, monkeypatch):
    monkeypatch.setenv("STEADFIT_ENVS", str(study.folder / "envs"))
    assert "estimate" in study.run("--dry-run")
    study.edit("methods/ogk.py", "METHODS = [", "METHODS = [[")
    assert "ogk.py, line 10: SyntaxError" in study.run("--dry-run", succeeds=False)
    assert not (study.folder / "envs").exists()
