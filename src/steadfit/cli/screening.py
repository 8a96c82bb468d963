"""The work of `steadfit screen` and `steadfit pca`: judging cells as well as rows."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import ndtr

from steadfit.cli.analysis import Cellwise, Rows
from steadfit.cli.design import as_fitted
from steadfit.core.inputs import gaps_of, missing_rows_notes
from steadfit.screening import fitting, pca, slips, words
from steadfit.screening.margins import VIEWS
from steadfit.screening.screen import Cells, Screen


@dataclass(frozen=True)
class Screened(Cellwise):
    @property
    def screen(self) -> Screen:
        return self.fitted.model

    @cached_property
    def measures(self) -> pd.DataFrame:
        return pd.DataFrame({"group": self.screen.members(self.matrix) + 1})

    def _of(self, rows: np.ndarray) -> Cells:
        every = np.ones(len(rows), bool)
        return self.screen.cells(self.matrix[rows], self.own[:, rows], every, self.level)

    def _cells(self) -> pd.DataFrame:
        rows = np.flatnonzero(self.flagged)
        found = slips.explained(self.screen, self.matrix[rows], self.own[:, rows], self._of(rows))
        return found.assign(row=rows[found.row])

    def judged(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        found = self._of(rows)
        return found.residuals, found.wrong

    def standing(self, rows: np.ndarray) -> np.ndarray:
        return self.screen.standing(self.matrix[rows], self.own[:, rows])

    def imputed(self) -> pd.DataFrame:
        lost, frame = (gaps := np.isnan(self.matrix)).copy(), self.X.copy(deep=False)
        lost[self.cells.row, self.cells.column] = True
        filled = self.screen.expected(self.matrix, lost & gaps.any(axis=1, keepdims=True))
        for j in np.flatnonzero(gaps.any(axis=0)).tolist():
            frame.isetitem(
                j, frame.iloc[:, j].mask(gaps[:, j], self.screen.decoded(j, filled[:, j]))
            )
        return frame


@dataclass(frozen=True)
class Projected(Cellwise):
    projection: pca.Projection = field(kw_only=True)

    @cached_property
    def measures(self) -> pd.DataFrame:
        found = self.projection
        names = [f"pc{k + 1}" for k in range(found.scores.shape[1])]
        scores = pd.DataFrame(np.where(self.unscored[:, None], np.nan, found.scores), columns=names)
        return scores.assign(
            score_distance=found.score_distances, orthogonal_distance=found.orthogonal_distances
        )

    def _cells(self) -> pd.DataFrame:
        model: pca.Components = self.fitted.model
        residuals, wrong = model.cells(self.matrix, self.own)
        i, j = np.nonzero(wrong)
        found = {"row": i, "column": j, "value": self.matrix[i, j]}
        expected = model.expected(self.projection.scores)[i, j]
        p_values = 2 * ndtr(-np.abs(residuals[i, j]))
        return pd.DataFrame(found | {"expected": expected, "p_value": p_values})

    def judged(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.fitted.model.cells(self.matrix[rows], self.own[rows])

    def imputed(self) -> pd.DataFrame:
        return self.X.mask(
            np.isnan(self.matrix), self.fitted.model.expected(self.projection.scores)
        )


def fit_screen(rows: Rows) -> Screened:
    by = rows.fitted.options["by"] and rows.table.find(rows.fitted.options["by"]).name
    known = words.learn(rows.X, by)
    if labels := [name for name, own in known.items() if own is None]:
        known = {name: own for name, own in known.items() if own}
        sources = [name for name in rows.X if name not in labels]
        fitted = replace(rows.fitted, sources=sources, levels={name: [] for name in known})
        rows = replace(rows, fitted=fitted, design=as_fitted(rows.table, fitted))
    matrix = words.encode(rows.X, list(rows.X), known)
    result = fitting.fit(matrix, list(rows.X), known, by)
    about, own = rows.about(model=result.screen), result.pulls(matrix)
    return Screened(*about, result.p_values, None, result.warnings, matrix=matrix, own=own)


def fit_pca(rows: Rows) -> Projected:
    options, matrix = rows.fitted.options, rows.X.to_numpy()
    result = pca.fit(matrix, list(rows.X), options["components"], options["scale"])
    about, found, own = rows.about(model=result.components), result.projection, result.weights
    return Projected(
        *about, found.p_values, own, result.warnings, matrix=matrix, own=own, projection=found
    )


def score(rows: Rows) -> Cellwise:
    model = rows.fitted.model
    matrix = words.encode(rows.X, model.names, model.words if isinstance(model, Screen) else {})
    notes = missing_rows_notes(~gaps_of(matrix, model.names).all(axis=1))
    own = np.zeros((VIEWS, len(matrix)))
    if isinstance(model, Screen):
        p_values = model.p_values(matrix, own)
        return Screened(*rows.about(), p_values, None, notes, is_new=True, matrix=matrix, own=own)
    found = model.project(matrix, own[0])
    return Projected(
        *rows.about(),
        found.p_values,
        None,
        notes,
        is_new=True,
        matrix=matrix,
        own=own[0],
        projection=found,
    )
