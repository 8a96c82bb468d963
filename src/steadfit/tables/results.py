"""What --out adds to a table, so that its rows.csv reads back as that table."""

import re
from itertools import takewhile

import pyarrow.compute as pc

from steadfit.tables import numbers
from steadfit.tables.grid import Cells

PREDICTIONS = ("predicted", "lower", "upper")
FLAGS = ("ok", "outlier", "unscored")
FORMULA = r"'*(\s*[=+@-]|[\t\r])"
"""The start of a cell that gets a quote in front, or else a spreadsheet would run it."""
_MEASURE = re.compile(
    r"(steadfit_)*(distance|residual|group|(?P<several>residual_.*|pc\d+|(score|orthogonal)_distance))"
)


def unescaped(cells: Cells) -> Cells:
    return pc.replace_substring_regex(cells, f"^'({FORMULA})", r"\1")


def added_columns(names: list[str], cells: list[Cells]) -> set[str]:
    added: set[str] = set()
    for j, name in enumerate(names):
        if (
            re.fullmatch("(steadfit_)*flag", name)
            and numbers.matches(cells[j], f"^({'|'.join(FLAGS)})$").all()
        ):
            *before, p_value, weight = ["", "", *names[:j]]
            if p_value.endswith("p_value") and weight.endswith("weight"):
                found = list(filter(None, takewhile(bool, map(_MEASURE.fullmatch, before[::-1]))))
                several = list(takewhile(lambda measure: measure["several"], found))
                added |= {name, p_value, weight, *(measure[0] for measure in several or found[:1])}
        run = names[j : j + len(PREDICTIONS)]
        if len(run) == len(PREDICTIONS) and all(
            re.fullmatch(f"(steadfit_)*{a}(_.*)?", b) for a, b in zip(PREDICTIONS, run, strict=True)
        ):
            added |= set(run)
    return added
