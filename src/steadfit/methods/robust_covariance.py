"""RobustCovariance, with its defaults."""

from steadfit.covariance.estimator import RobustCovariance
from steadfit.data.sample import Parameters, Sample
from steadfit.methods import Method
from steadfit.methods._scores import from_p_values


def fit(sample: Sample, seed: int) -> Parameters:
    model = RobustCovariance().fit(sample.X)
    estimate = {"location": model.location_, "covariance": model.covariance_}
    return estimate | from_p_values(model.p_values_)


METHODS = [
    Method("robust_covariance", "RobustCovariance", fit, colour="#D55E00", family="High breakdown")
]
