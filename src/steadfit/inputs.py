"""What the estimators for users' own tables do alike with names, gaps and infinities."""

import warnings
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, validate_data


class DataWarning(UserWarning):
    """The fit went on, but the data hold something that the user should know of."""


class TableEstimator(BaseEstimator):
    """One that leaves out the rows with missing cells."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def warn_of(notes: list[str]) -> None:
    for note in notes:
        warnings.warn(note, DataWarning, stacklevel=3)


def column_names(estimator: Any) -> list[str]:
    """Those of the DataFrame that it was fitted to, or else x0, x1, ..."""
    numbered = [f"x{j}" for j in range(estimator.n_features_in_)]
    return list(getattr(estimator, "feature_names_in_", numbered))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: list[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def complete_rows(table: np.ndarray, names: list[str]) -> np.ndarray:
    """Which rows have no missing cell. An infinite cell is an error."""
    complete = np.isfinite(table).all(axis=1)
    others = np.flatnonzero(~complete)
    if len(places := np.argwhere(np.isinf(table[others]))):
        row, column = others[places[0, 0]], names[places[0, 1]]
        raise ValueError(
            f"Column {column} holds an infinite value in row {row + 1} (counting from 1). "
            "Correct it, or mark it as missing."
        )
    return complete


def numeric(X: Any, fitting: bool = True) -> Any:
    """Masked cells become NaN. A column of text or dates, or an empty one to fit, is an error."""
    if np.ma.isMaskedArray(X):
        return np.ma.filled(X.astype(float), np.nan)
    for name, column in X.infer_objects().items() if hasattr(X, "select_dtypes") else ():
        if fitting and column.isna().all():
            raise ValueError(f"Column {name} is empty. Drop it.")
        if column.dtype.kind not in "biuf":
            raise ValueError(f"Column {name} holds {column.dtype}, not numbers. Drop or encode it.")
    return X


def read_table(estimator: Any, X: ArrayLike, reset: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """The complete rows, and where they are."""
    if not reset:
        check_is_fitted(estimator)
    checks = {"dtype": np.float64, "ensure_all_finite": False}
    table = validate_data(estimator, numeric(X, fitting=reset), reset=reset, **checks)
    complete = complete_rows(table, column_names(estimator))
    return table if complete.all() else table[complete], complete


def with_gaps(values: np.ndarray, present: np.ndarray) -> np.ndarray:
    """The values in their places, and NaN in the others."""
    spread = np.full(len(present), np.nan)
    spread[present] = values
    return spread


def missing_rows_notes(complete: np.ndarray) -> list[str]:
    count = int((~complete).sum())
    return [f"Left out and not scored, for missing cells: {counted(count, 'row')}."] * (count > 0)


def require_rows(complete: np.ndarray, needed: int, reason: str) -> None:
    if (count := int(complete.sum())) < needed:
        gaps = "" if complete.all() else " without missing cells"
        raise ValueError(
            f"Too few rows: {reason}, so at least {needed} are needed. "
            f"The data have {counted(count, 'sample')}{gaps}."
        )


def check_share(name: str, value: Any) -> None:
    if not (isinstance(value, Real) and 0 < float(value) < 1):
        raise ValueError(f"{name} must be a number between 0 and 1; got {value!r}.")
