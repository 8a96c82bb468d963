"""What a fit has to tell beside its estimate: relations, directions, and a check of the model."""

import numpy as np

from steadfit.core.linalg import squares, unit
from steadfit.core.ordering import evenly
from steadfit.covariance import shapes, tuning
from steadfit.covariance.bulk import Scorer
from steadfit.covariance.columns import Column
from steadfit.covariance.layout import Layout


def relations(layout: Layout, names: list[str]) -> list[str]:
    """Each exact relation as an equation in the data's units, solved for its last column."""
    order = np.argsort(layout.scored)
    rows, columns = layout.subspace.normals[:, order].copy(), layout.scored[order]
    solved: list[int] = []
    for i in range(len(rows)):
        j = np.flatnonzero(np.abs(rows[i:]).max(axis=0) > 1e-4)[-1]
        pivot = i + np.abs(rows[i:, j]).argmax()
        rows[pivot], rows[i] = rows[i].copy(), rows[pivot].copy()
        equation = rows[i] / rows[i, j]
        rows -= np.outer(rows[:, j], equation)
        rows[i] = equation
        solved.append(j)
    scale = layout.scale[columns]
    point = layout.centre[columns] + scale * layout.subspace.point[order]
    equations = []
    for j, row in sorted(zip(solved, rows, strict=True), key=lambda pair: pair[0]):
        slopes = np.where(np.abs(row) > 1e-5, -row * scale[j] / scale, 0)
        slopes[j] = 0
        constant = point[j] - slopes @ point
        terms = [f"{constant:.6g}"] * bool(abs(constant) > 1e-5 * (scale[j] + abs(point[j])))
        for k in np.flatnonzero(slopes):
            size = f"{abs(slopes[k]):.6g} ".removeprefix("1 ")
            terms.append(f"{'-' if slopes[k] < 0 else '+'} {size}{names[columns[k]]}")
        equations.append(f"{names[columns[j]]} = {' '.join(terms).removeprefix('+ ') or 0}")
    return equations


def directions(
    X: np.ndarray, scorer: Scorer, outlying: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Where these rows gather, as shifts of one Mahalanobis unit, with their shares of X."""
    layout, rejected = scorer.layout, np.flatnonzero(outlying)
    x = layout.standardise(X[evenly(rejected, 1000)])[layout.free]
    z = scorer.free.whiten(np.where(np.isnan(x), scorer.free.mean[:, None], x))
    p, share_each = len(z), len(rejected) / max(z.shape[1], 1) / len(X)
    aims, enough = unit(z[:, squares(z) > 1]), max(3, 0.15 * z.shape[1])
    # Random directions seldom have a cosine above this.
    alike, shifts, shares = min(0.9, 2.2 / np.sqrt(max(p, 1))), [], []
    while aims.shape[1] >= enough:
        scouts = aims[:, evenly(np.arange(aims.shape[1]), 50)]
        aim = scouts[:, [(scouts.T @ aims > alike).sum(axis=1).argmax()]]
        for _ in range(3):
            members = (aim.T @ aims)[0] > alike
            aim = unit(aims[:, members].sum(axis=1, keepdims=True))
        opposite = ((aim.T @ aims)[0] < -alike).sum()
        # In a plane, a seventh of evenly spread rows are this close to any direction.
        if members.sum() < enough * (2 if p == 2 and opposite else 1):
            break
        shifts.append(scorer.whole.covariance[:, layout.free] @ scorer.free.whitener.T @ aim[:, 0])
        shares.append(members.sum() * share_each)
        aims = aims[:, ~members]
    return np.reshape(shifts, (len(shifts), X.shape[1])) * layout.scale, np.array(shares)


def non_gaussian(
    X: np.ndarray,
    scorer: Scorer,
    weights: np.ndarray,
    lost: np.ndarray,
    columns: list[Column],
    names: list[str],
) -> dict[str, str]:
    """The columns in which the bulk's trusted cells are plainly not Gaussian, and in what way."""
    layout, found = scorer.layout, {}
    rows, scored = (
        evenly(np.flatnonzero(weights >= 0.5), 5 * tuning.SEARCHED_ROWS),
        np.sort(layout.scored),
    )
    x, trusted = layout.standardise(X[rows])[scored], ~lost[np.ix_(scored, rows)]
    bent = [layout.free[margin.column] for margin in scorer.margins]
    # Four standard errors, and more for the kurtosis, whose own upper tail is long.
    errors = np.sqrt(6 / np.maximum(trusted.sum(axis=1), 1))
    for j, error, skewness, kurtosis in zip(
        scored, errors, *shapes.moments(x, trusted), strict=True
    ):
        error *= 0.25 if j in bent else 1
        # A long-tailed sample is skewed by chance. A gamma's skewness² is 2/3 of its kurtosis.
        if abs(skewness) > max(tuning.SKEWNESS, 4 * error, np.sqrt(abs(kurtosis) / 4)):
            found[names[j]] = "skewed"
        elif kurtosis > max(tuning.EXCESS_KURTOSIS, 12 * error * (not scorer.latent.tail)):
            found[names[j]] = "heavy-tailed"
        elif kurtosis < -max(tuning.EXCESS_KURTOSIS, 5 * error):
            found[names[j]] = "flat or two-humped"
        elif columns[j].step > 0.6:
            found[names[j]] = "coarsely rounded"
    return found
