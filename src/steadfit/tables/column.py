"""What a column of cells holds: measurements, labels, dates or groups."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from steadfit.tables import labels, numbers
from steadfit.tables.grid import Cells, mask, to_text

MAX_LEVELS, SAMPLED = 20, 1000
NUMBERS, TEXT, DATES, IDS, EMPTY = "numbers", "text", "dates", "row numbers or codes", "empty"
NUMERIC_DATES, RESULTS = "dates written as numbers", "results of an earlier run"


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    """As typed, and empty where there is none."""
    cells: Any
    """An Arrow array: of text, or of the type that Parquet declares."""
    missing: tuple[str, ...] = ()
    """The user's codes, in lower case."""
    declared: str | None = None
    """Its kind, where that needs no guess."""
    dtype: Any = None
    stored: np.ndarray | None = None
    """In a workbook, the cells that are stored as numbers."""
    stated_unit: str = ""
    """From a row of units."""

    @cached_property
    def typed(self) -> Cells:
        return to_text(self.cells)

    @property
    def is_binary(self) -> bool:
        """Whether its numbers were never text."""
        return pa.types.is_integer(self.cells.type) or pa.types.is_floating(self.cells.type)

    def at(self, rows: np.ndarray) -> list[str]:
        return [cell.strip() for cell in to_text(self.cells.take(rows)).to_pylist()]

    @cached_property
    def _sampled(self) -> dict[int, str]:
        """Some of the cells that are not missing, by their rows."""
        rows = np.arange(0, len(self.cells), 1 + len(self.cells) // SAMPLED)
        cells = self.cells.take(rows)
        if self.cells.type == pa.string() and not (self.missing or cells.null_count):
            values = numbers.plain_floats(cells)
            if values is not None and not np.isnan(values).any():
                return dict(zip(rows.tolist(), cells.to_pylist(), strict=True))
        if len(found := self._present(rows)) > len(rows) / 10 or len(rows) == len(self.cells):
            return found
        rows = np.flatnonzero(mask(self._trimmed().is_valid()))
        return self._present(rows[:: 1 + len(rows) // SAMPLED])

    def _present(self, rows: np.ndarray) -> dict[int, str]:
        cells = zip(rows.tolist(), self.at(rows), strict=True)
        return {row: cell for row, cell in cells if not numbers.is_missing(cell, self.missing)}

    @cached_property
    def sample(self) -> list[str]:
        """Without their unit."""
        cells = list(self._sampled.values())
        return (
            [cell.removesuffix(self._suffix).rstrip() for cell in cells] if self._suffix else cells
        )

    @cached_property
    def _suffix(self) -> str:
        """What follows the number in nearly every cell."""
        cells = list(self._sampled.values())
        if not any(map(numbers.unit_of, cells[:5])):
            return ""
        units = Counter(filter(None, map(numbers.unit_of, cells)))
        unit, count = units.most_common()[0]
        # Grams among kilograms must be an error, but 1st, 2nd and 3rd are words.
        is_mixed = len(units) < 4 and len(set(cells)) > MAX_LEVELS
        return unit * ((units.total() if is_mixed else count) > 0.9 * len(cells))

    @cached_property
    def unit(self) -> str:
        some = "".join(cells := self.sample[:50])
        signs = [sign for sign in numbers.SIGNS if 2 * some.count(sign) > len(cells)]
        return self._suffix or "".join(signs) or self.stated_unit

    @cached_property
    def written(self) -> list[str]:
        """A sample of the cells that may hold a decimal or a thousands mark as text."""
        if self.is_binary:
            return []
        is_text = np.ones(len(self.cells), bool) if self.stored is None else ~self.stored
        cells = [cell for row, cell in zip(self._sampled, self.sample, strict=True) if is_text[row]]
        if len(self.cells) < SAMPLED or any("." in cell or "," in cell for cell in cells):
            return cells
        marked = sum(mask(pc.match_substring(self.typed, mark)) for mark in numbers.OTHER)
        rare = self._present(np.flatnonzero(marked * is_text)[:SAMPLED]).values()
        return cells + [cell.removesuffix(self._suffix).rstrip() for cell in rare]

    @cached_property
    def decimal(self) -> str:
        """The mark that its own cells show to be the decimal one, if they do."""
        return numbers.decimal_mark(self.written)

    @cached_property
    def doubtful(self) -> str:
        """A cell such as 1.234, if no other tells how to read it."""
        marked = (cell for cell in self.written if "." in cell or "," in cell)
        return "" if self.decimal else next(filter(numbers.is_number, marked), "")

    @cached_property
    def kind(self) -> str:
        if self.declared:
            return self.declared
        if not (cells := self.sample):
            return EMPTY
        plain = numbers.plain_floats(pa.array(cells))
        if plain is None:
            some = cells[:: 1 + len(cells) // 10]
            if not all(map(numbers.is_number, some)) and sum(
                map(numbers.is_number, cells)
            ) < 0.2 * len(cells):
                return DATES if labels.are_dates(cells) else TEXT
            return (
                TEXT
                if labels.are_classes(cells) or labels.are_lettered(self.heading, cells)
                else NUMBERS
            )
        heading = self.heading.strip()
        if labels.are_numeric_dates(heading, cells, plain):
            return NUMERIC_DATES
        is_stored_as_text = (
            self.stored is not None and not self.stored.any() and "".join(cells).isdigit()
        )
        is_code = labels.are_codes(heading, self.name == "x1", cells, lambda: self.floats(".")[0])
        return IDS if is_code or is_stored_as_text else NUMBERS

    def _trimmed(self) -> Cells:
        """With null for a missing cell."""
        cells = pc.utf8_trim_whitespace(self.typed)
        is_missing = numbers.matches(cells, f"^({numbers.MISSING})$")
        if self.missing:
            is_missing |= mask(pc.is_in(pc.utf8_lower(cells), pa.array(self.missing)))
        return pc.if_else(is_missing, None, cells)

    def floats(self, decimal: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """NaN if missing; the rows that are neither numbers nor missing; and those with a limit."""
        values, stray, limits = None, np.zeros(0, int), np.zeros(0, int)
        if self.is_binary:
            values = self.cells.to_numpy().astype(float)
        elif decimal == ".":
            values = numbers.plain_floats(self.typed)
        if values is None:
            cells = self._trimmed()
            if self._suffix:
                cells = pc.replace_substring_regex(cells, rf"(\d) ?\Q{self._suffix}\E$", r"\1")
            if self.stored is not None:
                cells = pc.if_else(self.stored, pc.replace_substring(cells, ".", decimal), cells)
            values, is_stray = numbers.convert(cells, decimal)
            stray = np.flatnonzero(is_stray)
            limits = np.flatnonzero(numbers.matches(cells.fill_null(""), f"^{numbers.LIMIT}"))
        for code in self.missing:
            with suppress(ValueError):
                own = np.float32 if self.cells.type == pa.float32() else float
                values = np.where(values == own(code.replace(",", ".")), np.nan, values)
        return values, stray, limits

    @cached_property
    def _factors(self) -> tuple[np.ndarray, list[str | None]]:
        """Each cell's place among the distinct ones; and those, trimmed, with None if missing."""
        coded = pc.dictionary_encode(self.cells).unify_dictionaries().combine_chunks()
        words = [word.strip() for word in to_text(coded.dictionary).to_pylist()] + [""]
        # A typed source has its own way to say that a cell is missing.
        if self.declared in (None, RESULTS):
            gone = [numbers.is_missing(word, self.missing, among_words=True) for word in words]
        else:
            gone = [word.casefold() in ("", *self.missing) for word in words]
        places = coded.indices.cast(pa.int32()).fill_null(len(words) - 1).to_numpy()
        return places, [
            None if is_gone else word for word, is_gone in zip(words, gone, strict=True)
        ]

    def words(self) -> pd.Series:
        """The cells, trimmed, with the missing ones as NaN."""
        places, words = self._factors
        return pa.array(words, pa.string()).take(places).to_pandas()

    def spellings(self) -> list[str]:
        """Its distinct words, each in its most common letter case."""
        places, words = self._factors
        counts = Counter[str]()
        for word, count in zip(words, np.bincount(places).tolist(), strict=False):
            counts.update({word: count} if word and count else {})
        return sorted({word.casefold(): word for word, _ in counts.most_common()[::-1]}.values())

    def levels(self) -> list[str]:
        """Its spellings, or none if there are too many to be groups."""
        if len(set(self.sample)) >= 100:
            return []
        places, words = self._factors
        levels, present = self.spellings(), np.array(list(map(bool, words)))[places].sum()
        return levels if 1 < len(levels) <= min(MAX_LEVELS, present / 3) else []

    def members(self, levels: list[str]) -> dict[str, np.ndarray]:
        """Which rows hold each level, in any letter case."""
        places, words = self._factors
        folded = np.array([word and word.casefold() for word in words], object)
        return {level: (folded == level.casefold())[places] for level in levels}
