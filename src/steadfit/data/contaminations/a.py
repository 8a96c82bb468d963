"""Wang and Tan's first contamination: N(2.25 c, I/3), with c = (1, -1, 1, ...).

No single column shows it.
"""

import numpy as np

from steadfit.data.sample import Sample


def corrupt(rng: np.random.Generator, rows: Sample) -> Sample:
    centre = 2.25 * (-1.0) ** np.arange(rows.X.shape[1])
    return Sample(rng.normal(centre, np.sqrt(1 / 3), rows.X.shape))
