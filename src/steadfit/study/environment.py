"""The job that records the versions that the fits of an environment loaded, and the hardware."""

import argparse
import json
import os
import platform
import re
import sys
from importlib.metadata import distributions
from pathlib import Path

from steadfit.files import write_json
from steadfit.study.deployment import spec_of
from steadfit.study.store import read_loaded


def installed_versions() -> dict[str, str]:
    records = (json.loads(f.read_bytes()) for f in Path(sys.prefix, "conda-meta").glob("*.json"))
    versions = {found.name.lower(): found.version for found in distributions()}
    return versions | {record["name"]: record["version"] for record in records}


def processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return named[1] if named else platform.machine()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("--fits", type=Path, nargs="*", default=[], help="those made in it")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    loaded = {name: version for file in args.fits for name, version in read_loaded(file).items()}
    installed = installed_versions() | {name: v.replace("-", "_") for name, v in loaded.items()}
    pinned = re.findall(r"- ([\w.-]+)=", spec_of(args.name).read_text())
    versions = {name: installed.get(name, "not installed") for name in pinned}
    hardware = f"{processor()}, {os.cpu_count()} cores, {platform.system()} {platform.machine()}"
    write_json(
        args.out,
        {"versions": versions, "loaded": dict(sorted(loaded.items())), "hardware": hardware},
    )
