"""Every command and estimator once, in an environment that has nothing but the package."""

import warnings

import numpy as np

import steadfit
from steadfit.cli.main import main

warnings.simplefilter("ignore", steadfit.DataWarning)
assert main(["example", "people.csv"]) == 0
people = steadfit.read_table("people.csv")
people.to_parquet("people.parquet")
for words in ["screen", "pca", "covariance", "graph", "regress --formula pressure~log(age)"]:
    assert main([*words.split(), "people.csv", "--out", "fit"]) == 0
    assert main(["score", "fit/estimate.json", "people.parquet", "--out", "new"]) == 0
    assert steadfit.read_table("new/rows.csv").flag[57] == "outlier"
assert main(["predict", "fit/estimate.json", "people.csv"]) == 0

rng = np.random.default_rng(0)
X, y = rng.normal(size=(200, 4)), rng.normal(size=200)
shapes = {"TraceRegressor": X.reshape(-1, 2, 2), "FourierRegressor": rng.random((200, 1))}
shapes["FunctionalRegressor"] = rng.normal(size=(200, 30))
for name in steadfit.__all__:
    if hasattr(kind := getattr(steadfit, name), "fit"):
        kind().fit(shapes.get(name, X), y)
