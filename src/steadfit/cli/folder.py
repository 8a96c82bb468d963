"""The folder of --out, which gets all of its files or none."""

import json
import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from steadfit.cli import InputError

ROWS, ESTIMATE, REPORT, CELLS, IMPUTED = FILES = (
    "rows.csv",
    "estimate.json",
    "report.html",
    "cells.csv",
    "imputed.csv",
)
CELLWISE = ("screen", "pca")


def _status(path: str) -> os.stat_result:
    return os.fstat(sys.stdin.fileno()) if path == "-" else Path(path).stat()


def _outdated(folder: Path) -> tuple[str, ...]:
    """The files that belong to the estimate that is there now, and to no other kind."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        if json.loads((folder / ESTIMATE).read_bytes())["command"] in CELLWISE:
            return CELLS, IMPUTED
    return ()


def check(folder: Path, command: str, inputs: list[str]) -> None:
    """Before any work: the folder can be one, and writing to it would replace no input."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out takes a folder, and {folder} is a file.")
    names = FILES if command in (*CELLWISE, "score") else FILES[:3] + _outdated(folder)
    for file in filter(Path.exists, (folder / name for name in names)):
        if file.is_dir():
            raise InputError(f"{file} is a folder, where --out would write a file.")
        if any(os.path.samestat(file.stat(), _status(path)) for path in inputs):
            raise InputError(
                f"{file} is an input, and --out would replace it or its rows. Pick another folder."
            )


@contextmanager
def staged(folder: Path, source: str) -> Iterator[Path]:
    """A scratch folder, whose files are moved into ``folder`` if the block succeeds."""
    created = [part for part in (folder, *folder.parents) if not part.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".steadfit-") as scratch:
            yield Path(scratch)
            new = sorted(Path(scratch).iterdir())
            for file in new:
                _keep_private(file, folder / file.name, source)
            names = [file.name for file in new]
            _swap(Path(scratch), folder, {*names, *_outdated(folder) * (ESTIMATE in names)})
    except OSError as error:
        raise InputError(f"Nothing was written to {folder}: {error.strerror or error}.") from None
    finally:
        for part in created:
            with suppress(OSError):  # it goes only if it is empty
                part.rmdir()


def _keep_private(new: Path, old: Path, source: str) -> None:
    """A file has the permissions of the one it replaces, or else is as private as the table."""
    if old.exists():
        with suppress(PermissionError, AttributeError):  # Windows has no groups
            os.chown(new, -1, old.stat().st_gid)
        new.chmod(stat.S_IMODE(old.stat().st_mode))
    elif source != "-" and Path(source).is_file():
        mode = _status(source).st_mode
        shut = 0o070 * (not mode & stat.S_IRGRP) | 0o007 * (not mode & stat.S_IROTH)
        new.chmod(stat.S_IMODE(new.stat().st_mode) & ~shut)


def _swap(scratch: Path, folder: Path, names: set[str]) -> None:
    """Renaming needs no room on the disk. If it is cut short all the same, it is undone."""
    moves = [(folder / name, scratch / f"{name}.old") for name in sorted(names)]
    moves += [(scratch / name, folder / name) for name in sorted(names)]
    moves = [(source, target) for source, target in moves if os.path.lexists(source)]
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(begun):
            if not os.path.lexists(source):
                target.replace(source)
        raise
