"""Every registered method, run by the workflow in its own environment."""

import numpy as np
import pytest
from project import Project

from steadfit.methods.registry import registry


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("contract"))
    panel = {"name": "all", "n": 300, "p": 2, "epsilon": 0, "methods": list(registry())}
    project.run("results/tiny/errors.csv", panels=[panel])
    return project.numbers("results/tiny/errors.csv")


@pytest.mark.parametrize("name", registry())
def test_a_method_finds_the_truth_in_clean_data(errors, name):
    own = errors[errors.method == name]
    assert len(own) == 2
    assert own.failure.isna().all(), own.failure.tolist()
    # The identity matrix, or a location of one standard deviation, would be further off.
    assert np.nanmax(own[["max", "location_max"]].mean()) < 0.4


def test_labels_tell_methods_apart():
    labels = [method.label for method, _ in registry().values()]
    assert len(set(labels)) == len(labels)
