"""The job that fits one method to a block of samples. It needs only NumPy beside the method."""

import argparse
import sys
from pathlib import Path

from steadfit.files import read_json
from steadfit.spec import TUNED, Spec
from steadfit.study.seeds import seed_for
from steadfit.study.store import Fit, read_samples, write_fits
from steadfit.study.worker import JobError, Worker


def estimate(
    method: Spec, worker: Worker, files: list[Path], seed: int, only: int | None
) -> list[Fit]:
    fits = []
    for file in files:
        for (scenario, replicate), sample in read_samples(file).items():
            if only not in (None, replicate):
                continue
            # Options stay out of the seed, so a sweep compares its values on the same noise.
            outcome = worker.fit(sample, seed_for(seed, method.name, scenario, replicate))
            fits.append(fit := Fit(str(method), scenario, replicate, **outcome))
            print(scenario, replicate, f"{fit.seconds:.2f} s", fit.failure, fit.warning, flush=True)
    return fits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("method", type=Spec.parse)
    parser.add_argument("--module", required=True, help="the module that defines the method")
    parser.add_argument("--settings", type=Spec.parse, required=True, help="default options")
    parser.add_argument("--samples", type=Path, nargs="+", required=True)
    parser.add_argument("--tuned", type=Path, nargs="?", help="the outcome of the method's sweep")
    parser.add_argument("--only", type=int, nargs="?", help="the one replicate to fit")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--timeout", type=float, required=True, help="seconds for one fit")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    options = args.settings.options | args.method.options
    for key in [key for key, value in options.items() if value == TUNED]:
        options[key] = read_json(args.tuned)["best"][key]
    try:
        worker = Worker(args.module, args.method.name, options, args.timeout)
        try:
            fits = estimate(args.method, worker, args.samples, args.seed, args.only)
            write_fits(args.out, fits, worker.loaded)
        finally:
            worker.stop()
    except JobError as error:
        sys.exit(f"Method {args.method} stopped the run: {error} (environment: {sys.prefix})")


if __name__ == "__main__":
    main()
