"""The summary, as plain text."""

import sys

from steadfit.cli import findings, listings, printable
from steadfit.cli.analysis import Analysis
from steadfit.cli.listing import Listing
from steadfit.cli.prediction import Prediction


def tell(messages: list[str]) -> None:
    for message in messages:
        print(f"steadfit: {printable(message)}", file=sys.stderr)


def _lines(listing: Listing) -> list[str]:
    if not listing.rows:
        return ["", f"{listing.title}: none."]
    rows = [[printable(cell) for cell in row] for row in [listing.columns, *listing.rows]]
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    pads = [str.ljust if j in listing.text_columns else str.rjust for j in range(len(widths))]
    lines = [
        "  " + "  ".join(pad(c, w) for pad, c, w in zip(pads, row, widths, strict=True))
        for row in rows
    ]
    more = [f"  and {listing.left_out:,} more (--out writes all)"] * (listing.left_out > 0)
    return ["", printable(listing.title), *map(str.rstrip, lines), *more]


def summary(done: Analysis | Prediction) -> str:
    lines = [printable(line) for line in findings.reading(done)]
    if isinstance(done, Prediction):
        return "\n".join(lines + _lines(done.listing(20)))
    for listing in listings.estimates(done, 20):
        lines += _lines(listing)
    lines += ["", *map(printable, done.remarks + findings.verdict(done))]
    if done.flagged.any():
        lines += _lines(listings.outliers(done, 10))
    return "\n".join(lines)
