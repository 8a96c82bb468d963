"""A table of text, and how a number stands in it."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Listing:
    title: str
    columns: list[str]
    rows: list[list[str]]
    text_columns: tuple[int, ...] = (0,)
    left_out: int = 0


def number(value: float, unit: float | None = None) -> str:
    """To four figures, or to a hundredth of ``unit`` if that takes more; up to 1e9, in full."""
    if np.isnan(value):
        return "-"
    if 1e4 <= abs(value) < 1e9 and not (unit and unit < 100):
        return f"{value:.0f}"
    ratio = abs(value) / unit if unit and np.isfinite(value) else 0
    return f"{value:.{int(np.clip(3 + np.log10(max(ratio, 1)), 4, 15))}g}"
