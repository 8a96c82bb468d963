"""Checking a study's config, so that a mistake is named before any job starts."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from steadfit.data.scenario import CONTAMINATIONS, MODELS
from steadfit.methods.registry import registry
from steadfit.plugins import modules_in
from steadfit.spec import Spec
from steadfit.study.metrics import METRICS

Config = dict[str, Any]
SIZES = ("n", "p", "epsilon")


class ConfigError(ValueError):
    def __init__(self, mistakes: Iterable[str]) -> None:
        super().__init__("\n  ".join(["The config has mistakes:", *dict.fromkeys(mistakes)]))


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _unknown(key: str, kind: str, name: str, known: Iterable[str]) -> str:
    known = sorted(known)
    close = get_close_matches(name, known, n=1)
    hint = f"did you mean {close[0]!r}?" if close else f"known: {', '.join(known) or 'none'}"
    return f"{key}: unknown {kind} {name!r}; {hint}"


def _schema_mistakes(config: Config, schema: Config) -> Iterator[str]:
    for error in jsonschema.Draft202012Validator(schema).iter_errors(config):
        key = error.json_path.removeprefix("$").removeprefix(".")
        if error.validator == "additionalProperties":
            known = error.schema["properties"]
            for name in error.instance.keys() - known.keys():
                yield _unknown(f"{key}.{name}".lstrip("."), "key", str(name), known)
        else:
            yield f"{key or 'config'}: {error.message}"


def _spec_mistakes(
    key: str, kind: str, texts: list[str], functions: dict[str, Callable[..., Any]], fixed: int
) -> Iterator[str]:
    """Options are the function's parameters after the first ``fixed``."""
    for text in texts:
        try:
            spec = Spec.parse(text)
        except ValueError as error:
            yield f"{key}: {error}"
            continue
        if spec.name not in functions:
            yield _unknown(key, kind, spec.name, functions)
            continue
        try:
            inspect.signature(functions[spec.name]).bind(*range(fixed), **spec.options)
        except TypeError as error:
            yield f"{key}: {text} {error}"


def _name_mistakes(config: Config) -> Iterator[str]:
    fits = {name: method.fit for name, (method, _) in registry().items()}
    models = {name: module.draw for name, module in modules_in(MODELS).items()}
    contaminations = {
        # The papers name their contaminations by capital letters.
        name.upper() if len(name) == 1 else name: module.corrupt
        for name, module in modules_in(CONTAMINATIONS).items()
    }
    places = {f"panels[{index}].": panel for index, panel in enumerate(config["panels"])}
    for at, place in ({"": config, "tuning.": config["tuning"]} | places).items():
        yield from _spec_mistakes(f"{at}methods", "method", place.get("methods", []), fits, 2)
        yield from _spec_mistakes(f"{at}model", "model", as_list(place.get("model", [])), models, 3)
        named = place.get("contaminations", [])
        yield from _spec_mistakes(f"{at}contaminations", "contamination", named, contaminations, 2)
        for key, norms in {
            "tables": place.get("tables", {}).values(),
            "norm": as_list(place.get("norm", [])),
        }.items():
            yield from (
                _unknown(at + key, "norm", norm, METRICS) for norm in norms if norm not in METRICS
            )
    for index, sweep in enumerate(config["tuning"]["sweeps"]):
        swept = [f"{name}@lambda0=0" for name in sweep["methods"]]
        yield from _spec_mistakes(f"tuning.sweeps[{index}].methods", "method", swept, fits, 2)


def check(config: Config, schema: Path) -> None:
    mistakes = list(_schema_mistakes(config, yaml.safe_load(schema.read_bytes())))
    if mistakes := mistakes or list(_name_mistakes(config)):
        raise ConfigError(mistakes)
