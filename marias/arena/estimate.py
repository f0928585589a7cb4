"""A mean over deals, and its interval."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_STUDENT_95 = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Estimate(NamedTuple):
    deals: int
    mean: float
    ci95: float | None
    """Half the width of the 95% interval. One deal gives none."""

    @classmethod
    def of(cls, deals: Sequence[Sequence[float]]) -> "Estimate":
        """From each deal's gains. They share their cards, so the deal is the unit of sampling."""
        count, trials = len(deals), sum(map(len, deals))
        mean = sum(map(sum, deals)) / trials
        if count == 1:
            return cls(count, mean, None)
        squares = math.fsum((sum(gains) - mean * len(gains)) ** 2 for gains in deals)
        error = math.sqrt(squares * count / (count - 1)) / trials
        return cls(count, mean, _student_95(count - 1) * error)

    def __str__(self) -> str:
        return f"{self.mean:+.3f}" + ("" if self.ci95 is None else f" ± {self.ci95:.3f}")


def _student_95(freedom: int) -> float:
    """The 97.5th percentile of Student's t. From 5 degrees on, its series is good to 0.2%."""
    series = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    return _STUDENT_95.get(freedom, series)
