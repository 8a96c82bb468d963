"""A user's table: its columns as numbers, labels or dummies."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from steadfit.cli import InputError, numbers
from steadfit.cli.layout import Layout, lay_out
from steadfit.cli.numbers import Cells
from steadfit.cli.sources import read_grid

MAX_LEVELS = 20
NUMBERS, TEXT, DATES, IDS, EMPTY = "numbers", "text", "dates", "row numbers or codes", "empty"
_DATE = (
    r"^(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{4}-\d\d$|\d{1,2}:\d\d"
    r"|\d{1,2}[ -][a-z]{3,9}[ -]\d|[a-z]{3,9} \d+, \d{4})"
)
_ID_NAME = re.compile(
    r"(?i:#|(.*[ _.-])?(id|index|idx|date|timestamp)|row(.?(names?|number))?|no\.?|nr\.?"
    r"|unnamed: \d+|__index_level_\d+__)|.*[a-z]I[Dd]"
)
# These head measurements too, so they count only if no value repeats.
_MAYBE_ID = re.compile(
    r"(?i)(.*[ _.-])?(no\.?|nr\.?|#|number|code|key|subject|sample|patient|case|record)"
)
_UNIT = re.compile(r"[+−-]?[\d.,]*\d(?![A-Z]$) ?((?:°|[^\W\d])(?:[^\W\d]|[/°]){0,7})$")
Levels = dict[str, list[str]]
"""For each text column that is fitted, its levels; the first is the baseline."""


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    typed: Cells

    @cached_property
    def unit(self) -> str:
        """What follows the number in nearly every cell, as in "72.5 kg"."""
        head = numbers.trimmed(self.typed[:200])
        found = Counter(
            _UNIT.sub(r"\1", cell)
            for cell in head.filter(~numbers.is_missing(head)).to_pylist()
            if _UNIT.match(cell)
        )
        return next(
            (
                unit
                for unit, count in found.items()
                if count > 0.9 * (~numbers.is_missing(head)).sum()
            ),
            "",
        )

    def cells(self) -> Cells:
        """Trimmed, and without the unit."""
        cells = numbers.trimmed(self.typed)
        return pc.replace_substring_regex(cells, rf" ?\Q{self.unit}\E$", "") if self.unit else cells

    @cached_property
    def sample(self) -> Cells:
        """Some of the cells that are not missing, from top to bottom."""
        cells = self.cells()
        present = np.flatnonzero(~numbers.is_missing(cells))
        return cells.take(present[:: 1 + len(present) // 3000])

    @cached_property
    def kind(self) -> str:
        if not len(self.sample):
            return EMPTY
        if numbers.is_number(self.sample).mean() < 0.2:
            return DATES if numbers.matches(self.sample, _DATE).mean() > 0.5 else TEXT
        if not numbers.matches(self.sample, r"^\d{1,18}(\.0)?$").all():
            return NUMBERS
        values = numbers.convert(self.cells(), ".")[0]
        counts = len(values) > 4 and (np.diff(values) == 1).all()
        heading, is_unique = self.heading.strip(), len(np.unique(values)) == len(values)
        is_index = not heading and self.name == "x1" and values.max() < 20 * len(values)
        named = _ID_NAME.fullmatch(heading) or (
            is_unique and (is_index or _MAYBE_ID.fullmatch(heading))
        )
        return IDS if counts or named or numbers.matches(self.sample, r"^0\d{3}").any() else NUMBERS

    def words(self) -> pd.Series:
        """The cells, trimmed, with the missing ones as NaN."""
        cells = numbers.trimmed(self.typed)
        return pc.if_else(numbers.is_missing(cells, among_words=True), None, cells).to_pandas()

    def levels(self) -> list[str]:
        """Each in its most common letter case, or none if there are too many to be groups."""
        counts = self.words().value_counts()
        levels = sorted({word.casefold(): word for word in counts.index[::-1][-100:]}.values())
        few = 1 < len(levels) <= min(MAX_LEVELS, counts.sum() / 3) and len(counts) < 100
        return levels if few else []


class Table:
    def __init__(
        self, layout: Layout, description: str, decimal: str | None, delimiter: str | None
    ):
        self.columns = [
            Column(*parts)
            for parts in zip(layout.names, layout.headings, layout.cells, strict=True)
        ]
        self.description, self.notes = description, list(layout.notes)
        self._decimal, self._delimiter = decimal, delimiter

    @classmethod
    def read(cls, path: str, options: Any) -> "Table":
        grid = read_grid(path, options)
        return cls(lay_out(grid, options.header), grid.description, options.decimal, grid.delimiter)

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
        words = column.words().str.casefold()
        known = words.isin([level.casefold() for level in levels]).to_numpy()
        if len(strange := column.words()[~known].dropna()):
            self.notes.append(
                f"Column {column.name} has a level that was not fitted: {strange.iloc[0]!r}."
            )
        return {
            f"{column.name}={level}": np.where(known, words == level.casefold(), np.nan)
            for level in levels[1:]
        }

    def frame(
        self, columns: list[Column], levels: Levels | None = None, names: list[str] | None = None
    ) -> pd.DataFrame:
        """The columns as numbers, under ``names`` if given. Those in ``levels`` become dummies."""
        values: dict[str, np.ndarray] = {}
        for name, column in zip(names or [c.name for c in columns], columns, strict=True):
            if levels and name in levels:
                values |= self._dummies(Column(name, column.heading, column.typed), levels[name])
            else:
                values[name] = self.values(column)
        return pd.DataFrame(values)

    def labels(self, rows: np.ndarray) -> list[str]:
        """What these rows go by: the first column of labels in which few are alike."""
        for column in self.columns:
            if (
                column.kind in (TEXT, IDS, DATES)
                and len(column.sample.unique()) > len(column.sample) / 2
            ):
                return numbers.trimmed(column.typed.take(pa.array(rows, pa.int64()))).to_pylist()
        return [""] * len(rows)
