"""What a user should know of a fitted bulk, in sentences."""

from collections.abc import Iterator

import numpy as np

from steadfit.core.linalg import chunks
from steadfit.core.ordering import evenly
from steadfit.core.wording import counted, listed
from steadfit.covariance import tuning
from steadfit.covariance.bulk import Bulk


def warnings(
    bulk: Bulk,
    X: np.ndarray,
    gaps: np.ndarray,
    clean: np.ndarray,
    degenerate: list[str],
    converged: bool,
) -> Iterator[str]:
    if gaps.any():
        empty = int(gaps.all(axis=1).sum())
        if rows := int(gaps.any(axis=1).sum()) - empty:
            yield f"There are gaps in {counted(rows, 'row')}; their other cells are used."
        if empty:
            yield f"Left out and not scored, for having no cell: {counted(empty, 'row')}."
        yield from _apart(bulk.names, gaps)
    yield from _codes(bulk, X[evenly(np.flatnonzero(clean < 0.5), tuning.SEARCHED_ROWS)])
    if degenerate:
        yield (
            "Constant, nearly so or two-valued, and so checked only for wild "
            f"cells: column{'s' * (len(degenerate) > 1)} {', '.join(degenerate)}."
        )
    for relation in bulk.relations:
        yield f"Most or all rows obey {relation} exactly. Any row that does not is flagged."
    if not converged:
        yield f"The fit had not settled after {tuning.MOST_STEPS} steps."


def _apart(names: list[str], gaps: np.ndarray) -> Iterator[str]:
    present = (~gaps[part] for part in chunks(gaps.T))
    together = sum(part.T @ part.astype(np.float32) for part in present)
    if pairs := [f"{names[i]} and {names[j]}" for i, j in np.argwhere(np.triu(together == 0))]:
        yield f"No row has both {listed(pairs, 5)}, so the data don't determine their covariance."


def _codes(bulk: Bulk, rows: np.ndarray) -> Iterator[str]:
    """Values that keep turning up far outside their columns, with no other value near them."""
    sd = np.sqrt(bulk.covariance.diagonal())
    far = np.abs(rows / 2 - bulk.location / 2) > tuning.CODE_DISTANCE * sd / 2
    values, counts = np.unique(rows[far], return_counts=True)
    for value in values[counts >= tuning.CODE_CELLS][
        np.argsort(-counts[counts >= tuning.CODE_CELLS])
    ][:5]:
        coded = far & (rows == value)
        columns = coded.any(axis=0)
        is_near = np.abs(rows[:, columns] / 2 - value / 2) < sd[columns]
        is_alone = is_near.sum() == coded.sum()
        if is_alone and coded.sum() >= tuning.CODE_SHARE * far[:, columns].sum():
            yield (
                f"The value {value:g} keeps turning up among the wrong cells of "
                f"{listed(list(np.array(bulk.names)[columns]))}. It is likely a code for missing."
            )


def remarks(bulk: Bulk) -> Iterator[str]:
    """What is no fault of the data, and so no warning."""
    scorer = bulk.scorer
    if scorer.latent.tail:
        yield (
            f"The bulk has heavy tails, like a t with {1 / scorer.latent.tail:.2g} degrees of "
            "freedom. They stay in the estimate, and the p-values follow them."
        )
    fitted = {bulk.names[scorer.layout.free[margin.column]] for margin in scorer.margins}
    fitted |= {
        name
        for name, way in bulk.non_gaussian.items()
        if scorer.latent.tail and way == "heavy-tailed"
    }
    for is_fitted, effect in [
        (True, "The p-values follow the shapes that were fitted."),
        (
            False,
            "No other shape fits clearly better, so the p-values are Gaussian ones, and rough.",
        ),
    ]:
        ways = [
            f"{name} ({way})"
            for name, way in bulk.non_gaussian.items()
            if (name in fitted) == is_fitted
        ]
        if ways:
            yield f"The bulk is not Gaussian in {listed(ways, 30)}. {effect}"
