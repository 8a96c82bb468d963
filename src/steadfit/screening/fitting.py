"""From a table to its screen. OutlierDetector and the command are both thin over `fit`."""

from dataclasses import dataclass, replace

import numpy as np

from steadfit.core import inputs
from steadfit.core.ordering import evenly
from steadfit.core.progress import steps
from steadfit.core.recognition import own_weights, row_hashes
from steadfit.screening import notes, tuning
from steadfit.screening.groups import OTHERS, Partition, Text, partition
from steadfit.screening.population import Population
from steadfit.screening.screen import Group, Screen, combined
from steadfit.screening.tails import Tail
from steadfit.screening.words import Vocabulary


@dataclass(frozen=True)
class Screening:
    screen: Screen
    p_values: np.ndarray
    hashes: np.ndarray
    """Of all rows."""
    fitted: np.ndarray
    """Those of the rows that the populations were fitted to."""
    weights: np.ndarray
    """Theirs, in each view."""
    warnings: list[str]

    def pulls(self, X: np.ndarray) -> np.ndarray:
        return own_weights(X, self.fitted, self.weights)


def fit(
    X: np.ndarray, names: list[str], words: dict[str, Vocabulary | None], by: str | None = None
) -> Screening:
    """X is as `words.encode` gives it."""
    screen = _outline(X, names, words)
    hashes, numeric = row_hashes(X), screen.numeric
    order = np.argsort(hashes)  # an order that depends on the rows alone
    order = order[~np.isnan(X).T[numeric].all(axis=0)[order]]

    texts = {j: own for j, name in enumerate(names) if (own := words.get(name))}
    sample = order if by else evenly(order, tuning.SEARCHED_ROWS * (1 + 4 * bool(texts)))
    groups, count = partition(
        X[sample], X[sample].T[numeric], texts, names.index(by) if by else None, len(order)
    )
    screen = replace(screen, partition=groups)
    if count < len(groups.levels):  # errors that are many and alike would hide each other
        order = order[screen.members(X)[order] < count]
        screen = replace(screen, partition=groups.only(np.arange(count)))
    screen, members = _with_members(screen, X, order)

    samples = [evenly(rows, tuning.FITTED_ROWS) for rows in members]
    fits = [
        Population.fit(np.ascontiguousarray(X[rows].T[numeric]))
        for rows in steps(samples, "Fitting")
    ]
    surprises = [combined(population, evidence) for population, _, evidence in fits]
    described = zip(members, notes.descriptions(screen, X, samples), fits, strict=True)
    screen = replace(
        screen,
        groups=[Group(len(rows) / len(order), text, found[0]) for rows, text, found in described],
        tail=Tail.fit(np.concatenate(surprises), tuning.LEAST_SLOPES["both"]),
    )

    fitted, weights = hashes[np.concatenate(samples)], np.hstack([found[1] for found in fits])
    p_values = screen.p_values(X, own_weights(X, fitted, weights))
    return Screening(screen, p_values, hashes, fitted, weights, list(notes.warnings(screen, X, by)))


def _outline(X: np.ndarray, names: list[str], words: dict[str, Vocabulary | None]) -> Screen:
    """A screen that knows only its columns."""
    gaps = inputs.gaps_of(X, names)
    labels = [name for name, own in words.items() if own is None]
    numeric = [name not in words for name in names]
    if not (any(numeric) and (present := ~gaps.T[numeric].all(axis=0)).any()):
        raise ValueError("The table has no column of numbers to screen.")
    inputs.require_rows(
        present, tuning.LEAST_ROWS, "rows are judged by the others", "with a number"
    )
    texts = [Text(j, own) for j, name in enumerate(names) if (own := words.get(name))]
    return Screen(
        names, labels, Partition(texts, None, None, [OTHERS], None), [], Tail(np.zeros(0), 1)
    )


def _with_members(
    screen: Screen, X: np.ndarray, order: np.ndarray
) -> tuple[Screen, list[np.ndarray]]:
    """The groups by size, without any that is left too few rows; and the rows of each."""
    while classes := screen.partition.classes:
        groups = screen.members(X)[order]
        counts = np.bincount(groups, minlength=len(classes.parts))
        kept = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= tuning.LEAST_ROWS)]
        screen = replace(screen, partition=screen.partition.only(kept))
        if len(kept) == len(counts):
            return screen, [order[groups == k] for k in kept]
    return screen, [order]
