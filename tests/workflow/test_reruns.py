import os
import signal
import subprocess
import time

import pandas as pd
from project import SUMMARY

ERRORS = "results/tiny/errors.csv"
WAITING = """
import time
from pathlib import Path
from steadfit.methods import Method

def fit(sample, seed):
    Path("started").touch()
    while Path("hold").exists():
        time.sleep(0.05)
    return {"location": sample.X[seed % 100]}

METHODS = [Method("waiting", "Waiting", fit)]
"""


def test_an_edit_reruns_the_methods_that_import_it_and_nothing_else(project):
    project.write("src/steadfit/methods/_part.py", "")
    project.append("src/steadfit/methods/tyler.py", "from steadfit.methods import _part\n")
    project.run(SUMMARY)
    assert "Nothing to be done" in project.run(SUMMARY)
    before = project.stamps()
    project.append("src/steadfit/methods/_part.py", "EDITED = True\n")
    log = project.run(SUMMARY)
    assert project.refitted_since(before) == {"tyler/small-0.npz"}
    assert "rule aggregate" in log
    assert "rule simulate" not in log


def test_more_replicates_methods_and_scenarios_keep_what_is_there(project):
    project.run(SUMMARY, replicates=20, block_replicates=10)
    before, errors = project.stamps(), project.numbers(ERRORS)
    small = {"name": "small", "n": 100, "p": 2, "epsilon": 0.1}
    panels = [small, small | {"name": "more", "n": [50, 100], "methods": ["oracle"]}]
    methods = ["sample_covariance", "tyler", "oracle"]
    project.run(SUMMARY, replicates=30, block_replicates=10, panels=panels, methods=methods)
    assert not project.refitted_since(before) & before.keys()
    after = project.numbers(ERRORS).query("n == 100 and method != 'sample_covariance'")
    assert len(after) == 60
    pd.testing.assert_frame_equal(after[after.replicate < 20].reset_index(drop=True), errors)


def test_a_killed_run_goes_on_and_ends_with_the_numbers_of_an_unbroken_one(project):
    project.write("src/steadfit/methods/waiting.py", WAITING)
    project.write("hold", "")
    methods = ["oracle", "waiting"]
    command = project.command(SUMMARY, methods=methods)
    log = project.folder / "log"
    with log.open("w") as sink:
        run = subprocess.Popen(command, cwd=project.folder, stderr=sink, start_new_session=True)
    try:
        while (
            "(Rule: estimate)" not in log.read_text() or not (project.folder / "started").exists()
        ):
            assert run.poll() is None, log.read_text()
            time.sleep(0.1)
    finally:
        os.killpg(run.pid, signal.SIGKILL)
        run.wait()
    before = project.stamps()
    assert set(before) == {"oracle/small-0.npz"}
    (project.folder / "hold").unlink()
    project.run("--unlock", methods=methods)
    project.run(SUMMARY, methods=methods)
    assert project.refitted_since(before) == {"waiting/small-0.npz"}

    unbroken = "results/unbroken/summary.csv"
    project.run(unbroken, methods=methods, name="unbroken", cores=32, block_replicates=1)
    pd.testing.assert_frame_equal(project.numbers(), project.numbers(unbroken))
