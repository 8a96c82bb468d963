"""Writing results so that a reader never meets half a file."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

DESIGN_FORMAT = 2


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Give a scratch name beside ``path``, and move it into place once the block has succeeded."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def write_json(path: Path, content: dict[str, Any], version: int = 1) -> None:
    write_text(path, json.dumps({"format": version, **content}, allow_nan=False) + "\n")


def read_json(path: Path, version: int = 1) -> dict[str, Any]:
    return checked(json.loads(path.read_text(encoding="utf-8")), path, version)


def checked(content: Any, path: Path, version: int) -> dict[str, Any]:
    """Refuse what was stored in a format that this version doesn't know."""
    found = content.pop("format", None) if isinstance(content, dict) else None
    if found != version:
        raise ValueError(f"{path} has format {found}; this steadfit reads format {version}")
    return content
