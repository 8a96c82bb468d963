"""A digest of the code that a job runs. Snakemake doesn't see edits to imported modules."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

SOURCE = Path(__file__).parents[2]


def _file(module: str) -> Path | None:
    path = SOURCE.joinpath(*module.split("."))
    return next(filter(Path.is_file, [path / "__init__.py", path.with_suffix(".py")]), None)


def _imported_names(file: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(file.read_bytes(), file)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = file.relative_to(SOURCE).parts[: -node.level]
            base = ".".join([*package, *filter(None, [node.module])])
            for alias in node.names:
                yield f"{base}.{alias.name}" if _file(f"{base}.{alias.name}") else base


@cache
def _imports(file: Path) -> set[Path]:
    return set(filter(None, map(_file, _imported_names(file))))


def files_behind(*modules: str) -> set[Path]:
    """The modules' files, and those of this project that they import, at any depth."""
    pending = set(filter(None, map(_file, modules)))
    found: set[Path] = set()
    while pending:
        found |= pending
        pending = {other for file in pending for other in _imports(file)} - found
    # A script beside a module, under the same name (method.R), belongs to it.
    return found | {beside for file in found for beside in file.parent.glob(f"{file.stem}.*")}


@cache
def fingerprint(*modules: str) -> str:
    contents = (file.read_bytes() for file in sorted(files_behind(*modules)))
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]
