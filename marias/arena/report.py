"""A's mean gain and its interval, in all and in parts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from marias.arena.calibration import calibration_lines, fifths_of
from marias.arena.conduct import Conduct, style_lines, style_of
from marias.arena.duel import Trial, Trials
from marias.arena.estimate import Estimate

__all__ = ["Estimate", "Report"]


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
        trials = [trial for trials in deals for trial in trials]
        self.style = _styles(trials)
        self.calibration = fifths_of([promise for trial in trials for promise in trial.promises])

    def to_data(self) -> dict[str, Any]:
        splits = {
            key: {name: estimate._asdict() for name, estimate in split.items()}
            for key, split in self._splits().items()
        }
        return {
            **self.overall._asdict(),
            **splits,
            "style": self.style,
            "calibration": self.calibration,
        }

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
            yield "\nRoles and contracts are those of a rehearsal of each deal without A."
        if self.style:
            yield from style_lines(self.style["a"], self.style["b"])
        yield from calibration_lines(self.calibration)


def _styles(trials: Sequence[Trial]) -> dict[str, dict[str, Any]]:
    a, b = list[Conduct](), list[Conduct]()
    for trial in trials:
        for seat, conduct in enumerate(trial.conducts):
            (a if seat == trial.seat else b).append(conduct)
    if not any(conduct.declared for conduct in (*a, *b)):
        return {}
    return {"a": style_of(a), "b": style_of(b)}


def _split(deals: Sequence[Trials], part_of: Callable[[Trial], str]) -> dict[str, Estimate]:
    parts: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for number, trials in enumerate(deals):
        for trial in trials:
            if name := part_of(trial):
                parts[name][number].append(trial.gain)
    return {name: Estimate.of(list(parts[name].values())) for name in sorted(parts)}
