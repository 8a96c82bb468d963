"""What a study compares. Every file here lists its methods in ``METHODS``.

A file is imported in the main environment to read that list, and in the method's own to fit.
So a package that only the method's own environment has is imported inside a function.
"""

from collections.abc import Callable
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
    """The models that it can fit."""
    norms: tuple[str, ...] | None = None
    """The norms in whose tables and plots it stands; None for all."""
    settings: tuple[str, ...] = ()
    """Keys of the config that it takes as options."""
