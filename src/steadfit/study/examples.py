"""The job that keeps a few samples with their estimates, in two coordinates, for the figures."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

from steadfit.data.sample import Parameters
from steadfit.data.scenario import Scenario
from steadfit.files import write_json
from steadfit.study.store import read_fits, read_samples


def _first_two(parameters: Parameters) -> dict[str, Any]:
    return {
        name: array[(slice(2),) * array.ndim].round(4).tolist()
        for name, array in parameters.items()
        if name in ("location", "covariance")
    }


def examples(fits: list[Path], samples: list[Path]) -> list[dict[str, Any]]:
    """The first replicate in each of the sample files."""
    estimates = [fit for file in fits for fit in read_fits(file) if not fit.failure]
    chosen = [next(iter(read_samples(file).items())) for file in samples]
    return [
        {
            "key": Scenario.parse(key[0]).key,
            "points": sample.X[:, :2].round(3).tolist(),
            "clean": np.asarray(sample.clean, int).tolist(),
            "truth": _first_two(sample.truth),
            "estimates": {
                fit.method: _first_two(fit.estimate)
                for fit in estimates
                if (fit.scenario, fit.replicate) == key
            },
        }
        for key, sample in chosen
    ]


def write_examples(fits: list[Path], samples: list[Path], out: Path) -> None:
    write_json(out, {"examples": examples(fits if samples else [], samples)})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fits", type=Path, nargs="*", required=True)
    parser.add_argument("--samples", type=Path, nargs="*", required=True)
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    write_examples(args.fits, args.samples, args.out)
