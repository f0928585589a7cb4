"""A table at one moment, as far as it may be told."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from marias.games import Event, Question, Seat
from marias.hall.table.match import Match
from marias.hall.table.transcript import Line, Transcript
from marias.protocol.commands import Level
from marias.protocol.grammar import render
from marias.protocol.table import Scores, SeatFree, SeatTaken


class Occupant(NamedTuple):
    name: str
    level: Level | None = None
    """Only a bot has one."""
    classic: bool = False
    score: int = 0
    since: int = 0
    """How many of the deal's lines were told before this player sat down."""
    left: bool = False
    """A bot is finishing the deal on this player's account."""
    player: str = ""
    """A person's player id. Bots have none, since their names never recur."""
    matched: bool = False
    """Seated by quick match, among people whom this player did not choose."""

    @property
    def is_person(self) -> bool:
        return self.level is None and not self.left


Seating = Mapping[Seat, Occupant]
"""In seat order. It is replaced, never changed, so a snapshot can share it."""


@dataclass(slots=True)
class Snapshot:
    seating: Seating
    host: str | None
    questions: Mapping[Seat, Question]
    in_deal: bool
    started: bool
    deals: int
    """How many have begun."""
    commitment: str | None
    transcript: Transcript
    """The lines of the current or the last deal. Only the first `told` belong to this snapshot."""
    told: int
    match: Match | None
    offers: str
    """The lines that come before the question of a deal, for the seat that is asked."""

    def seat_of(self, name: str) -> Seat | None:
        return seat_of(self.seating, name)

    def texts_for(self, seat: Seat | None) -> list[str]:
        texts = self.transcript.texts()
        return [texts[position] for position in self._heard_by(seat, 0)]

    def texts_told_to(self, seat: Seat) -> list[str]:
        """All that the seat has heard of the deal, whoever sat there."""
        texts = self.transcript.texts()
        return [texts[position] for position in self.transcript.heard_by(seat, 0, range(self.told))]

    def events_for(self, seat: Seat | None, start: int) -> Iterator[Event]:
        events = (self.transcript.events[position] for position in self._heard_by(seat, start))
        return (event for event in events if event is not None)

    def _heard_by(self, seat: Seat | None, start: int) -> Iterator[int]:
        """What this seat may hear of the deal. An earlier occupant's secrets are not among it."""
        since = self.told if seat is None else self.seating[seat].since
        return self.transcript.heard_by(seat, since, range(start, self.told))


def seat_of(seating: Seating, name: str) -> Seat | None:
    """The seat that this person holds."""
    for seat, occupant in seating.items():
        if occupant.name == name and occupant.is_person:
            return seat
    return None


def line_of(event: Event, *audience: Seat) -> Line:
    return Line(render(event), audience or None, event.classic)


def seat_event(seating: Seating, seat: Seat) -> Event:
    occupant = seating.get(seat)
    if occupant is None:
        return SeatFree(seat)
    return SeatTaken(seat, occupant.name, occupant.score, occupant.level)


def seat_lines(seating: Seating, seats: int) -> list[Line]:
    return [line_of(seat_event(seating, Seat(seat))) for seat in range(seats)]


def scores(seating: Seating) -> Scores:
    return Scores(tuple((occupant.name, occupant.score) for occupant in seating.values()))
