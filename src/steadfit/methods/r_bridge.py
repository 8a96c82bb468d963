"""Methods written in R. This is the only module that touches rpy2."""

import warnings
from functools import cache, partial
from typing import Any

import numpy as np

from steadfit.data.sample import Parameters, Sample
from steadfit.methods import Method

# Calls a function, and returns its value beside the messages of its warnings.
WATCHED = """function(.f, ...) {
  said <- character()
  value <- withCallingHandlers(.f(...), warning = function(w) {
    said <<- c(said, conditionMessage(w))
    invokeRestart("muffleWarning")
  })
  list(value, said)
}"""
VERSIONS = """function() {
  packages <- Filter(function(p) is.na(packageDescription(p, fields = "Priority")) ||
                       packageDescription(p, fields = "Priority") != "base", loadedNamespaces())
  c(base = paste(getRversion()), sapply(packages, function(p) unname(getNamespaceVersion(p))))
}"""


class RWarning(UserWarning):
    pass


@cache
def _r() -> Any:
    # rpy2's low level starts in a third of the time of rpy2.robjects.
    from rpy2 import rinterface

    rinterface.initr()
    return rinterface


@cache
def compile_r(source: str, packages: tuple[str, ...] = ()) -> Any:
    """The R function that ``source`` ends in, with the packages attached."""
    for package in packages:
        _r().evalr(f"suppressPackageStartupMessages(library({package}))")
    return _r().evalr(source)


def _to_r(value: Any) -> Any:
    if isinstance(value, str):
        return _r().StrSexpVector([value])
    array = np.asarray(value, float)
    vector = _r().FloatSexpVector.from_memoryview(memoryview(array.ravel(order="F")))
    if array.ndim > 1:
        vector.do_slot_assign("dim", _r().IntSexpVector(array.shape))
    return vector


def _from_r(value: Any) -> np.ndarray:
    base = _r().baseenv
    flat = np.array(list(base["as.double"](value)), float)
    dim = base["dim"](value)
    return flat.reshape(tuple(dim), order="F") if isinstance(dim, _r().IntSexpVector) else flat


def call_r(function: Any, seed: int, *arguments: Any, **options: Any) -> Parameters:
    """Call an R function that returns a named list of vectors and matrices."""
    _r().baseenv["set.seed"](seed)
    named = {key: _to_r(value) for key, value in options.items()}
    result, said = compile_r(WATCHED)(function, *map(_to_r, arguments), **named)
    for message in said:
        warnings.warn(message, RWarning, stacklevel=2)
    return dict(zip(result.names, map(_from_r, result), strict=True))


def loaded() -> dict[str, str]:
    """R's version and its packages', under conda's names; none if R was not started."""
    if not _r.cache_info().currsize:
        return {}
    return _versions(tuple(_r().evalr("loadedNamespaces()")))


@cache
def _versions(namespaces: tuple[str, ...]) -> dict[str, str]:
    found = compile_r(VERSIONS)()
    return {f"r-{name.lower()}": version for name, version in zip(found.names, found, strict=True)}


def r_method(
    name: str, label: str, source: str, packages: tuple[str, ...] = (), **details: Any
) -> Method:
    """A method from the text of ``function(X)``, or of ``function(X, y)`` for a regression."""
    load = partial(compile_r, source, packages)

    def fit(sample: Sample, seed: int, **options: Any) -> Parameters:
        data = [sample.X] if sample.y is None else [sample.X, sample.y]
        return call_r(load(), seed, *data, **options)

    return Method(name, label, fit, prepare=load, **{"environment": "r", **details})
