"""What a study compares. Every file here, and in a study's methods/, lists them in ``METHODS``."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from steadfit.data.sample import Parameters


@dataclass(frozen=True)
class Method:
    name: str
    """As in the config and in summary.csv."""
    label: str
    """As in tables and figures."""
    fit: Callable[..., Parameters]
    """``fit(sample, seed, **options)``, with options from a name such as ``name@option=1``."""
    colour: str = "#000000"
    family: str = "Others"
    """Methods of one family share a plot."""
    environment: str = "main"
    """The file in envs/ that pins what it needs."""
    prepare: Callable[[], object] | None = None
    """Loads what it needs, outside the timed fits. If this raises, the run stops."""
    models: tuple[str, ...] = ("gaussian",)
    """Those of our models that it can fit. On a study's own, it is simply tried."""
    norms: tuple[str, ...] | None = None
    """The norms in whose tables and plots it stands; None for all."""
    settings: tuple[str, ...] = ()
    """Keys of the config that it takes as options."""


_uncounted = 0.0


def clock() -> float:
    """CPU seconds, by which fits are timed."""
    return time.process_time() - _uncounted


@contextmanager
def untimed() -> Iterator[None]:
    """For what a fit does only once for each size, such as compiling."""
    global _uncounted
    start = time.process_time()
    yield
    _uncounted += time.process_time() - start
