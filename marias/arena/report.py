"""A's mean gain and its interval, in all and in parts."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from marias.arena.duel import Trial, Trials

_STUDENT_95 = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Estimate(NamedTuple):
    deals: int
    mean: float
    """A's gain for each deal in which it holds one seat."""
    ci95: float | None
    """Half the width of the 95% interval. One deal gives none."""

    @classmethod
    def of(cls, deals: Sequence[Sequence[int]]) -> "Estimate":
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


class Report:
    """Of at least one deal. A split is empty in a game that has no roles, or no contracts."""

    def __init__(self, deals: Sequence[Trials]) -> None:
        self.overall = Estimate.of([[trial.gain for trial in trials] for trials in deals])
        self.by_seat = _split(deals, lambda trial: str(trial.seat))
        self.by_role = _split(deals, lambda trial: trial.role)
        self.by_contract = _split(deals, lambda trial: trial.contract)
        self.by_role_and_contract = _split(
            deals, lambda trial: trial.role and trial.contract and f"{trial.role} {trial.contract}"
        )

    def to_data(self) -> dict[str, Any]:
        splits = {
            key: {name: estimate._asdict() for name, estimate in split.items()}
            for key, split in self._splits().items()
        }
        return {**self.overall._asdict(), **splits}

    def to_text(self) -> str:
        return "\n".join(self._lines())

    def _splits(self) -> dict[str, dict[str, Estimate]]:
        return {
            "by_seat": self.by_seat,
            "by_role": self.by_role,
            "by_contract": self.by_contract,
            "by_role_and_contract": self.by_role_and_contract,
        }

    def _lines(self) -> Iterator[str]:
        deals, mean, ci95 = self.overall
        yield f"A gains {self.overall} a deal over B (95% interval; deals: {deals:,})."
        if ci95 is None or abs(mean) <= ci95:
            yield "These deals do not tell A and B apart."
        else:
            yield f"{'A' if mean > 0 else 'B'} is stronger."
        for key, split in self._splits().items():
            if split:
                yield f"\n{key.replace('_', ' ').capitalize():28}{'deals':>8}{'gain':>11}{'±':>10}"
            for name, part in split.items():
                margin = "-" if part.ci95 is None else f"{part.ci95:.3f}"
                yield f"  {name:26}{part.deals:8,}{part.mean:+11.3f}{margin:>10}"
        if self.by_role:
            yield "\nRoles and contracts are those of a rehearsal of each deal among B alone."


def _split(deals: Sequence[Trials], part_of: Callable[[Trial], str]) -> dict[str, Estimate]:
    parts: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, trials in enumerate(deals):
        for trial in trials:
            if name := part_of(trial):
                parts[name][number].append(trial.gain)
    return {name: Estimate.of(list(parts[name].values())) for name in sorted(parts)}


def _student_95(freedom: int) -> float:
    """The 97.5th percentile of Student's t. From 5 degrees on, its series is good to 0.2%."""
    series = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    return _STUDENT_95.get(freedom, series)
