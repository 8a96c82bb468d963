"""Every registered method, run by the workflow in its own environment."""

import numpy as np
import pytest
from project import Project

from steadfit.methods.registry import registry


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("contract"))
    panels = [
        {"name": model, "model": model, "n": 300, "p": 2, "epsilon": 0}
        | {"contaminations": ["slipped" if model == "linear" else "A"]}
        | {"methods": [name for name, (m, _) in registry().items() if m.models[0] == model]}
        for model in sorted({method.models[0] for method, _ in registry().values()})
    ]
    project.run("results/tiny/errors.csv", panels=panels)
    return project.numbers("results/tiny/errors.csv")


@pytest.mark.parametrize("name", registry())
def test_a_method_finds_the_truth_in_clean_data(errors, name):
    own = errors[errors.method == name]
    assert len(own) == 2
    assert own.failure.isna().all(), own.failure.tolist()
    # The identity matrix, or a coefficient of zero, would be further off.
    norms = ["max", "location_max", "coef_squared", "precision_squared"]
    assert np.nanmax(own[norms].mean()) < 0.4


def test_labels_tell_methods_apart():
    labels = [method.label for method, _ in registry().values()]
    assert len(set(labels)) == len(labels)
