"""The job behind the example on real data: wines of one cultivar, with a few of another among them.

The data are those of M. Forina and colleagues (PARVUS, Genoa), as scikit-learn ships them.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import chi2
from sklearn.covariance import EmpiricalCovariance, MinCovDet
from sklearn.datasets import load_wine

from steadfit.covariance.estimator import RobustCovariance
from steadfit.files import write_text

PLANTED, ALPHA = 10, 0.025


def distances() -> pd.DataFrame:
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
    return pd.concat(tables)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True)
    write_text(parser.parse_args().out, distances().round(4).to_csv(index=False))
