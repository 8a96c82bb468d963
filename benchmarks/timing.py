"""A side-by-side timer: CPU seconds on one thread."""

from collections.abc import Callable, Mapping
from statistics import median
from time import process_time

from threadpoolctl import threadpool_limits


def side_by_side(calls: Mapping[str, Callable[[], object]], repeats: int = 3) -> dict[str, float]:
    """Return each call's median time. The calls take turns, so a slow spell hits them all."""
    seconds: dict[str, list[float]] = {name: [] for name in calls}
    with threadpool_limits(1):
        for _ in range(repeats):
            for name, call in calls.items():
                start = process_time()
                call()
                seconds[name].append(process_time() - start)
    return {name: median(times) for name, times in seconds.items()}
