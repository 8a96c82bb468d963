"""Finding the files of a folder to which users add their own."""

import pkgutil
from importlib import import_module
from types import ModuleType


def modules_in(package: str) -> dict[str, ModuleType]:
    """Import the package's modules, except those whose name starts with an underscore."""
    names = [found.name for found in pkgutil.iter_modules(import_module(package).__path__)]
    return {name: import_module(f"{package}.{name}") for name in names if name[0] != "_"}
