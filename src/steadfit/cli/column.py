"""What a column of cells holds: measurements, labels, dates or groups."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from steadfit.cli import numbers
from steadfit.cli.numbers import Cells

MAX_LEVELS = 20
NUMBERS, TEXT, DATES, IDS, EMPTY = "numbers", "text", "dates", "row numbers or codes", "empty"
RESULTS = "results of an earlier run"
PREDICTIONS = ("predicted", "lower", "upper")
FLAGS = ("ok", "outlier", "unscored")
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
# These are measurements even if they count up by one. (X is what R calls a column of row numbers.)
_QUANTITY = re.compile(
    r"(?i)(.*[ _.-])?((?-i:x)|t|time|yr|period|(year|quarter|month|week|day|hour|age|dose)s?)"
    r"([ _(].*)?"
)
_UNIT = re.compile(r"[+−-]?[\d.,]*\d(?![A-Z]$) ?((?:°|[^\W\d])(?:[^\W\d]|[/°]){0,7})$")


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    typed: Cells
    is_result: bool = False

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
        if self.is_result:
            return RESULTS
        if not len(self.sample):
            return EMPTY
        if numbers.is_number(self.sample).mean() < 0.2:
            return DATES if numbers.matches(self.sample, _DATE).mean() > 0.5 else TEXT
        if not numbers.matches(self.sample, r"^\d{1,18}(\.0)?$").all():
            return NUMBERS
        values = numbers.convert(self.cells(), ".")[0]
        heading, is_unique = self.heading.strip(), len(np.unique(values)) == len(values)
        counts = (
            len(values) > 4 and (np.diff(values) == 1).all() and not _QUANTITY.fullmatch(heading)
        )
        is_index = not heading and self.name == "x1" and values.max() < 20 * len(values)
        named = _ID_NAME.fullmatch(heading) or (
            is_unique and (is_index or _MAYBE_ID.fullmatch(heading))
        )
        return IDS if counts or named or numbers.matches(self.sample, r"^0\d{3}").any() else NUMBERS

    def words(self) -> pd.Series:
        """The cells, trimmed, with the missing ones as NaN."""
        cells = numbers.trimmed(self.typed)
        return pc.if_else(numbers.is_missing(cells, among_words=True), None, cells).to_pandas()

    def spellings(self) -> list[str]:
        """Its distinct words, each in its most common letter case."""
        return sorted({word.casefold(): word for word in self._counts.index[::-1]}.values())

    @cached_property
    def _counts(self) -> pd.Series:
        return self.words().value_counts()

    def levels(self) -> list[str]:
        """Its spellings, or none if there are too many to be groups."""
        levels = self.spellings() if len(self._counts) < 100 else []
        return levels if 1 < len(levels) <= min(MAX_LEVELS, self._counts.sum() / 3) else []

    def members(self, levels: list[str]) -> dict[str, np.ndarray]:
        """Which rows hold each level, in any letter case."""
        words = self.words().str.casefold()
        return {level: (words == level.casefold()).to_numpy() for level in levels}
