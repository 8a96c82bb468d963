"""The work of `steadfit screen` and `steadfit pca`: judging cells as well as rows."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr

from steadfit.cli import saved
from steadfit.cli.analysis import Analysis, Rows
from steadfit.cli.design import as_fitted
from steadfit.core.inputs import gaps_of, missing_rows_notes
from steadfit.screening import fitting, pca, slips, words
from steadfit.screening.margins import VIEWS
from steadfit.screening.screen import Cells, Screen


@dataclass(frozen=True)
class Cellwise(Analysis):
    matrix: np.ndarray = field(kw_only=True)
    """The fitted columns, with words as codes."""
    own: np.ndarray = field(kw_only=True)
    """The rows' weights in the fit, along the last axis."""

    @cached_property
    def cells(self) -> pd.DataFrame:
        """A line for each wrong cell, as `slips.explained` gives them, the surest first."""
        return self._cells().sort_values("p_value", kind="stable", ignore_index=True)

    def _cells(self) -> pd.DataFrame:
        raise NotImplementedError

    def judged(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The residuals of these flagged rows' cells, and which are wrong."""
        raise NotImplementedError

    def standing(self, rows: np.ndarray) -> np.ndarray:
        """How far each of their cells stands out."""
        return np.nan_to_num(np.abs(self.judged(rows)[0]))

    def imputed(self) -> pd.DataFrame:
        raise NotImplementedError

    def values(self, cells: pd.DataFrame) -> np.ndarray:
        """Of these lines of ``cells``, with words as the table has them."""
        values, rows = cells.value.to_numpy(object, copy=True), cells.row.to_numpy()
        for j in map(self.fitted.columns.index, self.fitted.levels):
            at = (cells.column == j).to_numpy()
            values[at] = self.X.iloc[rows[at], j].to_numpy()
        return values

    def listed_cells(self) -> pd.DataFrame:
        """As the user counts and names them."""
        cells, names = self.cells, np.array(self.fitted.columns)
        return cells.assign(row=cells.row + 1, column=names[cells.column], value=self.values(cells))

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"cells": saved.plain(self.listed_cells().to_dict("records"))}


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
