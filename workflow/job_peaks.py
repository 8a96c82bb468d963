"""Watches the jobs of a one-node SLURM until it is told to stop; then sets each rule's peak
memory against its request, and fails if one is above 80% of it."""

import signal
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

MOST = 0.8


def resident_mb() -> dict[str, float]:
    """Of all processes of each job, summed as SLURM's accounting does."""
    totals: dict[str, float] = defaultdict(float)
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            _, found, rest = (b"\0" + (process / "environ").read_bytes()).partition(
                b"\0SLURM_JOB_ID="
            )
            pages = int((process / "statm").read_text().split()[1])
            if found:
                totals[rest.partition(b"\0")[0].decode()] += pages * 4096 / 2**20
    return totals


def main() -> None:
    peaks: dict[str, float] = defaultdict(float)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        while True:
            for job, size in resident_mb().items():
                peaks[job] = max(peaks[job], size)
            time.sleep(0.1)
    listing = ["squeue", "--noheader", "--noconvert", "--states=all", "--format=%i %m %k"]
    worst: dict[str, tuple[float, float]] = {}
    for line in subprocess.check_output(listing, text=True).splitlines():
        job, request, comment = line.split(maxsplit=2)
        rule = comment.removeprefix("rule_").partition("_wildcards")[0]
        if job in peaks and rule != "(null)":
            worst[rule] = max(
                worst.get(rule, (0, 0)), (peaks[job] / float(request.rstrip("M")), peaks[job])
            )
    for rule, (share, peak) in sorted(worst.items()):
        print(f"{rule:24} {peak:5.0f} MB at its peak, {share:.0%} of its request")
    if not worst or max(worst.values())[0] > MOST:
        sys.exit(f"A job used over {MOST:.0%} of its request." if worst else "No job was seen.")


if __name__ == "__main__":
    main()
