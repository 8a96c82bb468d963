"""`regress`: a DepthRegressor whose predictors and responses come from a formula."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.metrics import r2_score

from steadfit.core import inputs
from steadfit.core.inputs import as_pandas
from steadfit.core.options import Seed, Size
from steadfit.regression.estimators import LinearRegressor
from steadfit.regression.formula import Design, Formula


def _as_frame(table: Any) -> pd.DataFrame:
    table = as_pandas(table)
    if isinstance(table, dict) and all(map(np.isscalar, table.values())):
        table = [table]
    return table if isinstance(table, pd.DataFrame) else pd.DataFrame(table)


def _cells(design: Design) -> np.ndarray:
    inputs.warn_of(design.notes)
    return design.columns.to_numpy()


class FormulaRegressor(LinearRegressor):
    """What `regress` returns. It has DepthRegressor's attributes; its methods take raw tables."""

    def __init__(
        self,
        formula: str,
        sparsity: Size = None,
        rank: Size = None,
        refine: bool = True,
        random_state: Seed = 0,
        *,
        alpha: float = 0.01,
    ):
        self.formula = formula
        self.sparsity = sparsity
        self.rank = rank
        self.refine = refine
        self.random_state = random_state
        self.alpha = alpha

    def fit(self, X: Any, y: Any = None) -> Self:
        """X is the table, which holds the response too; y is ignored."""
        self._forget()
        if not isinstance(self.formula, str):
            raise TypeError("The formula comes first, as text: regress('y ~ x', table).")
        table = _as_frame(X)
        self.formula_, X, Y = Formula.parse(self.formula, list(map(str, table))).learn(table)
        self._responses = list(Y)
        self._fit(
            X.to_numpy(),
            Y.squeeze(axis=1).to_numpy(),
            list(X),
            intercept=self.formula_.has_intercept,
            sparsity=self.sparsity,
            rank=self.rank,
        )
        return self

    def _features(self, X: Any) -> np.ndarray:
        self._check_fitted()
        return _cells(self.formula_.predictors(_as_frame(X)))

    def _rows(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        """The responses are the table's own."""
        return self._features(X), _cells(self.formula_.responses(_as_frame(X)))

    def score(self, X: Any, y: Any = None) -> float:
        """R² on the table's complete rows, with the response as the formula has it."""
        features, Y = self._rows(X, y)
        predicted = self.equation_.predict(features)
        complete = np.isfinite(predicted + Y).all(axis=1)
        return float(r2_score(Y[complete], predicted[complete]))


def regress(formula: str, table: Any, **options: Any) -> FormulaRegressor:
    """Fit a robust regression to the columns of a table, as a formula names them.

    ``options`` are DepthRegressor's, but for ``fit_intercept``: write ``- 1``. The functions that
    it may call are listed in docs/regression.md.

    >>> import numpy as np, pandas as pd, steadfit
    >>> rng = np.random.default_rng(0)
    >>> table = pd.DataFrame({"size": rng.uniform(1, 9, 300), "cut": ["fair", "good"] * 150})
    >>> table["price"] = table["size"] ** 2 * rng.lognormal(0, 0.05, 300)
    >>> model = steadfit.regress("log(price) ~ log(size) + cut", table)
    >>> float(model.summary().loc["log(size)", "coef"].round(1))
    2.0
    """
    return FormulaRegressor(formula, **options).fit(table)
