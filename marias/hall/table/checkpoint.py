"""All that a table remembers between two deals, and its stored form."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from marias.games import Seat
from marias.hall.players.player_ids import id_from_name
from marias.hall.table.match import Match
from marias.hall.table.plan import TablePlan
from marias.hall.table.snapshot import Occupant, Seating
from marias.hall.table.transcript import Transcript
from marias.protocol.commands import Level
from marias.records.record import Told

FORMER_PLAYERS_KEPT = 50


class Checkpoint(msgspec.Struct):
    """The names of the fields are stored. A new field needs a default."""

    plan: TablePlan
    seating: dict[Seat, Occupant] = {}
    host: str | None = None
    started: bool = False
    """Whether deals begin without waiting for the free seats."""
    deals: int = 0
    carried: Any = None
    stayers: list[Seat] = []
    """The seats whose players finished the last deal and are still here."""
    former_scores: dict[str, int] = {}
    """By player id, so that getting up and sitting down again wipes no debt."""
    places: dict[str, tuple[Seat, Any]] = {}
    """By player id: the seat in that player's last deal here, and their `Game.belongings`."""
    ready: list[Seat] = []
    stood_in: list[Seat] = []
    """The seats that a stand-in made ready for the next deal, or for the running one."""
    secret: str | None = None
    entropy: list[tuple[Seat, str]] = []
    unrevealed: list[str] = []
    """The secrets of finished deals that would still give a later one away."""
    transcript: Transcript = msgspec.field(default_factory=Transcript, name="story")
    match: Match | None = None
    """Only where the plan names a `match.` term."""
    attending: set[Seat] = set()
    """The reserved seats whose players have come to the table and not left it."""

    @classmethod
    def opening(cls, plan: TablePlan, new_bot_name: Callable[[], str]) -> "Checkpoint":
        kept = cls(plan, match=Match() if plan.match else None)
        if (retry := plan.retry) is not None:
            others = (seat for seat in retry.players if seat != retry.seat)
            kept.put({seat: Occupant(new_bot_name(), Level.NORMAL) for seat in others})
            # The deal begins as its player sits down.
            kept.started, kept.ready = True, [retry.seat]
        if plan.reserved:
            kept.put(
                {
                    Seat(seat): Occupant(one.name or new_bot_name(), one.level, player=one.player)
                    for seat, one in enumerate(plan.reserved)
                }
            )
            # Its time runs from now, as that of the other tables of its round does.
            kept.started, kept.match = True, Match(begun=True)
        return kept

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
        """Move everyone up, so that the free seats are the last."""
        moved = {seat: Seat(place) for place, seat in enumerate(self.seating)}
        self.seating = {moved[seat]: occupant for seat, occupant in self.seating.items()}
        self.entropy = [(moved[seat], entropy) for seat, entropy in self.entropy]

    def to_json(self) -> str:
        return msgspec.json.encode(self, enc_hook=Transcript.told).decode()

    @classmethod
    def from_json(cls, text: str) -> "Checkpoint":
        stored = msgspec.json.decode(text)
        if "plan" not in stored:
            _add_plan(stored)
        kept = msgspec.convert(stored, cls, str_keys=True, dec_hook=_transcript)
        if "places" not in stored:
            kept._add_player_ids()
        return kept

    def _add_player_ids(self) -> None:
        """Store format 5 knew people only by name."""
        people = {seat: one for seat, one in self.seating.items() if one.level is None}
        self.put(
            {seat: one._replace(player=id_from_name(one.name)) for seat, one in people.items()}
        )
        self.former_scores = {id_from_name(name): won for name, won in self.former_scores.items()}


def _transcript(_: type, told: object) -> Transcript:
    return Transcript(msgspec.convert(told, list[Told]))


def _add_plan(stored: dict[str, Any]) -> None:
    """Before there were plans, a table was classic or not, and its seating was a list of pairs."""
    plan = msgspec.convert({key: stored[key] for key in ("game", "rules", "terms")}, TablePlan)
    stored["plan"] = plan.for_classic_clients() if stored["classic"] else plan
    stored["seating"] = {str(seat): occupant for seat, occupant in stored["seating"]}
