"""RobustCovariance, and its ablations: each adds one ingredient to the one before."""

from functools import partial

from steadfit import covariance
from steadfit.covariance import Ingredients
from steadfit.covariance.estimator import RobustCovariance
from steadfit.data.sample import Parameters, Sample
from steadfit.methods import Method

ABLATIONS = [
    ("edge_only", "Edge only", "#999999", Ingredients(False, False, False, False)),
    ("with_directions", "With directions", "#56B4E9", Ingredients(True, False, False, False)),
    ("with_radii", "With radii too", "#0072B2", Ingredients(True, True, False, False)),
    ("with_groups", "With groups too", "#009E73", Ingredients(True, True, True, False)),
]


def fit(sample: Sample, seed: int) -> Parameters:
    model = RobustCovariance().fit(sample.X)
    return {"location": model.location_, "covariance": model.covariance_}


def fit_with(uses: Ingredients, sample: Sample, seed: int) -> Parameters:
    estimate = covariance.fit(sample.X, [""] * sample.X.shape[1], uses).bulk
    return {"location": estimate.location, "covariance": estimate.covariance}


METHODS = [
    Method("robust_covariance", "RobustCovariance", fit, colour="#D55E00", family="Adversarial"),
    *(
        Method(name, label, partial(fit_with, uses), colour)
        for name, label, colour, uses in ABLATIONS
    ),
]
