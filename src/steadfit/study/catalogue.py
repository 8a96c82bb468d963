"""What a study may name: its methods, models, contaminations and metrics.

Snakemake plans before any environment exists, and with whatever packages its user has. So the files
are read by a process of their own, in which every other package is a stand-in.
"""

import inspect
import json
import subprocess
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from steadfit import plugins
from steadfit.study import deployment

Catalogue = dict[str, dict[str, dict[str, Any]]]
"""For each kind, and each name: its module, the parameters that it takes, and more."""
REAL = ("methods", "data", "spec", "plugins", "files", "study")
"""The parts of steadfit that are imported for real."""
NEEDS_PACKAGES = 3


class CatalogueError(Exception):
    pass


class _NeedsPackage(BaseException):
    """A file computes with a package while it is imported."""


def _refuse(*_: object) -> NoReturn:
    raise _NeedsPackage


class _StandIn(ModuleType):
    __path__: list[str] = []  # noqa: RUF012
    __iter__ = __bool__ = __index__ = __float__ = __len__ = __format__ = _refuse

    def __getattr__(self, name: str) -> "_StandIn":
        if name.startswith("__"):
            raise AttributeError(name)
        return _StandIn(name)

    def __call__(self, *_: object, **__: object) -> "_StandIn":
        return self

    def __mro_entries__(self, _: object) -> tuple[type, ...]:
        return (type("Base", (), {}),)


for _name in ["add", "sub", "mul", "truediv", "pow", "matmul", "or", "neg", "getitem"]:
    for _side in ("", "r"):
        setattr(_StandIn, f"__{_side}{_name}__", _StandIn.__call__)


class _Importer:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        first, second = [*name.split("."), ""][:2]
        is_ours = first == plugins.STUDY or (first == "steadfit" and second in ("", *REAL))
        # The standard library tries some imports that are meant to fail.
        is_standard = first in sys.stdlib_module_names or first == "org" or first[0] == "_"
        return None if is_ours or is_standard else ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def _options(function: Callable[..., Any], fixed: int) -> dict[str, Any]:
    """The parameters after the first so many: those that are needed, and all or None for any."""
    rest = inspect.signature(function).parameters.values()
    named = [p for p in rest if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)][fixed:]
    takes_any = any(p.kind == p.VAR_KEYWORD for p in rest)
    needed = [p.name for p in named if p.default is p.empty]
    return {"needs": needed, "takes": None if takes_any else [p.name for p in named]}


def _describe() -> Catalogue:
    from steadfit.methods.registry import registry
    from steadfit.study.metrics import all_metrics

    fields = ("name", "label", "colour", "family", "environment", "models", "norms", "settings")
    found: Catalogue = {
        "methods": {
            name: {key: getattr(method, key) for key in fields}
            | {"module": module, **_options(method.fit, 2)}
            for name, (method, module) in registry().items()
        },
        "metrics": {
            n: {"label": m.label, "module": home} for n, (m, home) in all_metrics().items()
        },
    }
    for kind, function, fixed in [("models", "draw", 3), ("contaminations", "corrupt", 2)]:
        found[kind] = {
            name: {"module": module, **_options(getattr(plugins.load(module), function), fixed)}
            for name, module in plugins.by_name(kind).items()
        }
    return found


def cause_of(error: BaseException) -> str:
    """With the last place in a user's file that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        f
        for f in frames
        if Path(f.filename).parent.name in ("metrics", "tables", "analyses", *plugins.BUILT_IN)
        and "-packages" not in f.filename
    ]
    place = f"{own[-1].filename}, line {own[-1].lineno}: " if own else ""
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: SyntaxError: {error.msg}"
    return f"{place}{type(error).__name__}: {error}"


def main(stand_ins: bool) -> None:
    answer, sys.stdout = sys.stdout, sys.stderr  # a file may print
    if stand_ins:
        sys.meta_path.insert(0, _Importer())
    try:
        print(json.dumps(_describe()), file=answer)
    except _NeedsPackage:
        sys.exit(NEEDS_PACKAGES)
    except Exception as error:
        sys.exit(cause_of(error))


def read() -> Catalogue:
    start = (
        f"import sys; sys.path.insert(0, {str(plugins.SOURCE)!r}); import {__name__} as c; c.main"
    )
    command = [sys.executable, "-I", "-S", "-c", f"{start}(True)"]
    done = subprocess.run(command, capture_output=True, text=True)
    # The stand-ins may be to blame, so the real packages have the last word.
    if done.returncode == NEEDS_PACKAGES or (done.returncode and deployment.is_ready("main")):
        done = deployment.call("main", "python", "-c", f"{start}(False)", capture_output=True)
    if done.returncode:
        raise CatalogueError(done.stderr.strip().rpartition("\n")[2])
    return json.loads(done.stdout)
