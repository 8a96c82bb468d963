"""Every method that the files of this folder, and of the study's methods/, define."""

from steadfit import plugins
from steadfit.methods import Method


def registry() -> dict[str, tuple[Method, str]]:
    """Each method, and the module that defines it, by name."""
    return plugins.listed("METHODS", plugins.modules("methods"))
