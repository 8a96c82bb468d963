"""Every method that the files of this folder define."""

from functools import cache

from steadfit.methods import Method
from steadfit.plugins import modules_in


@cache
def registry() -> dict[str, tuple[Method, str]]:
    """Each method, and the module that defines it, by name."""
    found: dict[str, tuple[Method, str]] = {}
    for module in modules_in("steadfit.methods").values():
        for method in getattr(module, "METHODS", ()):
            if method.name in found:
                homes = f"{found[method.name][1]} and {module.__name__}"
                raise ValueError(f"two methods are named {method.name!r}, in {homes}")
            found[method.name] = method, module.__name__
    return found
