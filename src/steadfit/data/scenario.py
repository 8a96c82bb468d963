"""A scenario is one data-generating process; its name comes from its parameters alone."""

from dataclasses import dataclass, replace
from importlib import import_module

import numpy as np

from steadfit.data.sample import Sample
from steadfit.spec import Spec

MODELS, CONTAMINATIONS = "steadfit.data.models", "steadfit.data.contaminations"


@dataclass(frozen=True)
class Scenario:
    model: Spec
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
    def modules(self) -> tuple[str, str]:
        """Where the model and the contamination are defined."""
        return f"{MODELS}.{self.model.name}", f"{CONTAMINATIONS}.{self.contamination.name.lower()}"

    def draw(self, rng: np.random.Generator) -> Sample:
        """Draw n rows from the model, and replace round(εn) of them, chosen at random."""
        model, contamination = map(import_module, self.modules)
        sample: Sample = model.draw(rng, self.n, self.p, **self.model.options)
        bad = rng.permutation(self.n) < round(self.epsilon * self.n)
        wrong = contamination.corrupt(rng, sample.rows(bad), **self.contamination.options)
        sample.X[bad] = wrong.X
        if sample.y is not None:
            sample.y[bad] = wrong.y
        return replace(sample, clean=~bad)
