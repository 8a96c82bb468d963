"""What lets a plain linear regression take part in every regression model."""

from collections.abc import Callable
from typing import Any

import numpy as np

from steadfit.data.sample import Parameters, Sample
from steadfit.regression.fourier import fourier_basis, terms_for

MODELS = ("linear", "trace", "fourier")
SMOOTHNESS = 2


def is_series(sample: Sample) -> bool:
    return "series" in sample.truth


def features(sample: Sample) -> np.ndarray:
    if is_series(sample):
        return fourier_basis(sample.X[:, 0], terms_for(len(sample.X), SMOOTHNESS))[:, 1:]
    return sample.X.reshape(len(sample.X), -1)


def as_estimate(sample: Sample, coef: np.ndarray) -> Parameters:
    """``coef`` has shape (1 + p, m). A series goes on with zeros."""
    if is_series(sample):
        return {"series": np.pad(coef, ((0, len(sample.truth["series"]) - len(coef)), (0, 0)))}
    return {"coef": coef}


def by_column(fit: Callable[..., Parameters]) -> Callable[..., Parameters]:
    """From a fit to one response, which returns ``coef`` with the intercept first."""

    def fit_each(sample: Sample, seed: int, **options: Any) -> Parameters:
        X, responses = features(sample), np.asarray(sample.y).T
        columns = [fit(Sample(X, y), seed, **options)["coef"].ravel() for y in responses]
        return as_estimate(sample, np.transpose(columns))

    return fit_each
