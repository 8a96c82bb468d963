"""Which cells are numbers or gaps, and how numbers are written.

Each pattern means the same to Python, which looks at samples, and to Arrow, which does the rest.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import filterfalse

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from steadfit.tables.grid import Cells, mask

MISSING_WORD = r"|n/?a|n\.a\.|nan|null|<na>|\.|#n/?[avd]|#[^\s\d]\S*[!?]|#getting_data|\\n|nat"
"""Empty; as R, pandas, databases and SPSS have it; or one of Excel's errors in any language."""
MISSING = rf"{MISSING_WORD}|none|\.[a-z_]|\.\.\.?|…|[:,]|\$?sysmis"
"""Among numbers, also those of Stata, SAS, the World Bank and Eurostat."""
SIGNS = "%$€£¥"
LIMIT = "[<>≤≥]=? ?"
_SPACES = " '’\u00a0\u202f"
OTHER = {".": ",", ",": "."}


def _pattern(decimal: str) -> str:
    whole = rf"([0-9]+|[1-9][0-9]{{0,2}}([{OTHER[decimal]}{_SPACES}][0-9]{{3}})+)"
    size = rf"({whole}([{decimal}][0-9]*)?|[{decimal}][0-9]+)(e[+-]?[0-9]+)?"
    before = f"([+−-]?[{SIGNS}] ?|[{SIGNS}] ?[+−-]|[+−-]?)"
    return f"({LIMIT})?{before}{size}([ \u00a0]?[{SIGNS}])?|[+-]?inf(inity)?"


PATTERNS = {decimal: _pattern(decimal) for decimal in OTHER}
_READ = {decimal: re.compile(pattern, re.I).fullmatch for decimal, pattern in PATTERNS.items()}
_EITHER = re.compile(r"-?(\d+|[1-9]\d{0,2}[.,]\d{3})").fullmatch
_MISSING = {False: re.compile(MISSING, re.I), True: re.compile(MISSING_WORD, re.I)}
_UNIT = re.compile(
    rf"(?:{LIMIT})?[+−-]?[\d.,]*\d(?![A-Z]$) ?((?:°|[^\W\d_])(?:[^\W\d]|[/°²³23]){{0,7}})"
)


def is_number(cell: str) -> bool:
    return bool(_READ["."](cell) or _READ[","](cell))


def is_missing(cell: str, codes: Collection[str] = (), among_words: bool = False) -> bool:
    """Among words, "none" is one of them."""
    return bool(_MISSING[among_words].fullmatch(cell)) or cell.casefold() in codes


def unit_of(cell: str) -> str:
    """What follows the number, as in "72.5 kg"."""
    return found[1] if (found := _UNIT.fullmatch(cell)) else ""


def decimal_mark(cells: Iterable[str]) -> str:
    """The one that most cells need, to be numbers; or "" if none needs either."""
    readings = (
        [mark for mark, read in _READ.items() if read(cell)] for cell in filterfalse(_EITHER, cells)
    )
    votes = Counter[str]()
    for marks in readings:
        votes.update(marks * (len(marks) == 1))
        if abs(votes["."] - votes[","]) > 4:  # the rest of a column won't overturn that
            break
    return votes.most_common()[0][0] if votes else ""


def matches(cells: Cells, pattern: str) -> np.ndarray:
    return mask(pc.match_substring_regex(cells, pattern, ignore_case=True))


def plain_floats(cells: Cells) -> np.ndarray | None:
    """If all are numbers as programs write them, which need no patterns."""
    with suppress(pa.ArrowInvalid):
        cells[:20].cast(pa.float64())  # a cast that fails still goes through every cell
        return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return None


def convert(cells: Cells, decimal: str) -> tuple[np.ndarray, np.ndarray]:
    """Trimmed cells, null if missing, as floats; and which are neither numbers nor missing."""
    present = mask(cells.is_valid())
    if decimal == "." and (values := plain_floats(cells)) is not None:
        return values, np.zeros(len(cells), bool)
    cells = cells.fill_null("")
    stray = present & ~matches(cells, f"^({PATTERNS[decimal]})$")
    # Dollars among euros, or a bare 0.5 among percentages, are not on one scale.
    if (marked := matches(cells, f"[{SIGNS}]")).any():
        usual = max((mask(pc.match_substring(cells, sign)) for sign in SIGNS), key=np.sum)
        stray |= present & (~usual if 2 * usual.sum() > present.sum() else marked)
    cells = pc.if_else(present & ~stray, cells, None)
    cells = pc.replace_substring_regex(cells, f"[{SIGNS}{OTHER[decimal]}{_SPACES}<>≤≥=]", "")
    cells = pc.replace_substring(pc.replace_substring(cells, "−", "-"), ",", ".")
    return cells.cast(pa.float64()).to_numpy(zero_copy_only=False), stray
