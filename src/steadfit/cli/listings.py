"""The tables of text that the summary and the report both show."""

from dataclasses import dataclass

import numpy as np

from steadfit.cli.analysis import Analysis
from steadfit.core.classical import classical_fit, classical_moments, partial_correlations
from steadfit.covariance.columns import LEAST_REACH


@dataclass(frozen=True)
class Listing:
    title: str
    columns: list[str]
    rows: list[list[str]]
    text_columns: tuple[int, ...] = (0,)
    left_out: int = 0


def number(value: float, unit: float | None = None) -> str:
    """To four figures, or to a hundredth of ``unit`` if that takes more."""
    if np.isnan(value):
        return "-"
    ratio = abs(value) / unit if unit and np.isfinite(value) else 0
    return f"{value:.{int(np.clip(3 + np.log10(max(ratio, 1)), 4, 15))}g}"


def _moments(analysis: Analysis, most: int) -> list[Listing]:
    model, names = analysis.fitted.model, analysis.fitted.columns
    mean, sd, correlation = classical_moments(analysis.X)
    spread = np.sqrt(model.covariance_.diagonal())
    rows = [
        [
            name,
            number(model.location_[j], spread[j]),
            number(mean[j], spread[j]),
            number(spread[j]),
            number(sd[j]),
        ]
        for j, name in enumerate(names[:most])
    ]
    headings = ["column", "robust mean", "classical", "robust sd", "classical"]
    listings = [Listing("Estimate", headings, rows, left_out=len(names) - len(rows))]
    if analysis.fitted.precision is None:
        with np.errstate(invalid="ignore"):
            robust = model.covariance_ / np.outer(spread, spread)
        order = np.triu(np.nan_to_num(np.abs(robust - correlation)) + 1e-9, 1)
        title, heading, most = "Correlations that differ most", "robust", most // 4
    else:
        robust, correlation = (
            partial_correlations(m) for m in (analysis.fitted.precision, _inverse(correlation))
        )
        order, title, heading = np.triu(np.abs(robust), 1), "Edges", "partial correlation"
    pairs = np.argwhere(order)[np.argsort(-order[order > 0])]
    rows = [
        [f"{names[i]}, {names[j]}", f"{robust[i, j]:.2f}", f"{correlation[i, j]:.2f}"]
        for i, j in pairs[:most]
    ]
    hidden = (len(pairs) - len(rows)) * (title == "Edges")
    return [*listings, Listing(title, ["columns", heading, "classical"], rows, left_out=hidden)]


def _inverse(correlation: np.ndarray) -> np.ndarray:
    return np.linalg.pinv(np.nan_to_num(correlation), hermitian=True)


def _coefficients(analysis: Analysis, most: int) -> list[Listing]:
    model, fitted = analysis.fitted.model, analysis.fitted
    names = ["(intercept)", *fitted.columns]
    robust = np.c_[np.ravel(model.intercept_), np.atleast_2d(model.coef_)]
    shown = np.flatnonzero(np.r_[True, robust[:, 1:].any(axis=0)])
    classical, classical_sd = classical_fit(
        analysis.X.iloc[:, shown[1:] - 1], np.asarray(analysis.Y)
    )
    intervals = model.conf_int().reshape(len(robust), -1, 2) if model.has_intervals else None
    listings = []
    for k, response in enumerate(fitted.responses):
        rows = [
            [
                names[j],
                number(robust[k, j]),
                "-" if intervals is None else " to ".join(map(number, intervals[k, j])),
                number(classical[place, k]),
            ]
            for place, j in enumerate(shown[:most])
        ]
        rows.append(["(noise sd)", number(np.ravel(model.scale_)[k]), "", number(classical_sd[k])])
        title = f"Regression of {response} (depth {model.depth_:.2f})"
        title += f", on {len(shown) - 1} of {len(names) - 1} predictors" * (len(shown) < len(names))
        listings.append(
            Listing(
                title,
                ["term", "robust", "95% interval", "least squares"],
                rows,
                left_out=max(len(shown) - most, 0),
            )
        )
    return listings


def estimates(analysis: Analysis, most: int) -> list[Listing]:
    if analysis.weights is None:  # new rows have no part in the estimate
        return []
    found = (_moments if analysis.Y is None else _coefficients)(analysis, most)
    return [listing for listing in found if listing.rows or listing.title == "Edges"]


def _why_far(analysis: Analysis, row: int) -> str:
    """The fewest columns that make up most of the distance."""
    model, values = analysis.fitted.model, analysis.X.iloc[row].to_numpy()
    spread = np.sqrt(model.covariance_.diagonal())
    spread[spread == 0] = 1
    with np.errstate(over="ignore"):
        z = (values - model.location_) / spread
    precision = model.precision_ * np.outer(spread, spread)
    pull = precision @ (near := z.clip(-1e100, 1e100))
    shares = near * pull
    if analysis.measures.distance[row] ** 2 > 2 * shares.sum() + 1:
        j = np.argmax(np.abs(near) * (precision.diagonal() == 0))
        if model.relations_ and (precision[j, j] or abs(near[j]) < LEAST_REACH):
            return f"breaks {' or '.join(model.relations_)}"
        return f"{analysis.X.columns[j]} = {number(values[j])} (far beyond its other values)"
    order = np.argsort(-shares)
    count = 1 + int(np.argmax(shares[order].cumsum() >= 0.7 * shares[shares > 0].sum()))
    reasons = []
    for j in order[: min(count, 3)]:
        # A cell may be usual for its column, and odd only beside the rest of its row.
        given = pull[j] / np.sqrt(precision[j, j])
        how = (
            f"{z[j]:+.3g} sd"
            if abs(near[j]) > min(4, 0.6 * abs(given))
            else f"{given:+.3g} sd, given the others"
        )
        reasons.append(f"{analysis.X.columns[j]} = {number(values[j], spread[j])} ({how})")
    return "; ".join(reasons) + f"; {count - 3} more" * bool(count > 3)


def _why_off(analysis: Analysis, row: int) -> str:
    assert analysis.Y is not None
    scale, residuals = (
        np.ravel(analysis.fitted.model.scale_),
        analysis.measures.iloc[row].to_numpy(),
    )
    k = np.argmax(np.abs(residuals) / (scale + 1e-300).clip(1e-100))
    value = analysis.Y.iloc[row, k]
    expected = np.ravel(analysis.fitted.model.predict(analysis.X.iloc[[row]]))[k]
    return f"{analysis.Y.columns[k]} = {number(value)}, where the fit has {number(expected)}"


def outliers(analysis: Analysis, most: int) -> Listing:
    rows, why = analysis.worst(most), _why_far if analysis.Y is None else _why_off
    labels, measures = analysis.table.labels(rows), analysis.measures
    cells = [
        [
            str(row + 1),
            *[label] * any(labels),
            *map(number, measures.iloc[row]),
            f"{analysis.p_values[row]:.2g}",
            why(analysis, row),
        ]
        for row, label in zip(rows, labels, strict=True)
    ]
    headings = ["row", *["id"] * any(labels), *measures.columns, "p-value", "why"]
    text = (*[1] * any(labels), len(headings) - 1)
    return Listing(
        "Most outlying rows", headings, cells, text, int(analysis.flagged.sum()) - len(rows)
    )
