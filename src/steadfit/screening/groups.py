"""The populations of a table: the levels of a text column, or the sides of a valley."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from steadfit import covariance
from steadfit.screening import tuning
from steadfit.screening.classes import Classes, Features
from steadfit.screening.words import Vocabulary, meant

OTHERS = -1
"""The level of a group that holds the rows of all small levels, or that no level names."""


@dataclass(frozen=True)
class Text:
    column: int
    words: Vocabulary
    classes: Classes | None
    """Of its commonest levels."""


@dataclass(frozen=True)
class Partition:
    texts: list[Text]
    features: Features | None
    naming: int | None
    """Which of ``texts`` names the groups."""
    levels: list[int]
    """Each group's."""
    classes: Classes | None
    """Of the groups, if there are several."""

    def only(self, groups: np.ndarray) -> "Partition":
        """With these groups, in this order."""
        if self.classes is None or len(groups) < 2:
            return replace(self, naming=None, levels=[OTHERS], classes=None)
        classes = Classes([self.classes.parts[k] for k in groups])
        return replace(self, levels=[self.levels[k] for k in groups], classes=classes)

    def read(self, X: np.ndarray, x: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each row's group; and for each text cell its surprise, and the level that is expected.

        x holds the numbers of X, as columns.
        """
        groups, codes = np.zeros(len(X), int), X[:, [text.column for text in self.texts]].T
        surprises, expected = np.zeros(codes.shape), meant(codes)
        features = self.features.of(x) if self.features else x
        for k, text in enumerate(self.texts):
            surprises[k], best = text.words.surprise(codes[k]), np.zeros(len(X), int)
            if text.classes:
                against, best = text.classes.against(
                    features, np.nan_to_num(codes[k], nan=-1).astype(int)
                )
                surprises[k] += against * ~np.isnan(x).all(axis=0)
            expected[k] = np.where(codes[k] < -1, expected[k], best)
        if self.classes:
            logs = self.classes.logs(self.classes.distances(features))
            if (k := self.naming) is not None:
                levels = meant(codes[k])
                levels[~np.isin(levels, self.levels)] = OTHERS
                is_free = np.isnan(codes[k]) | ~np.isin(levels, self.levels)
                is_free |= (codes[k] >= 0) & (surprises[k] > -np.log(tuning.MISLABELLED))
                logs[(np.array(self.levels)[:, None] != levels) & ~is_free] = -np.inf
            groups = logs.argmax(axis=0)
        return groups, surprises, expected


def partition(
    X: np.ndarray, x: np.ndarray, words: dict[int, Vocabulary], by: int | None, rows: int
) -> Partition:
    """From a sample of a table of so many ``rows``."""
    features, points, varied = Features.fit(x)
    levels = [meant(X[:, j]) for j in words]
    texts = [Text(j, words[j], _classes(points, own)) for j, own in zip(words, levels, strict=True)]
    least = tuning.GROUP_ROWS * len(X) / rows
    if by is None:
        naming = _naming(texts, levels, points, least)
    else:
        naming, least = list(words).index(by), tuning.LEAST_ROWS * len(X) / rows
    named = np.full(len(X), OTHERS) if naming is None else _large(levels[naming], least)
    labels, owners = np.full(len(X), -1), []
    for level in np.unique(named):
        members = np.flatnonzero(
            (named == level) & (naming is None or ~np.isnan(X[:, texts[naming].column]))
        )
        sides = (
            [members]
            if by is not None
            else _sides(varied, members, max(least, tuning.MOST_WRONG * len(X)))
        )
        for side in sides if len(members) >= max(least, 2) or naming is None else ():
            labels[side] = len(owners)
            owners.append(int(level))
    if len(owners) < 2:
        is_needed = any(text.classes for text in texts)
        return Partition(texts, features if is_needed else None, None, [OTHERS], None)
    return Partition(texts, features, naming, owners, Classes.fit(points, labels))


def _classes(points: np.ndarray, levels: np.ndarray) -> Classes | None:
    counts = np.bincount(levels[levels >= 0])[: tuning.MOST_LEVELS]
    count = int(np.cumprod(counts >= tuning.LEVEL_ROWS).sum())
    return Classes.fit(points, np.where(levels < count, levels, -1)) if count > 1 else None


def _large(levels: np.ndarray, least: float) -> np.ndarray:
    return np.where(np.bincount(levels + 1)[levels + 1] >= max(least, 2), levels, OTHERS)


def _naming(
    texts: list[Text], levels: list[np.ndarray], points: np.ndarray, least: float
) -> int | None:
    """The column of which the numbers tell most, if they tell its large levels apart."""
    gains = {}
    for k, (text, own) in enumerate(zip(texts, levels, strict=True)):
        large = _large(own, least)
        at = (
            np.flatnonzero((large >= 0) & (large < len(text.classes.parts))) if text.classes else []
        )
        if (
            text.classes
            and len(at) > 0.8 * len(own)
            and 1 < len(np.unique(large[at])) <= tuning.MOST_GROUPS
        ):
            guessed = text.classes.logs(text.classes.distances(points[:, at])).argmax(axis=0)
            blind = 1 - np.bincount(own[at]).max() / len(at)
            if (mistaken := np.mean(guessed != own[at])) <= tuning.CONFUSED * blind:
                gains[k] = blind - mistaken
    return max(gains, key=gains.__getitem__, default=None)


def _sides(points: np.ndarray, members: np.ndarray, least: float) -> Iterator[np.ndarray]:
    """The members, parted at one valley after another."""
    if len(points) and len(members) >= 2 * least:
        own = points[: max(len(members) // tuning.ROWS_PER_FEATURE, 2), members]
        for below in covariance.humps(own, tuning.VALLEY_HEIGHT):
            if least <= below.sum() <= len(members) - least:
                yield from _sides(points, members[below], least)
                yield from _sides(points, members[~below], least)
                return
    yield members
