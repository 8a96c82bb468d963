"""Today's code gives the numbers of the committed reference run."""

import numpy as np
import pandas as pd
import pytest
import yaml
from project import ROOT, Project

from steadfit.spec import Spec

SCENARIO = ["contamination", "n", "p", "epsilon"]
CELL = ["method", *SCENARIO]
FULL, QUICK = (yaml.safe_load((ROOT / f"config/{n}.yaml").read_text()) for n in ("config", "quick"))


def methods_of(config):
    panels = config["panels"]
    return {str(Spec.parse(m)) for panel in panels for m in panel.get("methods", FULL["methods"])}


SHARED = sorted(methods_of(FULL) & methods_of(QUICK))


def panel(number, scenario, fits):
    (text, n, p, epsilon), norms = scenario, list(fits.drop(columns=CELL).dropna(axis=1, how="all"))
    model, _, contamination = text.rpartition("/")
    source = {"model": model or "gaussian", "n": int(n), "p": int(p)} if p else {"data": [model]}
    return source | {
        "name": f"panel{number}",
        "contaminations": [contamination],
        "epsilon": float(epsilon),
        "methods": list(fits.method),
        "tables": {},
        "metrics": norms,
    }


@pytest.fixture(scope="module")
def ratios(tmp_path_factory):
    """For each method, its errors in one fit over those that the reference has for that fit."""
    kept = pd.read_csv(ROOT / "paper/reference/first_fits.csv").query("method in @SHARED")
    panels = [panel(k, *group) for k, group in enumerate(kept.groupby(SCENARIO))]
    project = Project(tmp_path_factory.mktemp("reference"))
    project.run("results/tiny/errors.csv", panels=panels)
    found = project.numbers("results/tiny/errors.csv").query("replicate == 0").set_index(CELL)
    kept = kept.set_index(CELL)
    # A share of missed rows can be zero.
    both = (found.reindex_like(kept) + 1e-9) / (kept + 1e-9)
    return both.fillna(0).where(kept.notna()).droplevel(SCENARIO)


@pytest.mark.parametrize("method", SHARED)
def test_a_method_gives_the_references_errors(ratios, method):
    """Another processor rounds otherwise, which moves a GAN or a search by a share of its error."""
    is_chaotic = any(part in method for part in ("_l1", "_l2", "gan", "depth_", "tukey"))
    own = ratios.loc[method].dropna()
    assert len(own)
    np.testing.assert_allclose(own, 1, rtol=0.3 if is_chaotic else 1e-3)
