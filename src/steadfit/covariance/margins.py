"""Monotone maps that make skewed, floored and long-tailed columns Gaussian.

The body of a column goes by its ranks. Ranks can't tell a wrong cell from the largest right one, so
each end goes by a generalised Pareto tail (Pickands, 1975).
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr, ndtri

from steadfit.core.scales import FARTHEST
from steadfit.covariance import tuning

TAIL_SCORES = np.r_[np.arange(1, 33) / 4, 10, 14, 20]
"""Where a tail has knots, beyond the body's last."""
_HALF = np.r_[np.arange(1, 70) / 20, np.arange(14, 40) / 4, 10, 14, 20]
KNOTS = np.r_[-_HALF[::-1], 0, _HALF]


@dataclass(frozen=True)
class Margin:
    column: int
    values: np.ndarray
    scores: np.ndarray

    @classmethod
    def fit(cls, column: int, cells: np.ndarray, pilot_share: float | None = None) -> Margin:
        """A pilot trusts no rank in the given share at each end, and takes a long tail for it."""
        ordered, n = np.sort(cells), len(cells)
        end = min(int(pilot_share * n) if pilot_share else tuning.TAIL_CELLS, (n - 1) // 4)
        shape = tuning.PILOT_SHAPE if pilot_share else None
        (low, below), (high, above) = (
            _tail(side, end, shape) for side in (-ordered[::-1], ordered)
        )
        body = ndtri((np.arange(end, n - end) + 0.5) / n)
        values = np.r_[-low[::-1], ordered[end : n - end], high]
        return cls(column, values, np.r_[-below[::-1], body, above])

    def thinned(self) -> Margin:
        """With its knots at even scores, so that it is small to store."""
        return replace(self, values=np.interp(KNOTS, self.scores, self.values), scores=KNOTS)


def _tail(ordered: np.ndarray, end: int, shape: float | None) -> tuple[np.ndarray, np.ndarray]:
    """The knots above the cell that has ``end`` others above it."""
    n = len(ordered)
    count = min(max(int(tuning.TAIL_SHARE * n), 3 * end + 2), n - 1)
    last, threshold = ordered[-1 - end], ordered[-1 - count]
    if shape is None:  # Hosking and Wallis's estimate, by probability-weighted moments
        excess = ordered[n - count :] - threshold
        second = excess @ np.linspace(-1, 1, count) / count
        shape = max(2 - excess.mean() / (second + 1e-300), 0) + tuning.TAIL_CAUTION / np.sqrt(count)
        shape = min(shape, 1)
    reach = (last - threshold) / (1 - ((end + 0.5) / (count + 0.5)) ** shape)
    scores = -ndtri(share := (end + 0.5) / n) + TAIL_SCORES
    values = last + max(reach, 1e-9) * ((share / ndtr(-scores)) ** shape - 1)
    # A cell is as far out as its rank or its value says, whichever is further.
    values, own = np.minimum(values, FARTHEST), ordered[n - end :]
    own_scores = np.maximum(
        np.interp(own, values, scores), ndtri((np.arange(n - end, n) + 0.5) / n)
    )
    beyond = (scores > own_scores.max(initial=0)) & (values > ordered[-1])
    return np.r_[own, values[beyond]], np.r_[own_scores, scores[beyond]]


def winsorised(cells: np.ndarray, trusted: np.ndarray) -> np.ndarray:
    """With no cell further from the median than the longest tail that a margin may have puts it.

    That is a Pareto tail of shape 1, whose last cell is 2k + 1 times as far out as the one with k
    beyond it. In so long a tail a slip is no surprise, and could be nearly all of the variance.
    """
    centre, reach = np.median(own := cells[trusted]), []
    for side in centre - own, own - centre:
        sizes = np.sort(side[side > 0])[::-1]
        k = min(tuning.TAIL_CELLS, len(sizes) // 4)
        reach.append((2 * k + 1) * sizes[k] if len(sizes) else 0)
    return cells.clip(centre - reach[0], centre + reach[1])


def to_scores(margins: list[Margin], x: np.ndarray) -> np.ndarray:
    z = x.copy() if margins else x
    for margin in margins:
        z[margin.column] = np.interp(x[margin.column], margin.values, margin.scores)
    return z
