"""A real table as a model: a random part of its rows is fitted, and the rest is held out."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from steadfit.data.sample import Sample
from steadfit.plugins import study_folder
from steadfit.tables.column import NUMBERS
from steadfit.tables.frames import read_table

HOLDOUT = 1 / 3


@cache
def _read(path: Path, missing: tuple[object, ...]) -> pd.DataFrame:
    return read_table(path, missing=missing)


def columns_of(entry: dict[str, Any]) -> tuple[np.ndarray, np.ndarray | None]:
    """The complete rows. Text that ``columns`` names becomes dummies."""
    table = _read(study_folder() / entry["file"], tuple(entry.get("missing", ())))
    responses = [entry["response"]] if "response" in entry else []
    numeric = [name for name, kind in table.attrs["kinds"].items() if kind == NUMBERS]
    names = [name for name in entry.get("columns", numeric) if name not in responses]
    for name in (name for name in names + responses if name not in table):
        raise ValueError(f"{entry['file']} has no column {name!r}, but {', '.join(table)}")
    table = table[names + responses].dropna()
    if len(table) < 10 or not names:
        raise ValueError(f"{entry['file']} has {len(table)} complete rows of {len(names)} columns")
    X = pd.get_dummies(table[names], drop_first=True).to_numpy(float)
    return X, table[responses].to_numpy(float) if responses else None


def split(
    rng: np.random.Generator,
    X: np.ndarray,
    y: np.ndarray | None = None,
    n: int = 0,
    holdout: float = HOLDOUT,
) -> Sample:
    """With at most n rows to fit, unless n is 0."""
    held, fitted = np.split(rng.permutation(len(X)), [round(holdout * len(X))])
    truth = {"held_X": X[held]} | ({} if y is None else {"held_y": y[held]})
    return Sample(X, y, truth if len(held) else {}).rows(fitted[: n or None])


def draw(rng: np.random.Generator, n: int, entry: dict[str, Any]) -> Sample:
    return split(rng, *columns_of(entry), n, entry.get("holdout", HOLDOUT))
