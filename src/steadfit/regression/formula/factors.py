"""The value of each factor of a formula. Its syntax tree is walked here, and never executed."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from steadfit.core.wording import counted, listed
from steadfit.regression.formula import transforms
from steadfit.regression.formula.syntax import Syntax, tree

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.Mod: np.mod,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
    ast.BitAnd: np.logical_and,
    ast.BitOr: np.logical_or,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
ROWS_PER_LEVEL = 3
"""Text with fewer is likelier a label, or numbers with a stray word, than a set of groups."""


def label(value: Any) -> str:
    """4 and 4.0 are one level."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _is_text(value: Any) -> bool:
    return isinstance(value, str | pd.Categorical)


@dataclass
class Factors:
    syntax: Syntax
    columns: dict[str, np.ndarray | pd.Categorical]
    """Of the complete rows."""
    rows: np.ndarray
    """Their places in the table."""
    levels: dict[str, list[str]]
    constants: dict[str, list[float]]
    is_learning: bool
    """Whether the last two are being filled in. If so, a row without a value is an error."""
    lost: dict[str, np.ndarray] = field(default_factory=dict)
    """The rows without a value, by the reason."""

    def value(self, expression: str) -> np.ndarray | transforms.Basis | pd.Categorical:
        node = tree(expression)
        with np.errstate(all="ignore"):
            value = self._of(node)
        if isinstance(value, pd.Categorical):
            return self._with_known_levels(node, value)
        if not isinstance(value, dict) and np.shape(value) != self.rows.shape:
            raise ValueError(f"In the formula, {self._name(node)} is no column.")
        return value

    def _name(self, node: ast.expr) -> str:
        return self.syntax.named(ast.unparse(node))

    def _of(self, node: ast.expr) -> Any:
        match node:
            case ast.Name(alias) if alias in self.syntax.columns:
                return self.columns[self.syntax.columns[alias]]
            case ast.Constant(str(text)):
                return text
            case ast.Constant(int(number) | float(number)):
                return np.float64(str(number + 0))
            case ast.List(items) | ast.Tuple(items):
                return [self._of(item) for item in items]
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as sign], [right]):
                sides = [self._of(side) for side in (left, right)]
                if _is_text(sides[0]) != _is_text(sides[1]):
                    raise ValueError(
                        f"In the formula, {self._name(node)} sets text against numbers."
                    )
                same = np.asarray(sides[0]) == np.asarray(sides[1])
                return 1.0 * (same == isinstance(sign, ast.Eq))
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]) if (
                type(sign) in OPERATORS
            ):
                return self._elementwise(node, OPERATORS[type(sign)], [left, right])
            case ast.UnaryOp(prefix, operand) if type(prefix) in OPERATORS:
                return self._elementwise(node, OPERATORS[type(prefix)], [operand])
            case ast.Call():
                return self._call(node)
        hint = " Put each comparison in brackets." * isinstance(node, ast.Compare)
        raise ValueError(f"A formula can't hold {self._name(node)}.{hint}")

    def _call(self, node: ast.Call) -> Any:
        name = ast.unparse(node.func).removeprefix("np.")
        arguments = node.args + [k.value for k in node.keywords]
        if name in transforms.ELEMENTWISE and not node.keywords:
            if len(arguments) == transforms.ELEMENTWISE[name].nin:
                return self._elementwise(node, transforms.ELEMENTWISE[name], arguments)
        elif name in ("I", "Treatment") and len(arguments) == 1:
            return self._of(arguments[0])
        elif name == "c":
            return list(map(self._of, arguments))
        elif name in ("C", "factor") and len(arguments) in (1, 2):
            return self._categorical(node, *map(self._of, arguments))
        elif name in transforms.LEARNERS and node.args:
            return self._learner(node, transforms.LEARNERS[name])
        raise ValueError(f"In the formula, {self._name(node)} has the wrong arguments.")

    def _numbers(self, node: ast.expr) -> np.ndarray:
        if not isinstance(value := self._of(node), np.ndarray | float):
            raise ValueError(f"In the formula, {self._name(node)} must be one column of numbers.")
        return np.asarray(value)

    def _elementwise(self, node: ast.expr, function: Any, arguments: list[ast.expr]) -> np.ndarray:
        values = 1.0 * function(*map(self._numbers, arguments))
        undefined = ~np.isfinite(values)
        if undefined.any():
            rows = self.rows[np.broadcast_to(undefined, self.rows.shape)]
            self._lose(rows, f"{self._name(node)} is undefined")
        return np.where(undefined, 1, values)[()]

    def _lose(self, rows: np.ndarray, reason: str) -> None:
        if len(rows):
            reason += f" in {counted(len(rows), 'row')}, first in row {rows[0] + 1} (from 1)."
            if self.is_learning:
                raise ValueError(f"{reason} Mend the table, or change the formula.")
            self.lost[reason] = rows

    def _learner(self, node: ast.Call, transform: Callable[..., Any]) -> Any:
        calls = count()

        def learn(work: Callable[[], Any]) -> np.ndarray:
            key = f"{self._name(node)} {next(calls)}"
            if self.is_learning:
                self.constants[key] = np.ravel(work()).astype(float).tolist()
            return np.array(self.constants[key])

        x, others = self._numbers(node.args[0]), list(map(self._of, node.args[1:]))
        options = {str(keyword.arg): self._of(keyword.value) for keyword in node.keywords}
        try:
            return transform(learn, x, *others, **options)
        except (TypeError, ValueError) as error:
            raise ValueError(f"In the formula, {self._name(node)} fails: {error}.") from None

    def _categorical(self, node: ast.Call, values: Any, baseline: Any = None) -> pd.Categorical:
        if not isinstance(values, np.ndarray | pd.Categorical) or isinstance(baseline, list):
            raise ValueError(f"In the formula, {self._name(node)} has the wrong arguments.")
        groups = pd.Categorical(values).rename_categories(label)
        if baseline is None or not self.is_learning:
            return groups
        if (first := label(baseline)) not in groups.categories:
            raise ValueError(f"In the formula, {self._name(node)} names a level that no row has.")
        return groups.reorder_categories([first, *groups.categories.drop(first)])

    def _with_known_levels(self, node: ast.expr, groups: pd.Categorical) -> pd.Categorical:
        name, found = self._name(node), list(groups.categories)
        if self.is_learning:
            self.levels[name] = found
            if len(found) < 2:
                raise ValueError(f"{name} has only one level, {found[0]!r}. Leave it out.")
            if isinstance(node, ast.Name) and len(found) > max(len(groups) / ROWS_PER_LEVEL, 2):
                raise ValueError(
                    f"Column {name} holds text, with {len(found):,} levels in {len(groups):,} "
                    f"rows. Make it numbers, or write C({name}) if they are groups."
                )
        known = groups.set_categories(self.levels[name])
        if (new := known.isna()).any():
            strange = listed(list(map(repr, groups[new].unique())), 5)
            self._lose(self.rows[new], f"{name} has a level that was not fitted ({strange})")
        return known.fillna(self.levels[name][0])
