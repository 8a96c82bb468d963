"""Gao's estimators as he defines them, and our defaults. The sparsity or rank is an option."""

from functools import partial
from typing import Any

import numpy as np

from steadfit.data.sample import Parameters, Sample
from steadfit.methods import Method
from steadfit.methods._regression import MODELS, SMOOTHNESS, as_estimate, by_column, is_series
from steadfit.regression.estimators import DepthRegressor
from steadfit.regression.graphical_model import DepthGraphicalModel
from steadfit.regression.special_cases import FourierRegressor, TraceRegressor


def fit(sample: Sample, seed: int, **options: Any) -> Parameters:
    if sample.y is None:
        graph = DepthGraphicalModel(random_state=seed, **options).fit(sample.X)
        return {"precision": graph.precision_}
    kind: Any = TraceRegressor if sample.X.ndim == 3 else DepthRegressor
    if is_series(sample):
        kind = partial(FourierRegressor, SMOOTHNESS)
    y = sample.y[:, 0] if sample.X.ndim == 3 else sample.y
    model = kind(random_state=seed, **options).fit(sample.X, y)
    slopes = model.coef_.reshape(np.size(model.intercept_), -1).T
    return as_estimate(sample, np.vstack([model.intercept_, slopes]))


raw = partial(fit, refine=False)
METHODS = [
    Method("depth", "MM (ours)", fit, "#D55E00", models=(*MODELS, "graph")),
    Method("depth_raw", "Maximum depth", raw, "#0072B2", models=(*MODELS, "graph")),
    Method("depth_by_column", "Maximum depth, by column", by_column(raw), "#56B4E9", models=MODELS),
]
