"""The lines of a table that are the same for every game.

docs/bot-authors/protocol.md describes each.
"""

from enum import StrEnum

from marias.games import Answer, Card, Event, Text
from marias.protocol.commands import Level
from marias.protocol.stake import Money

START = "start"
"""The question between deals."""
CUT = "rotate"
"""The question that a brisk table answers itself, where a person plays against bots."""
NOTHING = "-"
"""It stands for a contract, a declarer or a deal's id where there is none."""

TERM_KEYS = frozenset({"private", "clock", "hints"})
"""The options that every table has."""
GAME_PREFIX = "game."
"""It tells a game's own option from a table's term of the same name."""


def describe_clash(game: str, key: str) -> str:
    return f"every table has an option {key}, so that of {game} must be set as {GAME_PREFIX}{key}"


class Start(Answer, form=START):
    pass


class TableEvent(Event):
    pass


class RulesAre(TableEvent, form="table rules {settings}"):
    settings: tuple[str, ...]


class TermsAre(TableEvent, form="table terms {settings}"):
    """The options that every table has, whatever its game."""

    settings: tuple[str, ...]


class HostIs(TableEvent, form="table host {name}"):
    name: str


class SeatTaken(TableEvent, form="table seat {seat} {name} {score} {level}"):
    """Only a bot has a level."""

    seat: int
    name: str
    score: int
    level: Level | None = None


class SeatFree(TableEvent, form="table free {seat}"):
    seat: int


class Waiting(TableEvent, form="table waiting"):
    """Too few are seated for a deal. An open `game start` is withdrawn."""


class WaitReason(StrEnum):
    NEXT_DEAL = "nextDeal"
    RETURNED = "returned"
    """The player has left this very deal."""
    RATED = "rated"


class Waits(TableEvent, form="table waits {name} {why}"):
    """The player has sat down in mid-deal, and plays from the next deal on."""

    name: str
    why: WaitReason


class WatchersAre(TableEvent, form="table watchers {total} {names}"):
    """The spectators, who read the table's chat too. Of a crowd, only the first are named."""

    total: int
    names: tuple[str, ...] = ()


class Ready(TableEvent, form="table ready {name}"):
    name: str


class DealBegun(TableEvent, form="ginf server newGame", classic=True):
    pass


class Turn(TableEvent, form="table turn {name} {question}"):
    name: str
    question: str


class Countdown(TableEvent, form="table clock {name} {seconds}"):
    """A stand-in answers for this player in so many seconds. Without them, the clock is off."""

    name: str
    seconds: int | None = None


class Away(TableEvent, form="table away {name}"):
    name: str


class Back(TableEvent, form="table back {name}"):
    name: str


class Abandoned(TableEvent, form="table abandoned {name}"):
    """The player has left, and a bot finishes the deal on their account."""

    name: str


class StoodIn(TableEvent, form="table standIn {name}"):
    """A stand-in makes the move that follows."""

    name: str


class StandInSaid(TableEvent, form="table standInSaid {answer}"):
    answer: Text


class Paused(TableEvent, form="table paused {why}"):
    why: Text


class Continued(TableEvent, form="table continued"):
    pass


class Paid(TableEvent, form="table paid {deal} {payments}"):
    deal: str
    payments: tuple[tuple[str, int], ...]


class MatchStage(StrEnum):
    PLAYING = "playing"
    LAST_ROUND = "lastRound"
    ADJOURNED = "adjourned"
    OVER = "over"


class MatchIs(TableEvent, form="table match {stage} {played} {deals} {seconds}"):
    """`deals` is how many there will be, or 0 while that is open. `seconds` are those left."""

    stage: MatchStage
    played: int
    deals: int
    seconds: int | None = None


class SheetRow(
    TableEvent, form="table row {number} {deal} {contract} {declarers} {fleks} {amounts}"
):
    """`declarers` has commas between the names. An amount is a name's payment and its total."""

    number: int
    deal: str
    contract: str
    declarers: str
    fleks: int
    amounts: tuple[tuple[str, tuple[int, int]], ...]


class LastRoundCalled(TableEvent, form="table lastRound {name}"):
    name: str


class AdjournmentCalled(TableEvent, form="table adjourning {name}"):
    """The match is adjourned as soon as no deal is running."""

    name: str


class Awaited(TableEvent, form="table awaits {names}"):
    """Who has yet to come back to an adjourned match."""

    names: tuple[str, ...]


class MatchOver(TableEvent, form="table over {totals}"):
    """Leavers are among the totals."""

    totals: tuple[tuple[str, int], ...]


class Pays(TableEvent, form="table pays {payer} {payee} {units} {money}"):
    payer: str
    payee: str
    units: int
    money: Money | None = None


class MatchEnd(StrEnum):
    DEALS = "deals"
    TIME = "time"
    CALLED = "called"
    PURSE = "purse"
    UNFINISHED = "unfinished"


class MatchResult(TableEvent, form="table result {match} {why}"):
    """It closes the `table pays` lines. A match has the id of its first deal."""

    match: str
    why: MatchEnd


class RematchBegun(TableEvent, form="table rematch {name}"):
    """The sheet is empty again, and all scores are 0."""

    name: str


class CanClaim(TableEvent, form="table canClaim"):
    pass


class Claimed(TableEvent, form="table claimed {name} {cards}"):
    name: str
    cards: tuple[Card, ...]


class CanGiveUp(TableEvent, form="table canGiveUp"):
    pass


class GaveUp(TableEvent, form="table gaveUp {name}"):
    name: str


class Retrying(TableEvent, form="table retry {deal} {step}"):
    """Every deal at this table is that one, from just before that step."""

    deal: str
    step: int


class Reserved(TableEvent, form="table reserved {owner}"):
    """The seats were given out beforehand, and are kept. There is no host."""

    owner: str


class DealsShared(TableEvent, form="table shared"):
    """Other tables get the same cards, so nobody cuts or adds to the shuffle."""


class Committed(TableEvent, form="fair commit {digest}"):
    digest: str


class Revealed(TableEvent, form="fair reveal {deal} {secret}"):
    deal: str
    secret: str


class Options(TableEvent, form="game options {answers}"):
    """The legal answers to the question in the next line."""

    answers: Text

    SEPARATOR = " | "


class Asked(TableEvent, form="game {question}", classic=True):
    question: str


class BadCard(TableEvent, form="game badCard", classic=True):
    pass


class Repeat(TableEvent, form="game repeat {question}", classic=True):
    question: str


class Scores(TableEvent, form="info skore {scores}", classic=True):
    scores: tuple[tuple[str, int], ...]


class PlayersInfo(TableEvent, form="info hraci {names}", classic=True):
    names: tuple[str, ...]


class HandInfo(TableEvent, form="info cards {cards}", classic=True):
    cards: tuple[Card, ...]


TABLE_EVENTS = tuple(TableEvent.__subclasses__())
