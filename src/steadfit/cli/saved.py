"""estimate.json: what was fitted to which columns, with all that scoring new rows takes."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsFloat

import msgspec
import numpy as np

import steadfit
from steadfit.cli import InputError, migration
from steadfit.cli.table import Levels
from steadfit.covariance import Bulk
from steadfit.files import checked, write_json
from steadfit.regression.equation import Equation
from steadfit.regression.graph import edges_of
from steadfit.screening.notes import transforms
from steadfit.screening.pca import Components
from steadfit.screening.screen import Screen

if TYPE_CHECKING:
    from steadfit.regression.formula import Formula

FORMAT = 2
CELLWISE = {"screen": Screen, "pca": Components}
ABOUT = ("command", "options", "sources", "levels", "responses")


@dataclass(frozen=True)
class Fitted:
    command: str
    options: dict[str, Any]
    sources: list[str]
    """The table's columns that are fitted, before any becomes dummies or enters a formula."""
    levels: Levels
    responses: list[str]
    """The table's columns that are explained."""
    model: Any
    """A Bulk (for a graph too), an Equation, a Screen or Components."""
    precision: np.ndarray | None = None
    """A graph's."""
    formula: "Formula | None" = None
    depth: SupportsFloat = np.nan

    @property
    def columns(self) -> list[str]:
        return self.model.names

    def estimate(self) -> dict[str, Any]:
        """What --json prints, but for the rows."""
        found: dict[str, Any]
        if self.precision is not None:
            found = {"precision": self.precision, "edges": edges_of(self.precision, self.columns)}
        elif isinstance(model := self.model, Screen):
            groups = [{"share": g.share, "description": g.description} for g in model.groups]
            found = {"groups": groups, "transforms": transforms(model)}
        elif isinstance(model, Components):
            found = {"mean": model.mean, "scale": model.scale, "components": model.subspace.axes}
            found |= {"explained_variance": model.variances}
            found |= {"explained_variance_ratio": model.shares}
        elif self.responses:
            found = _coefficients(self.model) | {"depth": float(self.depth)}
        else:
            found = {"location": self.model.location, "covariance": self.model.covariance}
        return plain({"columns": self.columns, **found})


def formula_class() -> "type[Formula]":
    from steadfit.regression.formula import Formula  # formulaic is slow to import

    return Formula


def _coefficients(equation: Equation) -> dict[str, Any]:
    errors = equation.errors.standard if equation.errors else equation.coef * np.nan
    by_response = {
        "coef": equation.coef[1:].T,
        "intercept": equation.coef[0],
        "scale": equation.scale,
        "std_err": errors[1:].T,
        "intercept_std_err": errors[0],
    }
    which = 0 if len(equation.responses) == 1 else slice(None)
    return {key: values[which] for key, values in by_response.items()} | {
        "not_estimable": np.array(equation.terms)[~equation.estimable].tolist()
    }


def plain(value: Any, infinity: Any = None) -> Any:
    """As JSON holds it, with null for NaN."""

    def listed(array: Any) -> Any:
        if array.dtype.kind != "f":
            return array.tolist()
        cells = np.where(np.isfinite(array), array, None)
        return np.where(array == np.inf, infinity, cells).tolist()

    return msgspec.to_builtins(value, enc_hook=listed)


def _restored(kind: Any, value: Any) -> Any:
    def array(_: type, cells: Any) -> np.ndarray:
        found = np.array(cells)
        if not found.size:
            return found.astype(int)
        return found if found.dtype.kind in "bi" else np.array(cells, float)

    return msgspec.convert(value, kind, dec_hook=array)


def save(fitted: Fitted, path: Path) -> None:
    content = {
        "steadfit": steadfit.__version__,
        **{name: getattr(fitted, name) for name in ABOUT},
        **fitted.estimate(),
        **plain({"formula": fitted.formula, "model": fitted.model}, infinity="Infinity"),
    }
    write_json(path, content, FORMAT)


def load(path: Path) -> Fitted:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name the file, as in {path / 'estimate.json'}.")
    try:
        content = json.loads(path.read_bytes())
        if not isinstance(content.get("format"), int):
            raise KeyError("format")
        content = checked(migration.upgraded(content), path, FORMAT)
        kind = CELLWISE.get(content["command"], Equation if content["responses"] else Bulk)
        model = _restored(kind, content["model"])
        return Fitted(
            **{name: content[name] for name in ABOUT},
            model=model,
            precision=_restored(np.ndarray, content["precision"]) if "edges" in content else None,
            formula=content["formula"] and _restored(formula_class(), content["formula"]),
            depth=content.get("depth", np.nan),
        )
    except (
        json.JSONDecodeError,
        UnicodeDecodeError,
        msgspec.ValidationError,
        AttributeError,
        KeyError,
        TypeError,
    ):
        raise InputError(
            f"{path} is not an estimate.json that steadfit wrote with --out."
        ) from None
