"""Finding a clump by the valley that parts it from the bulk.

Skewed, heavy-tailed and bounded data are not Gaussian either, but they have no valleys.
"""

import numpy as np

from steadfit.covariance import tuning


def below_valleys(views: np.ndarray, height: float = tuning.VALLEY_HEIGHT) -> np.ndarray:
    """For the views (rows, from 0 to 1) with the deepest valleys: the points below those."""
    bins, widths = tuning.BINS, np.array(tuning.BIN_WIDTHS)[:, None]
    # The two end bins take what is out of range, and are dropped.
    places = np.clip(views * bins + 1, 0, bins + 1).astype(np.intp)
    places += (bins + 2) * np.arange(len(views))[:, None]
    counts = np.bincount(places.ravel(), minlength=(bins + 2) * len(views))
    below, starts = counts.reshape(len(views), bins + 2).cumsum(axis=1), np.arange(bins)
    # A count's square root has standard error 1/2, whatever its mean.
    roots = np.sqrt(below[:, np.minimum(starts + widths, bins)] - below[:, None, :bins])
    left = np.maximum.accumulate(roots, axis=2)
    right = np.maximum.accumulate(roots[..., ::-1], axis=2)[..., ::-1]
    depths = np.sqrt(2) * (np.sqrt(height) * np.minimum(left, right) - roots)
    depths, middles = depths.reshape(len(views), -1), (starts + widths / 2).ravel() / bins
    deepest = depths.max(axis=1)
    order = np.argsort(-deepest, kind="stable")[: np.count_nonzero(deepest >= tuning.DEPTH)]
    # An empty valley is equally deep all along: cut it in the middle.
    floors = depths[order] == deepest[order, None]
    sides = views[order] < (floors @ middles / floors.sum(axis=1))[:, None]
    at_stake = 0.5 - np.abs(sides.mean(axis=1) - 0.5)
    return sides[deepest[order] >= tuning.DEPTH + tuning.DEPTH_BY_SHARE * at_stake][
        : tuning.VALLEYS
    ]
