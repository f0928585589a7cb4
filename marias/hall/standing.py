"""All that a table remembers between two deals, and its stored form."""

import json
from dataclasses import dataclass, field
from typing import Any

from marias.games import Seat
from marias.hall.scene import Line, Occupant, Seating
from marias.wire.commands import Level


@dataclass
class Standing:
    game: str
    rules: tuple[str, ...]
    terms: tuple[str, ...]
    classic: bool
    """Whether clients of the classic dialect are seated here."""
    seating: Seating = field(default_factory=dict)
    host: str | None = None
    started: bool = False
    """Whether deals begin without waiting for the free seats."""
    deals: int = 0
    carried: Any = None
    stayers: list[Seat] = field(default_factory=list)
    """The seats whose players finished the last deal and are still here."""
    former_scores: dict[str, int] = field(default_factory=dict)
    """By name key, so that getting up and sitting down again wipes no debt."""
    ready: list[Seat] = field(default_factory=list)
    secret: str | None = None
    entropy: list[tuple[Seat, str]] = field(default_factory=list)
    unrevealed: list[str] = field(default_factory=list)
    """The secrets of finished deals that would still give a later one away."""
    story: list[Line] = field(default_factory=list)

    def to_json(self) -> str:
        story = [line[:2] for line in self.story]
        state = {**vars(self), "seating": list(self.seating.items()), "story": story}
        return json.dumps(state, ensure_ascii=False, separators=(",", ":"), check_circular=False)

    @classmethod
    def from_json(cls, text: str) -> "Standing":
        state = json.loads(text)
        state["seating"] = {
            seat: Occupant(name, level and Level(level), *rest)
            for seat, (name, level, *rest) in state["seating"]
        }
        state["story"] = [Line(line, to and tuple(to)) for line, to in state["story"]]
        return cls(**state)
