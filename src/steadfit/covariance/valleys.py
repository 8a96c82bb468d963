"""Finding a clump by the valley that parts it from the bulk.

Skewed, heavy-tailed and bounded data are not Gaussian either, but they have no valleys.
"""

from collections.abc import Iterator

import numpy as np

BINS, WIDTHS = 96, (1, 2, 4, 8)
DEPTH = 0.85
"""A valley is at most this high, as a share of the lower of its two peaks."""
NEEDED, NEEDED_BY_SHARE = 2.0, 6.0
"""In standard errors, by which it must be lower still: more, the more there is at stake."""


def _histograms(views: np.ndarray, low: float, step: float) -> np.ndarray:
    # The two end bins take what is out of range, and are dropped.
    bins = np.clip((views - low) / step + 1, 0, BINS + 1).astype(np.intp)
    bins += (BINS + 2) * np.arange(len(views))[:, None]
    counts = np.bincount(bins.ravel(), minlength=(BINS + 2) * len(views))
    return counts.reshape(len(views), -1)[:, 1:-1]


def valleys(views: np.ndarray, low: float, high: float) -> Iterator[np.ndarray]:
    """For each view (a row) with a valley, deepest first: which points lie below it."""
    step = (high - low) / BINS
    below = np.pad(_histograms(views, low, step).cumsum(axis=1), ((0, 0), (1, 0)))
    depths, places = [], []
    for width in WIDTHS:
        # A count's square root has standard error 1/2, whatever its mean.
        roots = np.sqrt(below[:, width:] - below[:, :-width])
        left = np.maximum.accumulate(roots, axis=1)[:, : -2 * width]
        right = np.maximum.accumulate(roots[:, ::-1], axis=1)[:, ::-1][:, 2 * width :]
        depths.append(
            np.sqrt(2) * (np.sqrt(DEPTH) * np.minimum(left, right) - roots[:, width:-width])
        )
        places.append(low + step * (np.arange(left.shape[1]) + 1.5 * width))
    depth, place = np.hstack(depths), np.hstack(places)
    deepest = depth.max(axis=1)
    for view in np.argsort(-deepest, kind="stable")[: np.count_nonzero(deepest >= NEEDED)]:
        # An empty valley is equally deep all along: cut it in the middle.
        floor = np.sort(place[depth[view] == deepest[view]])
        side = views[view] < floor[len(floor) // 2]
        if deepest[view] >= NEEDED + NEEDED_BY_SHARE * (0.5 - abs(side.mean() - 0.5)):
            yield side
