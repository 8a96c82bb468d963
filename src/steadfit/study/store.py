"""The files that jobs hand to each other: samples, and fits. Both are .npz with a JSON header."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from steadfit.data.sample import Parameters, Sample
from steadfit.files import atomic, checked

FORMAT = 1


@dataclass(frozen=True)
class Fit:
    """A method's outcome on one sample: an estimate, or the reason why there is none."""

    method: str
    scenario: str
    replicate: int
    seconds: float = 0.0
    failure: str = ""
    warning: str = ""
    estimate: Parameters = field(default_factory=dict)


def _write(path: Path, header: dict[str, Any], records: list[Parameters]) -> None:
    arrays: dict[str, Any] = {
        f"{index}/{name}": array
        for index, record in enumerate(records)
        for name, array in record.items()
    }
    text = json.dumps({"format": FORMAT, "records": len(records), **header})
    with atomic(path) as scratch:
        np.savez(scratch, header=text, **arrays)


def _read(path: Path, skip: tuple[str, ...] = ()) -> tuple[dict[str, Any], list[Parameters]]:
    with np.load(path) as stored:
        header = checked(json.loads(stored["header"].item()), path, FORMAT)
        records: list[Parameters] = [{} for _ in range(header["records"])]
        for key in stored.files:
            index, _, name = key.partition("/")
            if name and name not in skip:
                records[int(index)][name] = stored[key]
    return header, records


def write_samples(path: Path, scenario: str, samples: dict[int, Sample]) -> None:
    records = [sample.arrays() for sample in samples.values()]
    _write(path, {"scenario": scenario, "replicates": list(samples)}, records)


def read_samples(path: Path) -> dict[tuple[str, int], Sample]:
    """The samples in a file, by scenario and replicate."""
    header, records = _read(path)
    samples = {}
    for replicate, record in zip(header["replicates"], records, strict=True):
        X, y, clean = record.pop("X"), record.pop("y", None), record.pop("clean")
        samples[header["scenario"], replicate] = Sample(X, y, record, clean)
    return samples


def read_truths(path: Path) -> dict[tuple[str, int], Parameters]:
    header, records = _read(path, skip=("X", "y"))
    keys = [(header["scenario"], replicate) for replicate in header["replicates"]]
    return dict(zip(keys, records, strict=True))


def write_fits(path: Path, fits: list[Fit], loaded: dict[str, str] | None = None) -> None:
    """``loaded`` has the versions of the packages that the fits had loaded."""
    rows = [asdict(replace(fit, estimate={})) for fit in fits]
    _write(path, {"fits": rows, "loaded": loaded or {}}, [fit.estimate for fit in fits])


def read_fits(path: Path) -> list[Fit]:
    header, estimates = _read(path)
    rows = zip(header["fits"], estimates, strict=True)
    return [Fit(**row | {"estimate": estimate}) for row, estimate in rows]


def read_loaded(path: Path) -> dict[str, str]:
    with np.load(path) as stored:
        return json.loads(stored["header"].item()).get("loaded", {})
