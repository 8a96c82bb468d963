"""A scenario is one data-generating process; its name comes from its parameters alone.

Snakemake imports this to plan, so it needs no NumPy.
"""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from steadfit import plugins
from steadfit.spec import Spec

if TYPE_CHECKING:
    import numpy as np

    from steadfit.data.sample import Sample

REAL = "steadfit.data.real"


@dataclass(frozen=True)
class Scenario:
    model: Spec
    """Or the name of a real table; then p is 0, and so is n unless it limits the rows."""
    contamination: Spec
    n: int
    p: int
    epsilon: float

    @classmethod
    def parse(cls, name: str) -> "Scenario":
        model, contamination, *sizes = name.split("/")
        n, p, epsilon = (size.partition("=")[2] for size in sizes)
        return cls(Spec.parse(model), Spec.parse(contamination), int(n), int(p), float(epsilon))

    def __str__(self) -> str:
        return f"{self.model}/{self.contamination}/n={self.n}/p={self.p}/epsilon={self.epsilon}"

    @property
    def key(self) -> dict[str, str | int | float]:
        """The scenario's columns in a summary. The published tables name no model."""
        model = "" if self.model == Spec("gaussian") else f"{self.model}/"
        sizes = {"n": self.n, "p": self.p, "epsilon": self.epsilon}
        return {"contamination": f"{model}{self.contamination}", **sizes}

    @property
    def is_real(self) -> bool:
        return not self.p

    @property
    def modules(self) -> tuple[str, str]:
        """Where the model and the contamination are defined."""
        name, known = self.contamination.name, plugins.by_name("contaminations")
        model = REAL if self.is_real else plugins.by_name("models")[self.model.name]
        return model, known.get(name) or known[name.lower()]

    def draw(self, rng: "np.random.Generator", table: dict[str, Any] | None = None) -> "Sample":
        """Draw the rows, and replace a share ε of them, chosen at random.

        ``table`` is the config's entry for a real one.
        """
        model, contamination = map(plugins.load, self.modules)
        rest = [table] if self.is_real else [self.p]
        sample: Sample = model.draw(rng, self.n, *rest, **self.model.options).as_matrices()
        bad = rng.permutation(len(sample.X)) < round(self.epsilon * len(sample.X))
        wrong = contamination.corrupt(rng, sample.rows(bad), **self.contamination.options)
        sample.X[bad] = wrong.X
        if sample.y is not None and wrong.y is not None:
            sample.y[bad] = wrong.y.reshape(sample.y[bad].shape)
        return replace(sample, clean=~bad)
