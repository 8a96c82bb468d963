"""A digest of the code that a job runs. Snakemake doesn't see edits to imported modules."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from steadfit.plugins import path_of

_IMPORT = re.compile(r"^[ \t]*(?:from +(\.*)([\w.]*) +)?import +(\([^)]*\)|(?:.*\\\n)*.*)", re.M)


@cache
def _file(path: Path) -> Path | None:
    return next(filter(Path.is_file, [path / "__init__.py", path.with_suffix(".py")]), None)


def _imported(file: Path) -> Iterator[Path]:
    """From the import statements alone, as parsing all of each file would double a call's time."""
    for found in _IMPORT.finditer(file.read_text(encoding="utf-8", errors="replace")):
        dots, base, names = found.groups("")
        for name in re.findall(r"([\w.]+)(?: +as +\w+)?", re.sub("#.*", "", names)):
            if dots:
                package = file.parents[len(dots) - 1].joinpath(*base.split("."))
            else:
                package = path_of(base or name)
            yield package / name if (dots or base) and _file(package / name) else package


@cache
def _imports(file: Path) -> set[Path]:
    return set(filter(None, map(_file, _imported(file))))


@cache
def _beside(file: Path) -> list[Path]:
    return list(file.parent.glob(f"{file.stem}.*"))


def files_behind(*modules: str) -> set[Path]:
    """The modules' files, and those of this project that they import, at any depth."""
    pending = set(filter(None, map(_file, map(path_of, modules))))
    found: set[Path] = set()
    while pending:
        found |= pending
        pending = {other for file in pending for other in _imports(file)} - found
    # A script beside a module, under the same name (method.R), belongs to it.
    return found.union(*map(_beside, found))


@cache
def fingerprint(*modules: str) -> str:
    contents = (file.read_bytes() for file in sorted(files_behind(*modules)))
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]
