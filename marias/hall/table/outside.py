"""What passes between a table and the rest of the hall, besides requests."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from marias.games import Seat
from marias.hall.storage import DealFinished, TableClosed
from marias.hall.table.match import Match
from marias.hall.table.snapshot import Seating


class SeatsChanged(NamedTuple):
    """Someone came or went, a score changed, or a deal began."""

    table: str


class MatchEnded(NamedTuple):
    """The result is in the table's summary. A reserved table keeps it until it is shut."""

    table: str


TableReport = SeatsChanged | DealFinished | MatchEnded | TableClosed
"""An event is reported once it is stored and told, and not again after a restart."""


class TableHooks(NamedTuple):
    """All that a table knows of the rest of the hall."""

    is_registered: Callable[[str], bool]
    new_bot_name: Callable[[], str]
    report: Callable[[TableReport], None]


class TableSummary(NamedTuple):
    """A table at one moment. The fields before `paused` hold only what its players were told."""

    seating: Seating
    host: str | None
    started: bool
    in_deal: bool
    asked: Mapping[Seat, str]
    """Each question's word. The answers on offer would show a hand."""
    match: Match | None
    paused: bool
    away: frozenset[str]
    booked: Seating
    """The seating once all that was requested is stored. Limits count by this."""
    players_missing: int
    deal_is_running: bool
    """From when a deal is entered until its end has been told.

    One that goes at its own pace runs only while its player is there.
    """
    closed: bool

    @property
    def is_adjourned(self) -> bool:
        return self.match is not None and self.match.is_adjourned

    @property
    def is_attended(self) -> bool:
        return any(one.is_person and one.name not in self.away for one in self.booked.values())
