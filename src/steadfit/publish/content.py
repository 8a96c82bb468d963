"""The job that writes the tables, and content.json, from which the paper takes every result."""

import argparse
from pathlib import Path

from steadfit.files import write_json
from steadfit.publish.numbers import all_numbers
from steadfit.publish.results import Results
from steadfit.publish.tables import all_tables


def write_content(out: Path) -> None:
    results = Results(out.parent)
    tables = all_tables(results)
    for name, table in tables.items():
        table.write(out.parent / "tables" / name)
    shown = {name: table.for_typst() for name, table in tables.items()}
    write_json(out, {"design": results.design, "numbers": all_numbers(results), "tables": shown})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="content.json, in the run's folder")
    write_content(parser.parse_args().out)
