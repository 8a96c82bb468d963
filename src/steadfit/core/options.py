"""Checks of the estimators' options. Each error names the option."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np

AUTO = "auto"
Size = int | str | None
"""A sparsity or a rank: a number, "auto", or None for no limit."""
Seed = int | np.random.Generator | None


def check_choice(name: str, value: Any, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")


def check_number(name: str, value: Any, *, zero: bool = False, integer: bool = False) -> None:
    """Require a finite positive number, or a non-negative one if `zero` is allowed."""
    typed = isinstance(value, Integral if integer else Real) and not isinstance(value, bool)
    if not (typed and np.isfinite(value) and (value > 0 or (zero and value == 0))):
        kind = f"{'non-negative' if zero else 'positive'} {'integer' if integer else 'number'}"
        raise ValueError(f"{name} must be a finite {kind}; got {value!r}.")


def check_share(name: str, value: Any) -> None:
    if not (isinstance(value, Real) and 0 < float(value) < 1):
        raise ValueError(f"{name} must be a number between 0 and 1; got {value!r}.")


def as_generator(random_state: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError) as error:
        raise ValueError(
            "random_state must be a non-negative integer, a NumPy Generator or None; "
            f"got {random_state!r}."
        ) from error
