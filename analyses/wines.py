"""The example on real data: wines of one cultivar, with a few of another among them.

The data are those of M. Forina and colleagues (PARVUS, Genoa), as scikit-learn ships them.
"""

import numpy as np
import pandas as pd
from scipy.stats import chi2
from sklearn.covariance import EmpiricalCovariance, MinCovDet
from sklearn.datasets import load_wine

from steadfit.covariance.estimator import RobustCovariance
from steadfit.publish.numbers import Numbers
from steadfit.publish.results import Results

PLANTED, ALPHA = 10, 0.025


def compute(draft: bool) -> pd.DataFrame:
    wines, cultivar = load_wine(return_X_y=True)
    X = np.vstack([wines[cultivar == 0], wines[cultivar == 2][:PLANTED]])
    rows = {"row": np.arange(1, len(X) + 1), "planted": np.arange(len(X)) >= len(X) - PLANTED}
    ours, tables = RobustCovariance(ALPHA), []
    models = {"Classical": EmpiricalCovariance(), "MinCovDet": MinCovDet(random_state=0)}
    for name, model in (models | {"RobustCovariance": ours}).items():
        squared = model.fit(X).mahalanobis(X)
        p_values = ours.p_values(X) if model is ours else chi2.sf(squared, X.shape[1])
        found = {"method": name, "distance": np.sqrt(squared), "flagged": p_values < ALPHA}
        tables.append(pd.DataFrame(rows | found))
    return pd.concat(tables).round(4)


def numbers(results: Results) -> Numbers:
    wines = results.analysis("wines")
    for (method, planted), rows in wines.groupby(["method", "planted"]):
        kind = "planted" if planted else "own"
        yield f"wines/{kind}", len(rows)
        yield f"wines/{method}/{kind}", rows.flagged.sum()
