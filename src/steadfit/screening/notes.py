"""What a user should know of a screen, in words."""

from collections.abc import Iterator

import numpy as np

from steadfit.core.wording import counted, listed
from steadfit.screening import tuning
from steadfit.screening.groups import OTHERS
from steadfit.screening.margins import LOG, OWN
from steadfit.screening.screen import Screen
from steadfit.screening.tails import quantiles
from steadfit.screening.words import meant


def descriptions(screen: Screen, X: np.ndarray, samples: list[np.ndarray]) -> Iterator[str]:
    """What sets each group apart: its level, or else the columns in which it differs most."""
    partition = screen.partition
    if len(samples) == 1:
        yield "all rows"
        return
    for k, (rows, level) in enumerate(zip(samples, partition.levels, strict=True)):
        rivals = [own for j, own in enumerate(samples) if j != k and partition.levels[j] == level]
        parts = list(_differences(screen, X[rows], X[np.concatenate(rivals)])) if rivals else []
        if partition.naming is not None:
            text = partition.texts[partition.naming]
            name = screen.names[text.column]
            parts.insert(
                0,
                f"other levels of {name}"
                if level == OTHERS
                else f"{name} = {text.words.levels[level]}",
            )
        yield "; ".join(parts)


def _differences(screen: Screen, own: np.ndarray, others: np.ndarray) -> Iterator[str]:
    for text in screen.partition.texts:
        inside, outside = meant(own[:, text.column]), meant(others[:, text.column])
        level = np.bincount(inside + 1).argmax() - 1
        if level >= 0 and np.mean(inside == level) - np.mean(outside == level) > 0.7:
            yield f"mostly {screen.names[text.column]} = {text.words.levels[level]}"
    here, there = (
        quantiles(np.sort(rows.T[screen.numeric]), [0.1, 0.5, 0.9]) for rows in (own, others)
    )
    shifts = np.abs(here[1] - there[1])
    sizes = np.nan_to_num(shifts / (shifts + here[2] - here[0] + there[2] - there[0] + 1e-300))
    for j in np.argsort(-sizes, kind="stable")[
        : min(2, max(int((sizes > sizes.max() / 2).sum()), 1))
    ]:
        name, way = screen.names[screen.numeric[j]], "high" if here[1, j] > there[1, j] else "low"
        yield f"{way} {name} (median {here[1, j]:.4g}, against {there[1, j]:.4g})"


def transforms(screen: Screen) -> dict[str, str]:
    """For each column, the view that predicts it best in the largest group."""
    population = screen.groups[0].population
    margins, found = population.margins, dict.fromkeys(screen.names, "a label, not screened")
    # A view that does hardly better than own units is not worth a word.
    weights = population.weights * np.where(np.arange(3) == OWN, 1.25, 1)[:, None]
    for j, column in enumerate(screen.numeric):
        view = (
            OWN
            if (best := int(weights[:, j].argmax())) == LOG and not margins.is_positive[j]
            else best
        )
        way = {OWN: "as it is", LOG: "its logarithm"}.get(view, "normal scores of its ranks")
        found[screen.names[column]] = "mostly or always one value" if margins.step[j] else way
    for text in screen.partition.texts:
        found[screen.names[text.column]] = f"text, with {counted(len(text.words.levels), 'level')}"
    return found


def warnings(screen: Screen, X: np.ndarray, by: str | None) -> Iterator[str]:
    if screen.labels:
        yield f"Taken for labels, and not screened: {listed(screen.labels)}."
    if empty := int(np.isnan(X).all(axis=1).sum()):
        yield f"Not scored, for having no cell: {counted(empty, 'row')}."
    if by:
        text = next(text for text in screen.partition.texts if screen.names[text.column] == by)
        if small := [
            word for k, word in enumerate(text.words.levels) if k not in screen.partition.levels
        ]:
            is_pooled = OTHERS in screen.partition.levels
            how = "together" if is_pooled else "each row with the level that it resembles most"
            yield (
                f"With under {tuning.LEAST_ROWS} rows, these levels of {by} are screened {how}: "
                f"{listed(small)}."
            )
