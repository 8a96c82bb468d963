"""Numbers that are no measurements: row numbers, codes and dates."""

import re
from collections.abc import Callable

import numpy as np

_DATE = re.compile(
    r"(?i)\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{4}-\d\d$|\d{1,2}:\d\d|\d{4} ?-?[qmw]\d\d?$"
    r"|\d{1,2}[ -]?[a-z]{3,9}[ -]?\d\d|[a-z]{3,9} \d+, \d{4}"
)
_MONTH, _DAY = r"(18|19|20)\d\d(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_COMPACT_DATE = re.compile(rf"{_MONTH}({_DAY}(([01]\d|2[0-3])([0-5]\d){{0,2}})?)?(\.0)?")
_TIME_NAME = re.compile(
    r"(?i)(.*[ _.-])?(date|datum|time|datetime|timestamp|ts|epoch|day|week|month|quarter|qtr|period"
    r"|at|on|dt|created|updated|year.?(month|quarter))([ _(].*)?|.*(date|timestamp)"
)
# With such a heading: a year with its quarter, month, week or day; or days since 1900, as in Excel.
_YEAR_AND_PART = re.compile(r"(19|20)\d\d([1-4]|\.(0\d|1[0-2]?)|[0-5]\d|[0-3]\d\d)(\.0)?")
_DAY_NAME = re.compile(r"(?i)(?!.*to.date).*(date|datum|timestamp).*|day|week|month")
EXCEL_DAYS, UNIX_SECONDS = (15_000, 75_000), (6e8, 2.6e9)
"""From about 1940 to 2100, and from 1989 to 2052."""
_ID_NAME = re.compile(
    r"(?i:#|(.*[ _.-])?(id|index|idx|(?<!to.)date|timestamp|zip|(zip|post|postal).?code|fips)"
    r"|row(.?(names?|number))?|(?-i:[Nn]o)\.?|nr\.?|unnamed: \d+|__index_level_\d+__)|.*[a-z]I[Dd]"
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
_WHOLE = re.compile(r"\d+(\.0)?")
_CLASS = re.compile(r"\d+ ?(\+|[-–] ?\d+|or more)")


def _nearly_all(cells: list[str], pattern: re.Pattern[str]) -> bool:
    """The first few settle it for most columns."""
    found = map(bool, map(pattern.fullmatch, cells))
    return any(map(pattern.fullmatch, cells[:3])) and sum(found) >= 0.95 * len(cells)


def are_dates(cells: list[str]) -> bool:
    return 2 * sum(bool(_DATE.match(cell)) for cell in cells) > len(cells)


def are_classes(cells: list[str]) -> bool:
    """Such as 1, 2 and "3+"."""
    others = [cell for cell in set(cells) if not cell.isdigit()]
    return len(set(cells)) <= 20 and bool(others) and all(map(_CLASS.fullmatch, others))


def are_lettered(heading: str, cells: list[str]) -> bool:
    """Codes such as 206, 207a and 207b. One such cell among measurements is a slip."""
    others = {cell for cell in cells if not cell.isdigit()}
    is_named = _ID_NAME.fullmatch(heading) or _MAYBE_ID.fullmatch(heading)
    return len(others) > (not is_named) and all(
        re.fullmatch(r"[A-Za-z]?\d+[A-Za-z]?", cell) for cell in others
    )


def are_numeric_dates(heading: str, cells: list[str], values: np.ndarray) -> bool:
    """Of a sample, as text and as numbers. A few prices can look like months by chance."""
    is_named = bool(_TIME_NAME.fullmatch(heading))
    if (is_named or len(set(cells)) > 5) and _nearly_all(cells, _COMPACT_DATE):
        return True
    if not is_named:
        return False
    low, high = np.quantile(values, [0.05, 0.95])
    spans = [np.multiply(UNIX_SECONDS, 1000**k) for k in range(4)]
    spans += [np.array(EXCEL_DAYS)] * bool(_DAY_NAME.fullmatch(heading))
    return _nearly_all(cells, _YEAR_AND_PART) or any(a < low and high < b for a, b in spans)


def are_codes(
    heading: str, is_first: bool, cells: list[str], every: Callable[[], np.ndarray]
) -> bool:
    """``every`` gives the whole column, of which ``cells`` are a sample."""
    if not all(map(_WHOLE.fullmatch, cells)):
        return False
    # One leading zero is a slip of the finger. Many, or a few in cells of one width, are padding.
    padded = sum(cell[0] == "0" and len(cell.removesuffix(".0")) > 3 for cell in cells)
    lengths = set(map(len, cells))
    is_padded = padded > len(cells) / 5 or (padded > 2 and len(lengths) == 1)
    if _ID_NAME.fullmatch(heading) or is_padded or min(lengths) > 17:
        return True
    if len(set(cells)) < len(cells):
        return False
    values = every()
    counts = len(values) > 4 and (np.diff(values) == 1).all() and not _QUANTITY.fullmatch(heading)
    is_index = not heading and is_first and values.max() < 20 * len(values)
    is_named = is_index or _MAYBE_ID.fullmatch(heading)
    return bool(counts or (is_named and len(np.unique(values)) == len(values)))
