"""All that a table remembers between two deals, and its stored form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from marias.games import Seat
from marias.hall.players.player_ids import id_from_name
from marias.hall.table.snapshot import Occupant, Seating
from marias.hall.table.transcript import Transcript
from marias.protocol.commands import Level

FORMER_PLAYERS_KEPT = 50


@dataclass
class Checkpoint:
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
    """By player id, so that getting up and sitting down again wipes no debt."""
    places: dict[str, tuple[Seat, Any]] = field(default_factory=dict)
    """By player id: the seat in that player's last deal here, and their `Game.belongings`."""
    ready: list[Seat] = field(default_factory=list)
    stood_in: list[Seat] = field(default_factory=list)
    """The seats that a stand-in made ready for the next deal, or for the running one."""
    secret: str | None = None
    entropy: list[tuple[Seat, str]] = field(default_factory=list)
    unrevealed: list[str] = field(default_factory=list)
    """The secrets of finished deals that would still give a later one away."""
    transcript: Transcript = field(default_factory=Transcript)

    def put(self, changed: Seating) -> None:
        self.seating = dict(sorted({**self.seating, **changed}.items()))

    def add_to_scores(self, payments: Mapping[Seat, int]) -> None:
        self.seating = {
            seat: occupant._replace(score=occupant.score + payments.get(seat, 0))
            for seat, occupant in self.seating.items()
        }

    def vacate(self, seat: Seat) -> None:
        leaver = self.seating[seat]
        self.seating = {other: held for other, held in self.seating.items() if other != seat}
        self.stayers = [other for other in self.stayers if other != seat]
        self.ready = [other for other in self.ready if other != seat]
        if leaver.score and leaver.player:
            former = self.former_scores
            former[leaver.player] = leaver.score
            if len(former) > FORMER_PLAYERS_KEPT:
                # The smallest goes, so that a crowd of passers-by cannot flush a debt out.
                del former[min(former, key=lambda player: abs(former[player]))]

    def note_place(self, player: str, seat: Seat, belongings: Any) -> None:
        self.places.pop(player, None)
        self.places[player] = seat, belongings
        if len(self.places) > FORMER_PLAYERS_KEPT:
            del self.places[next(iter(self.places))]

    def close_ranks(self) -> None:
        """The classic dialect seats its players in order of arrival."""
        moved = {seat: Seat(place) for place, seat in enumerate(self.seating)}
        self.seating = {moved[seat]: occupant for seat, occupant in self.seating.items()}
        self.entropy = [(moved[seat], entropy) for seat, entropy in self.entropy]

    def to_json(self) -> str:
        state = {
            **vars(self),
            "seating": list(self.seating.items()),
            "story": self.transcript.told(),
        }
        del state["transcript"]
        return msgspec.json.encode(state).decode()

    @classmethod
    def from_json(cls, text: str) -> "Checkpoint":
        state = msgspec.json.decode(text)
        state["seating"] = {
            seat: Occupant(name, level and Level(level), *rest)
            for seat, (name, level, *rest) in state["seating"]
        }
        if "places" not in state:
            _add_player_ids(state)
        told = state.pop("story")
        state["transcript"] = Transcript((line, to and tuple(to)) for line, to in told)
        return cls(**state)


def _add_player_ids(state: dict[str, Any]) -> None:
    """Store format 5 knew people only by name."""
    for seat, occupant in state["seating"].items():
        if occupant.level is None:
            state["seating"][seat] = occupant._replace(player=id_from_name(occupant.name))
    former = state["former_scores"].items()
    state["former_scores"] = {id_from_name(name): score for name, score in former}
