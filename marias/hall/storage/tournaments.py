"""Tournaments. Each is stored as named parts, so that a small change rewrites little."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from twisted.internet.defer import Deferred

TournamentParts = dict[str, str]
"""The state of each part, in the order of first saving. The tournament gives them their meaning."""


class TournamentPartSaved(NamedTuple):
    tournament: str
    part: str
    state: str | None
    """`None` deletes the part."""


class TournamentSummary(NamedTuple):
    tournament: str
    ended: int
    game: str
    name: str
    rounds: int
    entrants: int
    winner: str
    """Empty if it was cancelled."""
    organiser: str


class TournamentFinished(NamedTuple):
    """Its parts stay. Saving it again, as after a correction, replaces what lists show."""

    summary: TournamentSummary
    places: Mapping[str, int]
    """By player id. An organiser who did not play has place 0."""
    private: bool


class TournamentDeleted(NamedTuple):
    tournament: str


class ListedTournament(NamedTuple):
    summary: TournamentSummary
    place: int
    """That of the player whose list it is, or else of the reader. It is 0 if they have none."""


class TournamentStore(Protocol):
    def tournament(self, tournament_id: str) -> Deferred[TournamentParts | None]:
        """Whether it is finished or not."""

    def tournaments_of(
        self, player_id: str | None, reader_id: str, before: str | None, most: int
    ) -> Deferred[list[ListedTournament]]:
        """The finished ones of a player, or of everyone, the newest first. A private one is among
        them only if the reader took part."""
