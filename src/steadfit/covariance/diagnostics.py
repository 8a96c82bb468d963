"""What a fit has to tell beside its estimate: relations, directions, and a check of the model."""

from collections.abc import Iterator

import numpy as np

from steadfit.core.linalg import squares, unit
from steadfit.core.ordering import evenly
from steadfit.covariance.bulk import Bulk, Scorer
from steadfit.covariance.gaussian import Gaussian

SKEW, EXCESS_KURTOSIS = 0.3, 0.5
"""Smaller departures don't matter, however sure they are."""


def relations(scorer: Scorer, names: list[str]) -> list[str]:
    """Each exact relation as an equation in the data's units, solved for its last column."""
    order = np.argsort(scorer.scored)
    rows, columns = scorer.subspace.normals[:, order].copy(), scorer.scored[order]
    solved: list[int] = []
    for i in range(len(rows)):
        j = np.flatnonzero(np.abs(rows[i:]).max(axis=0) > 1e-4)[-1]
        pivot = i + np.abs(rows[i:, j]).argmax()
        rows[pivot], rows[i] = rows[i].copy(), rows[pivot].copy()
        equation = rows[i] / rows[i, j]
        rows -= np.outer(rows[:, j], equation)
        rows[i] = equation
        solved.append(j)
    scale = scorer.scale[columns]
    point = scorer.centre[columns] + scale * scorer.subspace.point[order]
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
    X: np.ndarray, scorer: Scorer, whole: Gaussian, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Where the rejected rows gather, as shifts of one Mahalanobis unit, with their shares of X."""
    rejected = np.flatnonzero(weights < 0.5)
    x = scorer.standardise(X[evenly(rejected, 1000)])
    z = scorer.bulk.whiten(x[scorer.free])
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
        shifts.append(whole.covariance[:, scorer.free] @ scorer.bulk.whitener.T @ aim[:, 0])
        shares.append(members.sum() * share_each)
        aims = aims[:, ~members]
    return np.reshape(shifts, (len(shifts), X.shape[1])) * scorer.scale, np.array(shares)


def non_gaussian(
    X: np.ndarray, scorer: Scorer, weights: np.ndarray, steps: np.ndarray, names: list[str]
) -> dict[str, str]:
    """The columns in which the rows of the bulk are plainly not Gaussian, and in what way."""
    found = {}
    scored = np.sort(scorer.scored)
    x = scorer.standardise(X[evenly(np.flatnonzero(weights >= 0.5), 10_000)])[scored]
    x = x - x.mean(axis=1, keepdims=True)
    x /= np.sqrt((x * x).mean(axis=1, keepdims=True)) + 1e-300
    square = x * x
    moments = (square * x).mean(axis=1), (square * square).mean(axis=1) - 3
    # Four standard errors, and more for the kurtosis, whose own upper tail is long.
    error = np.sqrt(6 / x.shape[1])
    for j, skew, kurtosis in zip(scored, *moments, strict=True):
        if abs(skew) > max(SKEW, 4 * error):
            found[names[j]] = "skewed"
        elif kurtosis > max(EXCESS_KURTOSIS, 12 * error):
            found[names[j]] = "heavy-tailed"
        elif kurtosis < -max(EXCESS_KURTOSIS, 5 * error):
            found[names[j]] = "flat or two-humped"
        elif steps[j] > 0.6:
            found[names[j]] = "coarsely rounded"
    return found


def doubts(bulk: Bulk, degenerate: list[str]) -> Iterator[str]:
    if degenerate:
        yield (
            "Constant, mostly one value or two-valued, and so checked only for wild "
            f"cells: column {', '.join(degenerate)}."
        )
    for relation in bulk.relations:
        yield f"Most or all rows obey {relation} exactly. Any row that does not is flagged."


def remarks(bulk: Bulk) -> Iterator[str]:
    if ways := ", ".join(f"{name} ({way})" for name, way in bulk.non_gaussian.items()):
        yield f"The bulk is not Gaussian in {ways}, so p-values are rough."
