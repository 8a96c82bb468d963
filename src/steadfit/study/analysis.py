"""The job that runs one of a study's analyses/, which need none of its fits."""

import argparse
from pathlib import Path

from steadfit import plugins
from steadfit.files import write_text


def write(name: str, draft: bool, out: Path) -> None:
    table = plugins.load(plugins.by_name("analyses")[name]).compute(draft)
    write_text(out, table.to_csv(index=False))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="NAME.csv")
    parser.add_argument("--draft", type=int, required=True)
    args = parser.parse_args()
    write(args.out.stem, bool(args.draft), args.out)
