"""A progress bar, on a terminal only, for what takes more than a second."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Iterable[Item], title: str, total: int | None = None) -> Iterable[Item]:
    return tqdm(items, title, total, leave=False, disable=None, delay=1, unit_scale=True)
