"""A fitted screen: all that it takes to judge rows. A table is a matrix, as `words` codes it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from steadfit.core.linalg import chunks
from steadfit.core.progress import steps
from steadfit.screening import tuning
from steadfit.screening.groups import Partition
from steadfit.screening.margins import SCORES
from steadfit.screening.population import Evidence, Population
from steadfit.screening.tails import Tail
from steadfit.screening.words import Vocabulary


@dataclass(frozen=True)
class Group:
    share: float
    description: str
    population: Population


@dataclass(frozen=True)
class Cells:
    """Each field has the table's shape."""

    residuals: np.ndarray
    """Given the row's trusted cells."""
    p_values: np.ndarray
    """What the row's would be, were this cell all that is odd in it."""
    wrong: np.ndarray


def combined(population: Population, evidence: Evidence) -> np.ndarray:
    """A smooth maximum of the surprises at a row's worst cell, and at the whole of it."""
    worst = population.cell_surprise(evidence.cells.max(axis=0))
    return np.logaddexp(2 * worst, 2 * population.row_tail.surprise(evidence.rows)) / 2


@dataclass(frozen=True)
class Screen:
    names: list[str]
    labels: list[str]
    """The columns that are not screened."""
    partition: Partition
    groups: list[Group]
    tail: Tail

    @cached_property
    def words(self) -> dict[str, Vocabulary | None]:
        return dict.fromkeys(self.labels) | {
            self.names[text.column]: text.words for text in self.partition.texts
        }

    @cached_property
    def numeric(self) -> np.ndarray:
        return np.flatnonzero([name not in self.words for name in self.names])

    @property
    def textual(self) -> list[int]:
        return [text.column for text in self.partition.texts]

    def by_group(
        self, X: np.ndarray, title: str = "Screening"
    ) -> Iterator[tuple[np.ndarray, Population, np.ndarray, np.ndarray, np.ndarray]]:
        """Some rows of one group: their places, population, numbers, and what its text says."""
        for part in steps(list(chunks(X.T, 2**15)), title):
            x = np.ascontiguousarray(X[part].T[self.numeric])
            groups, texts, expected = self.partition.read(X[part], x)
            for k, group in enumerate(self.groups):
                if len(at := np.flatnonzero(groups == k)):
                    own = x if len(at) == len(groups) else x.take(at, axis=1)
                    yield part.start + at, group.population, own, texts[:, at], expected[:, at]

    def members(self, X: np.ndarray) -> np.ndarray:
        """Each row's group."""
        parts = [self.partition.read(X[part], X[part].T[self.numeric])[0] for part in chunks(X.T)]
        return np.concatenate([np.zeros(0, int), *parts])

    def _chance(self, surprises: np.ndarray) -> np.ndarray:
        return np.exp(-np.minimum(self.tail.surprise(surprises), 700))

    def p_values(self, X: np.ndarray, pulls: np.ndarray) -> np.ndarray:
        """``pulls`` are the rows' weights in the fit of each view, and 0 for a new row."""
        p_values = np.empty(len(X))
        for at, population, x, texts, _ in self.by_group(X):
            evidence = population.evidence(x, pulls[:, at])
            numbers = np.minimum(
                self._chance(combined(population, evidence)), population.by_copula(x)
            )
            p_values[at] = np.minimum(numbers, np.exp(-texts.max(axis=0, initial=0)))
        return np.where(np.isnan(X).all(axis=1), np.nan, p_values)

    def cells(self, X: np.ndarray, pulls: np.ndarray, flagged: np.ndarray, level: float) -> Cells:
        """A flagged row gives up the cells whose p-values are below ``level``."""
        residuals, p_values = np.zeros(X.shape), np.ones(X.shape)
        for at, population, x, texts, _ in self.by_group(X):
            own = population.evidence(x, pulls[:, at]).pooled()
            residuals[np.ix_(at, self.numeric)] = own.T
            if len(some := np.flatnonzero(flagged[at])):
                found = self._give_up(population, x[:, some], pulls[:, at[some]], level)
                for values, part in zip((residuals, p_values), found, strict=True):
                    values[np.ix_(at[some], self.numeric)] = part.T
            residuals[np.ix_(at, self.textual)] = np.sqrt(2 * texts.T)
            p_values[np.ix_(at, self.textual)] = np.exp(-texts.T)
        residuals[np.isnan(X)] = np.nan
        return Cells(residuals, p_values, (p_values < level) & flagged[:, None])

    def _give_up(
        self, population: Population, x: np.ndarray, pulls: np.ndarray, level: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """One cell after another, since a wrong cell makes those that depend on it look wrong."""
        margins, each = population.margins, np.arange(x.shape[1])
        z = margins.own(x)
        own = tuning.OWN_BLAME * np.log1p(margins.views(z)[SCORES] ** 2) + margins.hints(x, z) / 2
        lost, (residuals, p_values) = np.isnan(x) | margins.outside(z), np.empty((2, *x.shape))
        for rounds_left in range(tuning.MOST_ROUNDS + 1, -1, -1):
            evidence = population.evidence(x[:, each], pulls[:, each], lost[:, each])
            surprises = population.cell_surprise(evidence.cells)
            residuals[:, each], p_values[:, each] = evidence.pooled(), self._chance(surprises)
            is_odd = (p_values[:, each] < level) & ~lost[:, each]
            if not (rounds_left and is_odd.any()):
                break
            blame = np.where(is_odd, np.log1p(residuals[:, each] ** 2) + own[:, each], -1)
            lost[:, each] |= is_odd & ((blame == blame.max(axis=0)) | (rounds_left == 1))
            each = each[is_odd.any(axis=0)]
        return residuals, np.where(lost, p_values, np.maximum(p_values, level))

    def standing(self, X: np.ndarray, pulls: np.ndarray) -> np.ndarray:
        """The size of each number's residual or of its normal score, whichever is larger."""
        found = np.zeros(X.shape)
        for at, population, x, *_ in self.by_group(X):
            given = population.evidence(x, pulls[:, at]).pooled()
            own = population.margins.normal_scores(population.margins.own(x))
            found[np.ix_(at, self.numeric)] = np.fmax(np.abs(given), np.abs(own)).T
        return np.nan_to_num(found)

    def decoded(self, column: int, codes: np.ndarray) -> np.ndarray:
        """The words that these codes stand for; numbers stay as they are."""
        words = self.words.get(self.names[column])
        return np.array(words.levels, object)[codes.astype(int)] if words else codes

    def expected(self, X: np.ndarray, lost: np.ndarray) -> np.ndarray:
        """The table with its ``lost`` cells replaced by what the others point to."""
        filled, rows = X.copy(), np.flatnonzero(lost.any(axis=1))
        for at, population, x, _, levels in self.by_group(X[rows], "Filling in"):
            hidden = (np.isnan(X[rows[at]]) | lost[rows[at]]).T[self.numeric]
            filled[np.ix_(rows[at], self.numeric)] = population.expected(x, hidden).T
            filled[np.ix_(rows[at], self.textual)] = levels.T
        return np.where(lost, filled, X)
