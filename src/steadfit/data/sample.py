"""What a method is given, and what it gives back."""

from dataclasses import dataclass, field, replace

import numpy as np

Parameters = dict[str, np.ndarray]
"""An estimate or the truth, by name: ``location``, ``covariance`` and so on."""


@dataclass(frozen=True)
class Sample:
    """Simulated rows. Only an oracle may look at ``truth`` and ``clean``."""

    X: np.ndarray
    y: np.ndarray | None = None
    truth: Parameters = field(default_factory=dict)
    clean: np.ndarray | None = None

    def rows(self, which: np.ndarray) -> "Sample":
        y = None if self.y is None else self.y[which]
        return replace(self, X=self.X[which], y=y, clean=None)

    def clean_rows(self) -> "Sample":
        return self if self.clean is None else self.rows(self.clean)
