"""From a fit of whole points to one in which they give up single cells, if any should."""

from dataclasses import replace

import numpy as np
from scipy.special import chdtrc, ndtri

from steadfit.core.linalg import chunks, squares
from steadfit.covariance import cells, tuning
from steadfit.covariance.cells import View, WrongCells
from steadfit.covariance.conditional import Conditional
from steadfit.covariance.em import Points
from steadfit.covariance.gaussian import Gaussian, log_density
from steadfit.covariance.mixture import Background, Mixture


def start_with_cells(points: Points, mixture: Mixture) -> Mixture | None:
    """A start for EM over cells; or None if no point, in the bulk or out, has one to give up."""
    bulk, posterior, (p, n) = mixture.bulk, mixture.posterior, points.x.shape
    if p < 2 or mixture.wrong_cells:
        return None
    # A component that runs into the bulk parts the two better than single cells could.
    out = np.flatnonzero(~posterior.joined(tuning.OVERLAP / 3))
    wrong = np.zeros((p, n), bool)
    if len(out):
        wrong[:, out] = _out_for_one_cell(points.x[:, out], bulk)
    saved = wrong.any(axis=0)
    if not (saved.any() or _has_far_cell(points.x, bulk, posterior.weights > 0.5)):
        return None
    law = WrongCells.fit(points.x, wrong, np.maximum(posterior.weights, saved))
    stays = posterior.shares[:, saved].sum(axis=1) < tuning.DISSOLVED * posterior.shares.sum(axis=1)
    components = [part for part, stay in zip(mixture.components, stays, strict=True) if stay]
    posterior = replace(posterior, lost=wrong | np.isnan(points.x))
    return replace(mixture, components=components, posterior=posterior, wrong_cells=law)


def _has_far_cell(x: np.ndarray, bulk: Gaussian, inside: np.ndarray) -> bool:
    """In many columns, one such cell need not put its point beyond the edge."""
    residuals = bulk.precision / np.sqrt(bulk.precision.diagonal())[:, None]
    limit, variances = -ndtri(tuning.RARE_CELLS / x.size / 2), bulk.covariance.diagonal()[:, None]
    for part in chunks(x):
        centred = x[:, part] - bulk.mean[:, None]
        is_far = (np.abs(residuals @ centred) > limit) | (centred**2 > limit**2 * variances)
        if (is_far & inside[part]).any():
            return True
    return False


def _out_for_one_cell(x: np.ndarray, bulk: Gaussian) -> np.ndarray:
    """For points outside the bulk: the worst cell of each, if the point is fine without it."""
    gaps, each = np.isnan(x), np.arange(x.shape[1])
    errors, variances = Conditional.of(bulk, x, gaps).errors(x)
    worst, wrong = np.nan_to_num(errors**2 / variances).argmax(axis=0), np.zeros(x.shape, bool)
    wrong[worst, each] = True
    values, rest = x[worst, each], cells.view(bulk, x, gaps | wrong)
    is_far = np.abs(values) > tuning.NEAR
    kinds = 4 * worst + 2 * (values > 0) + is_far
    saved = _chances(cells.view(bulk, x, gaps), rest, np.abs(values), kinds, bulk) > 0.5
    # Any cell of a nearly exact relation may be the wrong one, unless it is far out by itself.
    is_determined = bulk.precision.diagonal() * bulk.covariance.diagonal() > 1 / tuning.DETERMINED
    saved &= is_far | ~is_determined[worst]
    for kind in np.unique(kinds[saved]):
        own = saved & (kinds == kind)
        saved[own] = _is_like_the_bulk(rest, own, bulk)
    return wrong & saved


def _chances(
    whole: View, rest: View, sizes: np.ndarray, kinds: np.ndarray, bulk: Gaussian
) -> np.ndarray:
    """That a cell is wrong and not its point, by EM for the rate of each kind of cell alone."""
    as_cell = log_density(rest.distances, rest.counts, bulk.tail) + np.log(cells.pareto(sizes))
    background = replace(Background.fit(whole.distances, whole.counts, np.ones(len(sizes))), mass=1)
    as_point = background.log_density(whole.distances, whole.counts)
    logs = as_cell - as_point + (whole.log_determinants - rest.log_determinants) / 2
    ratios, chances = np.exp(logs.clip(-50, 50)) * (rest.counts > 0), np.full(len(sizes), 0.5)
    for _ in range(tuning.RATE_STEPS):
        # Each point is judged by the others, with a quarter of a point on either side.
        like_it, others = (
            np.bincount(kinds, chances)[kinds] - chances,
            (1 - chances).sum() + chances,
        )
        odds = ratios * (like_it + 0.25) / (others + 0.25)
        chances = odds / (1 + odds)
    return chances


def _is_like_the_bulk(rest: View, points: np.ndarray, bulk: Gaussian) -> bool:
    """In the mean and the size of the cells that are left. A cluster off one axis is not."""
    p, count = len(bulk.mean), points.sum()
    total = bulk.whiten(rest.filled[:, points]).sum(axis=1, keepdims=True)
    shift = chdtrc(p - 1, squares(total)[0] / count / (1 + count / bulk.mass))
    freedom = np.asarray(rest.counts)[points].sum()
    size = chdtrc(freedom, rest.distances[points].sum() * (1 - p / bulk.mass))
    return bool(min(shift, size, 1 - size) > tuning.LEVEL)
