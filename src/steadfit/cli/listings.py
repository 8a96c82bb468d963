"""The tables of text that the summary and the report both show."""

import numpy as np

from steadfit.cli.analysis import Analysis, Cellwise
from steadfit.cli.listing import Listing, number
from steadfit.core.classical import classical_fit, classical_moments, partial_correlations
from steadfit.covariance import Bulk
from steadfit.regression.equation import Equation


def _moments(analysis: Analysis, most: int) -> list[Listing]:
    model, names = analysis.fitted.model, analysis.fitted.columns
    mean, sd, correlation = classical_moments(analysis.X)
    spread = np.sqrt(model.covariance.diagonal())
    rows = [
        [
            name,
            number(model.location[j], spread[j]),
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
            robust = model.covariance / np.outer(spread, spread)
        order = np.triu(np.nan_to_num(np.abs(robust - correlation)).round(2), 1)
        title, heading, most = "Correlations that differ most", "robust", most // 4
        if np.isnan(np.asarray(analysis.X)).any():
            title += " (gaps part them too, as the classical ones leave those rows out)"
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
    equation: Equation = analysis.fitted.model
    errors, in_fit = equation.errors, equation.coef.any(axis=1) | bool(equation.errors)
    in_fit[0] = equation.has_intercept
    solved = np.flatnonzero((in_fit & equation.estimable)[1:])
    classical = np.full(equation.coef.shape, np.nan)
    classical[np.r_[0, solved + 1]], classical_sd = classical_fit(
        analysis.X.iloc[:, solved], np.asarray(analysis.Y), equation.has_intercept
    )
    intervals, shown, names = equation.conf_int(0.95), np.flatnonzero(in_fit), equation.names

    def row(j: int, k: int) -> list[str]:
        term, coef = names[j - 1] if j else "(intercept)", equation.coef[j, k]
        if not equation.estimable[j]:
            return [term, "not estimable", "", "", ""]
        if errors is None:
            return [term, number(coef), number(classical[j, k])]
        error = errors.standard[j, k]
        interval = " to ".join(number(end, error) for end in intervals[j, k])
        return [
            term,
            number(coef, error),
            number(float(f"{error:.3g}")),
            interval,
            number(classical[j, k], error),
        ]

    inference = ["std. error", "95% interval"] * bool(errors)
    chosen = f", on {len(solved)} of {len(names)} predictors" * (not in_fit[1:].all())
    return [
        Listing(
            f"Regression of {response}{chosen}",
            ["term", "robust", *inference, "least squares"],
            [row(j, k) for j in shown[:most]]
            + [["(noise sd)", number(sd), *[""] * len(inference), number(classical_sd[k])]],
            left_out=max(len(shown) - most, 0),
        )
        for k, (response, sd) in enumerate(zip(equation.responses, equation.scale, strict=True))
    ]


def estimates(analysis: Analysis, most: int) -> list[Listing]:
    if isinstance(analysis, Cellwise):
        from steadfit.cli import cell_listings  # as in `commands`

        return [listing for listing in cell_listings.estimates(analysis, most) if listing.rows]
    if analysis.is_new:  # new rows have no part in the estimate
        return []
    found = (_moments if analysis.Y is None else _coefficients)(analysis, most)
    return [listing for listing in found if listing.rows or listing.title == "Edges"]


def _why_far(analysis: Analysis, row: int) -> str:
    """Its wrong cells, or else those that are furthest from what the rest of the row points to."""
    bulk: Bulk = analysis.fitted.model
    values, layout = analysis.X.iloc[[row]].to_numpy(), bulk.scorer.layout
    x, wrong = layout.standardise(values), bulk.scorer.outlying_cells(values)[0]
    if wild := np.flatnonzero(layout.wild(x)).tolist():
        return f"{bulk.names[wild[0]]} = {number(values[0, wild[0]])} (far beyond its other values)"
    if layout.breaches(x).any() and not wrong[layout.free].any():
        return f"breaks {' or '.join(bulk.relations)}"
    residuals = np.nan_to_num(bulk.scorer.cell_residuals(values)[0])
    spread = np.sqrt(bulk.covariance.diagonal()) + 1e-300
    with np.errstate(over="ignore"):
        own = np.nan_to_num((values[0] - bulk.location) / spread)
    sizes = np.maximum(np.abs(residuals), np.abs(own) * (not wrong.any())) * np.isin(
        range(len(own)), layout.free
    )
    named = wrong if wrong.any() else sizes >= 0.75 * sizes.max()
    reasons = []
    for j in np.argsort(-sizes * named)[: min(named.sum(), 3)]:
        # A cell may be usual for its column, and odd only beside the rest of its row.
        is_plain = abs(own[j]) > min(4, 0.6 * abs(residuals[j]))
        how = f"{own[j]:+.3g} sd" if is_plain else f"{residuals[j]:+.3g} sd, given the others"
        reasons.append(f"{bulk.names[j]} = {number(values[0, j], spread[j])} ({how})")
    return "; ".join(reasons) + f"; {named.sum() - 3} more" * bool(named.sum() > 3)


def _why_off(analysis: Analysis, row: int) -> str:
    """The response that is furthest off, and a far predictor if that explains most of it."""
    assert analysis.Y is not None
    equation: Equation = analysis.fitted.model
    x, y = (part.iloc[[row]].to_numpy() for part in (analysis.X, analysis.Y))
    k, usual = np.abs(equation.standardised(x, y)[0]).argmax(), equation.leverage
    value, expected, unit = y[0, k], equation.predict(x)[0, k], equation.scale[k]
    why = f"{equation.responses[k]} = {number(value, unit)}, "
    why += f"where the fit has {number(expected, unit)}"
    away = x[0, usual.columns] - usual.centre
    left = np.abs(value - expected + away * equation.coef[1 + usual.columns, k])
    is_cause = (np.abs(away) > 4 * usual.scale) & (left < 0.3 * abs(value - expected))
    for j in usual.columns[is_cause][:1]:
        why += f"; {equation.names[j]} = {number(x[0, j])} is far from its other values"
    return why


def outliers(analysis: Analysis, most: int) -> Listing:
    if isinstance(analysis, Cellwise):
        from steadfit.cli import cell_listings

        return cell_listings.to_check(analysis, most)
    rows, why = analysis.worst(most), _why_far if analysis.Y is None else _why_off
    labels, measures = analysis.labels(rows), analysis.measures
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
