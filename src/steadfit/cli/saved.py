"""estimate.json: what was fitted to which columns, with all that scoring new rows takes."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Required, SupportsFloat, TypedDict

import msgspec
import numpy as np

import steadfit
from steadfit.cli import InputError, migration
from steadfit.covariance import Bulk
from steadfit.files import checked, write_json
from steadfit.regression.equation import Equation
from steadfit.regression.graph import edges_of
from steadfit.screening.margins import VIEWS
from steadfit.screening.notes import transforms
from steadfit.screening.pca import Components
from steadfit.screening.screen import Screen
from steadfit.tables.grid import check_size
from steadfit.tables.table import Reading

if TYPE_CHECKING:
    from steadfit.regression.formula import Formula

FORMAT = 2
Levels = dict[str, list[str]]
"""For each text column that is fitted, its levels; the first is the baseline. A screen has none."""
Size = Annotated[int, msgspec.Meta(ge=1)] | Literal["auto"] | None


class Options(TypedDict, total=False):
    alpha: Required[Annotated[float, msgspec.Meta(gt=0, lt=1)]]
    fdr: Required[bool]
    columns: str | None
    exclude: str | None
    response: str | None
    by: str | None
    sparsity: Size
    rank: Size
    components: Size
    scale: bool
    seed: Annotated[int, msgspec.Meta(ge=0)]


@dataclass(frozen=True)
class About:
    """The fields that every kind of estimate has."""

    command: Literal["covariance", "graph", "regress", "screen", "pca"]
    options: Options
    sources: list[str]
    levels: Levels
    responses: list[str]
    reading: Reading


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
    reading: Reading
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


def _restored(kind: Any, content: dict[str, Any], name: str) -> Any:
    def array(_: type, cells: Any) -> np.ndarray:
        found = np.array(cells)
        if not found.size:
            return found.astype(int)
        if found.dtype.kind in "OU" and not all(
            cell in (None, "Infinity") or type(cell) in (int, float)
            for cell in np.array(cells, object).flat
        ):
            raise ValueError("Expected numbers")
        return found if found.dtype.kind in "bi" else np.array(cells, float)

    holder = msgspec.defstruct("Holder", [(name, kind)])  # so that an error names the field
    return getattr(msgspec.convert(content, holder, dec_hook=array), name)


def save(fitted: Fitted, path: Path) -> None:
    content = {
        "steadfit": steadfit.__version__,
        **plain({own.name: getattr(fitted, own.name) for own in fields(About)}),
        **fitted.estimate(),
        **plain({"formula": fitted.formula, "model": fitted.model}, infinity="Infinity"),
    }
    write_json(path, content, FORMAT)


def load(path: Path) -> Fitted:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name the file, as in {path / 'estimate.json'}.")
    check_size(path.stat().st_size)
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        content = None
    if not (isinstance(content, dict) and isinstance(content.get("format"), int)):
        raise InputError(f"{path} is not an estimate.json that steadfit wrote with --out.")
    try:
        return _validated(checked(migration.upgraded(content), path, FORMAT))
    except msgspec.ValidationError as error:
        fault = str(error).replace("`$.", "`").replace(" - at ", " in field ")
    except KeyError as error:
        fault = f"it lacks the field `{error.args[0]}`"
    except (ArithmeticError, AttributeError, IndexError, TypeError, ValueError) as error:
        if " has format " in str(error):
            raise
        fault = "the parts of field `model` don't fit each other"
    raise InputError(f"{path} is not a valid estimate: {fault}.")


def _validated(content: dict[str, Any]) -> Fitted:
    about = msgspec.convert(content, About)
    kind = {"screen": Screen, "pca": Components, "regress": Equation}.get(about.command, Bulk)
    has_formula, is_graph = content["formula"] is not None, about.command == "graph"
    fitted = Fitted(
        **vars(about),
        model=_restored(kind, content, "model"),
        precision=_restored(np.ndarray, content, "precision") if is_graph else None,
        formula=_restored(formula_class(), content, "formula") if has_formula else None,
        depth=_restored(float | None, content, "depth") or 0.0 if kind is Equation else np.nan,
    )
    _try_out(fitted.model)
    count = sum(len(about.levels.get(name) or "ab") - 1 for name in about.sources)
    doubts = {
        "responses": bool(about.responses) != (kind is Equation),
        "sources": not has_formula and count != len(fitted.columns),
    }
    # Scoring goes by the model, so an edit of what is only shown would pass unnoticed.
    doubts |= {
        name: not _agree(content.get(name, own), own)
        for name, own in fitted.estimate().items()
        if name != "depth"
    }
    for name in filter(doubts.get, doubts):
        raise msgspec.ValidationError(f"field `{name}` does not agree with field `model`")
    return fitted


def _try_out(model: Any) -> None:
    """Arrays of the wrong size fail here, and not in the middle of the work."""
    row = np.zeros((1, len(model.names)))
    if isinstance(model, Equation):
        model.p_values(row, model.intervals(row, 0.95)[..., 0])
    elif isinstance(model, Screen):
        model.p_values(row, np.zeros((VIEWS, 1)))
    elif isinstance(model, Components):
        model.project(row, np.zeros(1))
    else:
        rows = model.location + np.where(np.eye(2, len(model.names)), [[np.nan], [1e6]], 0)
        model.scorer.p_values(rows)
        model.scorer.cell_residuals(rows)


def _agree(stored: Any, own: Any) -> bool:
    if stored == json.loads(json.dumps(own)):
        return True
    try:
        stored, own = np.array(stored, float), np.array(own, float)
    except (TypeError, ValueError):
        return False
    slack = 1e-9 * np.nanmax(np.abs(own), initial=0)
    return stored.shape == own.shape and np.allclose(stored, own, 1e-6, slack, equal_nan=True)
