"""A user's table: its columns as numbers, labels or dummies."""

import re
from collections import Counter
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from steadfit.cli import InputError, numbers
from steadfit.cli.column import DATES, FLAGS, IDS, NUMBERS, PREDICTIONS, TEXT, Column
from steadfit.cli.layout import Layout, check_not_one_column, lay_out
from steadfit.cli.sources import read_grid
from steadfit.core.progress import steps

_FLAG = f"^({'|'.join(FLAGS)})$"
_MEASURE = re.compile(
    r"(steadfit_)*(distance|residual|group|(?P<several>residual_.*|pc\d+|(score|orthogonal)_distance))"
)
Levels = dict[str, list[str]]
"""For each text column that is fitted, its levels; the first is the baseline."""


def _earlier_results(layout: Layout) -> set[str]:
    """The columns that --out added, if this is a rows.csv: they are no measurements."""
    added: set[str] = set()
    for name, cells in zip(layout.names, layout.cells, strict=True):
        if re.fullmatch("(steadfit_)*flag", name) and numbers.matches(cells, _FLAG).all():
            *before, p_value, weight = ["", "", *layout.names[: layout.names.index(name)]]
            if p_value.endswith("p_value") and weight.endswith("weight"):
                found = list(filter(None, takewhile(bool, map(_MEASURE.fullmatch, before[::-1]))))
                several = list(takewhile(lambda measure: measure["several"], found))
                added |= {name, p_value, weight, *(measure[0] for measure in several or found[:1])}
    for names in zip(*(layout.names[k:] for k in range(len(PREDICTIONS))), strict=False):
        if all(
            re.fullmatch(f"(steadfit_)*{a}(_.*)?", b)
            for a, b in zip(PREDICTIONS, names, strict=True)
        ):
            added |= set(names)
    return added


class Table:
    def __init__(
        self, layout: Layout, description: str, decimal: str | None, delimiter: str | None
    ):
        added = _earlier_results(layout)
        self.columns = [
            Column(name, heading, cells, is_result=name in added)
            for name, heading, cells in zip(
                layout.names, layout.headings, layout.cells, strict=True
            )
        ]
        self.description, self.notes = description, list(layout.notes)
        self._decimal, self._delimiter = decimal, delimiter

    @classmethod
    def read(cls, path: str, options: Any) -> "Table":
        grid = read_grid(path, options)
        layout = lay_out(grid, options.header)
        if grid.delimiter == "," and not (options.delimiter or options.decimal):
            check_not_one_column(layout)
        return cls(layout, grid.description, options.decimal, grid.delimiter)

    def __len__(self) -> int:
        return len(self.columns[0].typed)

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        folded = Counter(column.name.casefold() for column in self.columns)
        loose = {c.name.casefold(): c for c in self.columns if folded[c.name.casefold()] == 1}
        return loose | {column.name: column for column in self.columns}

    def find(self, name: str) -> Column:
        """By its name, in any letter case if that leaves no doubt."""
        name = " ".join(name.split())
        if found := self._by_name.get(name) or self._by_name.get(name.casefold()):
            return found
        names = [column.name for column in self.columns]
        more = f" and {len(names) - 60} more" * (len(names) > 60)
        raise InputError(
            f"No column is named {name!r}. The columns are: {', '.join(names[:60])}{more}."
        )

    def find_all(self, names: str) -> list[Column]:
        """From names with commas between them, unless all of it is one name."""
        parts = [names] if names in self._by_name else names.split(",")
        return list({(column := self.find(name)).name: column for name in parts}.values())

    @cached_property
    def _votes(self) -> Counter[str]:
        return sum(
            (Counter(numbers.decimal_votes(c.sample)) for c in self.columns if c.kind == NUMBERS),
            Counter(),
        )

    def _decimal_mark(self, column: Column) -> str:
        """1.234 and 1,234 can be read either way, so the other cells decide."""
        if self._decimal:
            return self._decimal
        if votes := +Counter(numbers.decimal_votes(column.sample)):
            return votes.most_common()[0][0]
        if len(self._votes) == 1:
            return next(iter(self._votes))
        doubtful = numbers.matches(
            column.sample, "[.,]" if self._delimiter == ";" or self._votes else ","
        )
        if doubtful.any():
            cell = column.sample[doubtful.argmax()].as_py()
            raise InputError(
                f"In column {column.name}, {cell!r} may have a decimal mark or a thousands mark. "
                "Say which mark is the decimal one with --decimal."
            )
        return "."

    def values(self, column: Column) -> np.ndarray:
        values, stray = numbers.convert(column.cells(), self._decimal_mark(column))
        if stray.any():
            cell = column.typed[stray.argmax()].as_py()[:40]
            others = f" ({stray.sum() - 1:,} more cells are like it)" * bool(stray.sum() > 1)
            raise InputError(
                f"Row {stray.argmax() + 1}, column {column.name}: {cell!r} "
                f"is not a number like the rest{others}. Mend it, or leave the column out."
                + " If this row is the header, see --header."
                * bool(stray.argmax() < 3)
            )
        return values

    def _dummies(self, column: Column, levels: list[str]) -> dict[str, np.ndarray]:
        members = column.members(levels)
        known = np.any(list(members.values()), axis=0)
        if len(strange := column.words()[~known].dropna()):
            self.notes.append(
                f"Column {column.name} has a level that was not fitted: {strange.iloc[0]!r}."
            )
        return {
            f"{column.name}={level}": np.where(known, members[level], np.nan)
            for level in levels[1:]
        }

    def frame(self, names: list[str], levels: Levels) -> pd.DataFrame:
        """These columns as numbers. Those in ``levels`` become dummies."""
        values: dict[str, np.ndarray] = {}
        for name, column in zip(names, map(self.find, names), strict=True):
            if name in levels:
                values |= self._dummies(Column(name, column.heading, column.typed), levels[name])
            else:
                values[name] = self.values(column)
        return pd.DataFrame(values)

    def raw_frame(self, names: list[str], levels: Levels) -> pd.DataFrame:
        """These columns as numbers; or, for those in ``levels``, as words in that letter case."""

        def cells(name: str) -> np.ndarray | pd.Series:
            if name not in levels:
                return self.values(self.find(name))
            words, known = self.find(name).words(), {word.casefold(): word for word in levels[name]}
            return words.str.casefold().map(known).fillna(words) if known else words

        columns = {name: cells(name) for name in steps(names, "Reading numbers")}
        return pd.DataFrame(columns, index=range(len(self)))

    def labels(self, rows: np.ndarray) -> list[str]:
        """What these rows go by: the first column of labels in which few are alike."""
        for column in self.columns:
            if (
                column.kind in (TEXT, IDS, DATES)
                and len(column.sample.unique()) > len(column.sample) / 2
            ):
                return numbers.trimmed(column.typed.take(pa.array(rows, pa.int64()))).to_pylist()
        return [""] * len(rows)
