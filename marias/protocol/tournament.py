"""The lines of tournaments. docs/bot-authors/protocol.md describes each."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Self

from marias.games import Text
from marias.protocol.commands import Command
from marias.protocol.replies import Reply

NO_CLOCK = -1
NOTHING = "-"

_AMOUNT = re.compile(r"[+-]?[0-9]{1,12}(\.[0-9]{1,2})?")


class Amount(Decimal):
    """Units or points, exact to two decimals. A whole number is written without a point."""

    @classmethod
    def parse(cls, word: str) -> Self:
        plain = word.replace(",", ".").replace("\N{MINUS SIGN}", "-")
        if not _AMOUNT.fullmatch(plain):
            raise ValueError(f"{word!r} is not an amount such as -12 or 7.50")
        return cls(plain)

    def __str__(self) -> str:
        return f"{self:z.2f}".removesuffix(".00")


_ZERO = Amount(0)


@dataclass(frozen=True)
class RoundResult:
    """`<score>/<money>`, or `-` for a round without a result. A dropped round is in brackets."""

    score: Amount | None = None
    money: Amount = _ZERO
    dropped: bool = False

    @classmethod
    def parse(cls, word: str) -> Self:
        bare = word.removeprefix("(").removesuffix(")")
        if bare == NOTHING:
            return cls(dropped=bare != word)
        score, _, money = bare.partition("/")
        return cls(Amount.parse(score), Amount.parse(money), dropped=bare != word)

    def __str__(self) -> str:
        bare = NOTHING if self.score is None else f"{self.score!s}/{self.money!s}"
        return f"({bare})" if self.dropped else bare


class Stage(StrEnum):
    ENTERING = "entering"
    PLAYING = "playing"
    BREAK = "break"
    OVER = "over"
    CANCELLED = "cancelled"


class EntrantState(StrEnum):
    IN = "in"
    BOT = "bot"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"


class TournamentCommand(Command):
    pass


class CreateTournament(TournamentCommand, form="tournament create {game} {settings}"):
    game: str
    settings: tuple[str, ...] = ()


class ListTournaments(TournamentCommand, form="tournament list"):
    pass


class ListPastTournaments(TournamentCommand, form="tournament history {name}"):
    name: str | None = None


class ShowTournament(TournamentCommand, form="tournament show {id}"):
    id: str


class HideTournament(TournamentCommand, form="tournament hide {id}"):
    id: str


class JoinTournament(TournamentCommand, form="tournament join {id}"):
    id: str


class Withdraw(TournamentCommand, form="tournament withdraw {id}"):
    id: str


class ShowStandings(TournamentCommand, form="tournament standings {id}"):
    id: str


class ShowSeating(TournamentCommand, form="tournament seating {id} {round}"):
    id: str
    round: int | None = None


class CompareDeals(TournamentCommand, form="tournament compare {id} {round}"):
    id: str
    round: int | None = None


class EnterResult(TournamentCommand, form="tournament result {id} {round} {number} {amounts}"):
    id: str
    round: int
    number: int
    amounts: tuple[tuple[str, Amount], ...]


class StartTournament(TournamentCommand, form="tournament start {id}"):
    """In a break, it starts the next round at once."""

    id: str


class PauseTournament(TournamentCommand, form="tournament pause {id}"):
    id: str


class ResumeTournament(TournamentCommand, form="tournament resume {id}"):
    id: str


class ExtendRound(TournamentCommand, form="tournament extend {id} {minutes}"):
    id: str
    minutes: int


class EndSitting(TournamentCommand, form="tournament close {id} {number}"):
    """That table of the running round ends at once, and counts as it stands."""

    id: str
    number: int


class AddEntrant(TournamentCommand, form="tournament enter {id} {name}"):
    id: str
    name: str


class RemoveEntrant(TournamentCommand, form="tournament remove {id} {name}"):
    id: str
    name: str


class SayToEntrants(TournamentCommand, form="tournament say {id} {text}"):
    id: str
    text: Text


class CorrectResult(TournamentCommand, form="tournament correct {id} {round} {correction}"):
    """`correction` is `<name>:<amount>` for each new result, and then the reason."""

    id: str
    round: int
    correction: Text


class CancelTournament(TournamentCommand, form="tournament cancel {id}"):
    id: str


class TournamentReply(Reply):
    pass


class EventTermOffered(TournamentReply, form="lobby event {key} {default} {allowed} {description}"):
    """One of the `event.` terms, as `lobby term` gives the `match.` terms."""

    key: str
    default: str
    allowed: str
    description: Text


class FormatOffered(TournamentReply, form="lobby format {name} {settings}"):
    """What `event.format=<name>` stands for."""

    name: str
    settings: tuple[str, ...]


class TournamentCreated(TournamentReply, form="tournament created {id}"):
    id: str


class TournamentJoined(TournamentReply, form="tournament joined {id}"):
    id: str


class TournamentLeft(TournamentReply, form="tournament left {id} {why}"):
    id: str
    why: EntrantState


class TournamentIs(
    TournamentReply,
    form="tournament is {id} {game} {stage} {paused} {round} {rounds} {seconds} {entrants} "
    "{organiser} {organising} {entered} {name}",
):
    """`seconds` are left until the start, the bell or the next round, or are `NO_CLOCK`.

    `round` is the last that has begun. `organising` and `entered` are about the reader.
    """

    id: str
    game: str
    stage: Stage
    paused: bool
    round: int
    rounds: int
    seconds: int
    entrants: int
    organiser: str
    organising: bool
    entered: bool
    name: Text | None


class TournamentTermsAre(TournamentReply, form="tournament terms {id} {settings}"):
    """The game's options that differ from its preset, the table's terms, and all `event.` terms
    but the name. With `event.longFours` they include `seats`, the usual size of a table."""

    id: str
    settings: tuple[str, ...]


class TableDrawn(
    TournamentReply, form="tournament seat {id} {round} {number} {table} {finished} {names}"
):
    """`table` is for `lobby watch`, or `NOTHING` if there is none to watch."""

    id: str
    round: int
    number: int
    table: str
    finished: bool
    names: tuple[str, ...]


class StandingListed(
    TournamentReply, form="tournament standing {id} {place} {name} {total} {money} {state} {rounds}"
):
    id: str
    place: int
    name: str
    total: Amount
    money: Amount
    state: EntrantState
    rounds: tuple[RoundResult, ...]


class ResultEntered(TournamentReply, form="tournament result {id} {round} {number} {by} {amounts}"):
    id: str
    round: int
    number: int
    by: str
    amounts: tuple[tuple[str, Amount], ...]


class ResultCorrected(
    TournamentReply, form="tournament corrected {id} {serial} {round} {name} {old} {new} {why}"
):
    """`serial` counts a tournament's corrections from 1. One may change several results."""

    id: str
    serial: int
    round: int
    name: str
    old: Amount
    new: Amount
    why: Text


class OrganiserSaid(TournamentReply, form="tournament said {id} {serial} {text}"):
    """`serial` counts from 1, so a message that is told again can be known."""

    id: str
    serial: int
    text: Text


class DealCompared(
    TournamentReply,
    form="tournament compared {id} {round} {position} {number} {deal} {name} {contract} {amount} "
    "{declarers}",
):
    """What `name`, at table `number`, made of the reader's cards in the round's nth deal."""

    id: str
    round: int
    position: int
    number: int
    deal: str
    name: str
    contract: str
    amount: int
    declarers: tuple[str, ...] = ()


class TournamentOver(TournamentReply, form="tournament over {id}"):
    id: str


class TournamentEnd(TournamentReply, form="tournament end {listing}"):
    """The end of `list`, `history`, `show`, `standings`, `seating` or `compare`."""

    listing: str


TOURNAMENT_COMMANDS = tuple(TournamentCommand.__subclasses__())
TOURNAMENT_REPLIES = tuple(TournamentReply.__subclasses__())
