"""Fits run in a process of their own, so that one that hangs or crashes takes no other along."""

import multiprocessing
import os
import platform
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

import numpy as np

from steadfit import methods, plugins
from steadfit.data.sample import Parameters, Sample

Outcome = dict[str, Any]
"""Fields of a ``Fit``: seconds, failure, warning and estimate."""


class JobError(Exception):
    """A fault of the job as a whole, not of one fit."""


def _one_line(kind: type, message: object) -> str:
    return " ".join(f"{kind.__name__}: {message}".split())[:300]


def _validated(estimate: Parameters, truth: Parameters) -> Parameters:
    if not (isinstance(estimate, dict) and estimate):
        raise TypeError(f"fit must return a dict of arrays, with keys such as {', '.join(truth)}")
    arrays = {}
    for name, value in estimate.items():
        try:
            arrays[name] = array = np.asarray(value, float)
        except (TypeError, ValueError):
            if name in truth:
                raise
            continue  # an extra that no metric could use
        if name == "coef" and array.ndim == 1:  # of a single response
            arrays[name] = array = array[:, None]
        if name in truth and array.shape != truth[name].shape:
            raise ValueError(f"{name} has shape {array.shape}, not {truth[name].shape}")
        if name in (*truth, "coef", "covariance", "scores") and not np.isfinite(array).all():
            raise ValueError(f"{name} holds NaN or infinity")
    return arrays


def _loaded() -> dict[str, str]:
    """The versions of the packages that this process has imported, and those of R."""
    tops = [
        name
        for name in list(sys.modules)
        if "." not in name and name not in sys.stdlib_module_names
    ]
    found = {
        name: str(version)
        for name in tops
        if (version := vars(sys.modules[name]).get("__version__"))
    }
    if bridge := sys.modules.get("steadfit.methods.r_bridge"):
        found |= bridge.loaded()
    return found | {"python": platform.python_version()}


def _attempt(fit: Callable[..., Parameters], sample: Sample, seed: int, **options: Any) -> Outcome:
    start = methods.clock()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            outcome: Outcome = {"estimate": _validated(fit(sample, seed, **options), sample.truth)}
        except (ImportError, MemoryError):
            raise  # these say nothing about the method
        except Exception as error:
            traceback.print_exc()
            outcome = {"failure": _one_line(type(error), error)}
    outcome["warning"] = _one_line(caught[0].category, caught[0].message) if caught else ""
    return outcome | {"seconds": methods.clock() - start}


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _serve(pipe: Connection, module: str, name: str, options: dict[str, Any]) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        method = next(found for found in plugins.load(module).METHODS if found.name == name)
        if method.prepare:
            method.prepare()
        pipe.send({})
        while True:
            pipe.send(_attempt(method.fit, *pipe.recv(), **options) | {"loaded": _loaded()})
    except Exception as error:
        traceback.print_exc()
        cause = "it ran out of memory" if isinstance(error, MemoryError) else "it cannot be loaded"
        pipe.send(JobError(f"{cause}: {_one_line(type(error), error)}"))


class Worker:
    """Serves one method's fits, and starts again after one that had to be stopped."""

    def __init__(self, module: str, name: str, options: dict[str, Any], timeout: float) -> None:
        self._method, self._timeout = (module, name, options), timeout
        self.loaded: dict[str, str] = {}
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, *self._method))
        self._process.start()
        far_end.close()
        # Loading R on a busy machine may take longer than any fit is allowed.
        if failure := self._receive(max(self._timeout, 600)).get("failure"):
            raise JobError(f"it cannot be loaded: {failure}")

    def _receive(self, timeout: float) -> Outcome:
        if not self._pipe.poll(timeout):
            self.stop()
            return {"failure": f"Timeout: no answer after {timeout:g} s", "seconds": timeout}
        try:
            answer = self._pipe.recv()
        except (EOFError, ConnectionResetError):
            self._process.join()
            if self._process.exitcode in (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT):
                raise JobError("it was killed from outside, perhaps for lack of memory") from None
            return {"failure": f"Crash: the process ended with code {self._process.exitcode}"}
        if isinstance(answer, JobError):
            self.stop()
            raise answer
        self.loaded |= answer.pop("loaded", {})
        return answer

    def fit(self, sample: Sample, seed: int) -> Outcome:
        if not self._process.is_alive():
            self._start()
        self._pipe.send((sample, seed))
        return self._receive(self._timeout)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
