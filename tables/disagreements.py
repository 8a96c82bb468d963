"""The printed cells that we do worse in."""

from steadfit.publish.agreement import LIMIT
from steadfit.publish.results import KEY, SCENARIO, Results, describe
from steadfit.publish.table import Table, decimal
from study.tables.comparison import with_print


def table(results: Results) -> Table:
    cells = with_print(results)
    return Table(
        f"The cells in which our error is more than {LIMIT} standard errors above the printed one.",
        ["Method", "Scenario", "Norm", "Ours", "Printed", "z"],
        [
            [
                results.label(row.method),
                describe({name: getattr(row, name) for name in SCENARIO}),
                row.norm,
                decimal(row.mean, 3),
                decimal(row.mean_printed, 3),
                decimal(row.z, 1),
            ]
            for row in cells[cells.higher].itertuples()
        ],
        cells.loc[~cells.within, [*KEY, "mean", "sd", "mean_printed", "sd_printed", "z"]],
        text_columns=3,
    )
