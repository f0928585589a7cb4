"""The process in numbers: what it uses, how late the reactor runs, and how many faults it logs."""

import bisect
import itertools
import resource
import time
from collections.abc import Iterator

from prometheus_client import ProcessCollector
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from twisted.internet.interfaces import IReactorTime
from twisted.logger import ILogObserver, LogEvent, LogLevel, globalLogPublisher
from zope.interface import implementer

SECONDS_A_SAMPLE = 0.1
LAG_BOUNDS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1.0, 5.0)


def process_metrics(started: float) -> list[Metric]:
    """The library's collector reads `/proc`, and so finds nothing outside Linux."""
    found = ProcessCollector(registry=None).collect()
    most_files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return [metric for metric in found if metric.name != "process_virtual_memory_bytes"] or [
        GaugeMetricFamily("process_start_time_seconds", "When the server started.", started),
        CounterMetricFamily("process_cpu_seconds", "CPU time used.", time.process_time()),
        GaugeMetricFamily("process_max_fds", "The limit on open descriptors.", most_files),
    ]


class Lag:
    """A timer that notes how late it fires. A player's line waits as long."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._samples = [0] * (len(LAG_BOUNDS) + 1)
        self._seconds = 0.0

    def start(self) -> None:
        self._due = self._clock.seconds() + SECONDS_A_SAMPLE
        self._timer = self._clock.callLater(SECONDS_A_SAMPLE, self._sample)

    def stop(self) -> None:
        self._timer.cancel()

    def collect(self) -> Iterator[Metric]:
        bounds = (*map(str, LAG_BOUNDS), "+Inf")
        yield HistogramMetricFamily(
            "marias_reactor_lag_seconds",
            "How late a timer fired, sampled ten times a second.",
            buckets=list(zip(bounds, itertools.accumulate(self._samples), strict=True)),
            sum_value=self._seconds,
        )

    def _sample(self) -> None:
        late = max(0.0, self._clock.seconds() - self._due)
        self._samples[bisect.bisect_left(LAG_BOUNDS, late)] += 1
        self._seconds += late
        self.start()


@implementer(ILogObserver)
class Faults:
    def __init__(self) -> None:
        self._count = 0

    def start(self) -> None:
        globalLogPublisher.addObserver(self)

    def stop(self) -> None:
        globalLogPublisher.removeObserver(self)

    def __call__(self, event: LogEvent) -> None:
        if event.get("log_level") is LogLevel.critical:
            self._count += 1

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily("marias_faults", "Unexpected errors in the log.", self._count)
