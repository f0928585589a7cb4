"""The metrics that every Prometheus client has of its process, under their usual names.

The library's own collector lists every descriptor, which takes long with 10,000 players.
"""

import contextlib
import os
import resource
import time
from collections.abc import Iterator
from pathlib import Path

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

_SELF = Path("/proc/self")


def process_metrics(started: float) -> Iterator[Metric]:
    most_files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    yield GaugeMetricFamily("process_start_time_seconds", "When the server started.", started)
    yield CounterMetricFamily("process_cpu_seconds", "CPU time used.", time.process_time())
    yield GaugeMetricFamily("process_max_fds", "The limit on open descriptors.", most_files)
    # Only Linux has these.
    with contextlib.suppress(OSError):
        resident = int((_SELF / "statm").read_text().split()[1]) * resource.getpagesize()
        yield GaugeMetricFamily("process_resident_memory_bytes", "Memory in use.", resident)
        # Since Linux 6.2, this folder's size is the number of its entries.
        files = (_SELF / "fd").stat().st_size or sum(1 for _ in os.scandir(_SELF / "fd"))
        yield GaugeMetricFamily("process_open_fds", "Open descriptors.", files)
