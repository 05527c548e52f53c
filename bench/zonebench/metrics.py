"""The quantities that reports know how to name, print and compare."""

from dataclasses import dataclass
from typing import Callable, Mapping, Optional

from . import estimates, results, wording
from .estimates import Estimate


@dataclass(frozen=True)
class Metric:
    key: str
    noun: str
    write: Callable[[float], str]
    is_exact: bool = False  # Counted once, not sampled.

    @property
    def title(self) -> str:
        return self.noun if self.noun[1].isdigit() else self.noun[0].upper() + self.noun[1:]

    def values(self, measurement: results.Measurement) -> dict[int, float]:
        """The values by round; an exact count stands as round 0."""
        if self.is_exact:
            counted = getattr(measurement, self.key)
            return {} if counted is None else {0: counted}
        return {sample.round: sample.metrics[self.key]
                for sample in measurement.samples if self.key in sample.metrics}

    def ratio(self, top: Mapping[int, float], bottom: Mapping[int, float]) -> Optional[Estimate]:
        ratio = estimates.paired_ratio(top, bottom)
        return estimates.exact(ratio.value) if ratio and self.is_exact else ratio


TIME = Metric(results.TIME, "time", wording.duration)
CPU_TIME = Metric(results.CPU_TIME, "CPU time", wording.duration)
PEAK_MEMORY = Metric(results.PEAK_MEMORY, "peak memory", wording.size)
INSTRUCTIONS = Metric("instructions", "instructions", wording.count, is_exact=True)
CODE_SIZE = Metric("code_bytes", "code size", wording.size, is_exact=True)
LATENCIES = (
    Metric(results.LATENCY_P50, "p50 latency", wording.duration),
    Metric(results.LATENCY_P99, "p99 latency", wording.duration),
    Metric(results.LATENCY_P999, "p99.9 latency", wording.duration),
)
TAIL_LATENCY = LATENCIES[-1]

# A group of cases is judged by the first of these that it has. Latency comes first because the
# time of a latency row includes the clock readings.
ALL = (
    *reversed(LATENCIES),
    TIME,
    INSTRUCTIONS,
    CPU_TIME,
    PEAK_MEMORY,
    Metric(results.LAZY_FREE, "lazily freed memory", wording.size),
    Metric(results.MINOR_FAULTS, "minor page faults", wording.count),
    Metric(results.MAJOR_FAULTS, "major page faults", wording.count),
    CODE_SIZE,
)
