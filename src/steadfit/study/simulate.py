"""The job that draws a range of a scenario's replicates, once for all methods."""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np

from steadfit.data.scenario import Scenario
from steadfit.study.seeds import seed_for
from steadfit.study.store import write_samples


def simulate(
    scenario: Scenario, replicates: range, seed: int, out: Path, table: dict[str, Any] | None = None
) -> None:
    samples = {
        replicate: scenario.draw(
            np.random.default_rng(seed_for(seed, "data", scenario, replicate)), table
        )
        for replicate in replicates
    }
    write_samples(out, str(scenario), samples)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", type=Scenario.parse)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--table", type=json.loads, help="the entry of a real one")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    simulate(args.scenario, range(args.first, args.last + 1), args.seed, args.out, args.table)
