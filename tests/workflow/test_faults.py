import json

from project import ROOT, SUMMARY

FAULTY = """
import itertools, os, time
from pathlib import Path
import numpy as np
from steadfit.methods import Method

def fit(sample, seed):
    call = next(i for i in itertools.count() if not Path(f"call{i}").exists())
    Path(f"call{call}").touch()
    if call == 0:
        raise ArithmeticError("no luck")
    if call == 1:
        time.sleep(1000)
    if call == 2:
        os._exit(7)
    return {"covariance": np.eye(2) * (np.nan if call == 3 else 1)}

def missing():
    import a_package_that_is_not_there

METHODS = [
    Method("faulty", "Faulty", fit),
    Method("hopeless", "Hopeless", lambda sample, seed: 1 / 0),
    Method("broken", "Broken", fit, prepare=missing),
]
"""


def test_a_failed_fit_is_counted_and_shown_with_its_reason(project):
    project.write("src/steadfit/methods/faulty.py", FAULTY)
    config = {"methods": ["faulty"], "replicates": 6, "block_replicates": 6, "fit_timeout": 2}
    project.run("results/tiny/content.json", **config)
    assert project.numbers("results/tiny/errors.csv").failure.fillna("").tolist() == [
        "ArithmeticError: no luck",
        "Timeout: no answer after 2 s",
        "Crash: the process ended with code 7",
        "ValueError: covariance holds NaN or infinity",
        "",
        "",
    ]
    row = project.numbers().set_index("norm").loc["max"]
    assert (row.replicates, row.failed, row["mean"]) == (6, 4, 0.5)
    assert "4 failed" in (project.folder / "results/tiny/tables/small.tex").read_text()


def test_a_method_that_never_fits_stops_the_run(project):
    project.write("src/steadfit/methods/faulty.py", FAULTY)
    log = project.run(SUMMARY, methods=["hopeless"], succeeds=False)
    assert "hopeless stopped the run: all 2 of its fits failed, most often with ZeroDivision" in log


def test_a_broken_environment_stops_the_run(project):
    project.write("src/steadfit/methods/faulty.py", FAULTY)
    log = project.run(SUMMARY, methods=["broken"], succeeds=False)
    assert "broken stopped the run: it cannot be loaded" in log
    assert "a_package_that_is_not_there" in log


def test_a_mistake_in_the_config_stops_the_run_before_any_job(project):
    log = project.run(replicats=3, succeeds=False)
    assert "replicats: unknown key 'replicats'; did you mean 'replicates'?" in log
    assert "Traceback" not in log
    assert not (project.folder / "results").exists()


IN_R = """
from steadfit.methods.r_bridge import r_method

SOURCE = '''function(X) {
  warning("no convergence")
  list(location = c(runif(1), length(.libPaths())))
}'''
METHODS = [r_method("warns", "Warns", SOURCE, ("robustbase",))]
"""


def test_r_warns_and_nothing_of_the_users_set_up_reaches_a_fit(project, monkeypatch):
    project.write("src/steadfit/methods/warns.py", IN_R)
    project.run(SUMMARY, "results/tiny/environments/r.json", methods=["warns", "tyler"])
    errors = project.numbers("results/tiny/errors.csv")
    assert set(errors.query("method == 'warns'").warning) == {"RWarning: no convergence"}
    loaded = json.loads((project.folder / "results/tiny/environments/r.json").read_text())["loaded"]
    assert (
        f"r-robustbase={loaded['r-robustbase'].replace('-', '_')}"
        in (ROOT / "envs/r.yaml").read_text()
    )

    (hostile := project.folder / "hostile").mkdir()
    project.write("hostile/numpy.py", "raise SystemExit('the wrong NumPy')")
    for path in ("hostile/.Rprofile", ".Rprofile"):
        project.write(path, 'RNGkind("Wichmann-Hill")\n')
    for name in ("HOME", "R_LIBS_USER", "R_LIBS"):
        monkeypatch.setenv(name, str(hostile))
    project.append("Snakefile", f"\nos.environ['PYTHONPATH'] = {str(hostile)!r}\n")
    project.run("results/again/summary.csv", methods=["warns", "tyler"], name="again")
    assert project.numbers("results/again/errors.csv").equals(errors)
