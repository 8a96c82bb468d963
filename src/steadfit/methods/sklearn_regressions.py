"""scikit-learn's Huber regression, and its graphical lasso at the usual penalty √(log p / n)."""

import numpy as np
from sklearn.covariance import GraphicalLasso
from sklearn.linear_model import HuberRegressor

from steadfit.data.sample import Parameters, Sample
from steadfit.methods import Method
from steadfit.methods._regression import MODELS, by_column


def huber(sample: Sample, seed: int) -> Parameters:
    model = HuberRegressor().fit(sample.X, sample.y)
    return {"coef": np.r_[model.intercept_, model.coef_]}


def graphical_lasso(sample: Sample, seed: int) -> Parameters:
    n, p = sample.X.shape
    return {"precision": GraphicalLasso(np.sqrt(np.log(p) / n)).fit(sample.X).precision_}


METHODS = [
    Method("huber", "Huber", by_column(huber), "#999933", models=MODELS),
    Method("graphical_lasso", "Graphical lasso", graphical_lasso, "#44AA99", models=("graph",)),
]
