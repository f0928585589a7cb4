"""The lines of the daily deals. docs/bot-authors/protocol.md describes each."""

from enum import StrEnum
from typing import NamedTuple

from marias.games import Text
from marias.protocol.commands import Command
from marias.protocol.replies import Reply

DEALS_A_DAY = 6
_MOST_LINES = 100
_OWNER = "daily:"


def owner_for(day: str) -> str:
    """What a table of that day's deals names as its owner."""
    return _OWNER + day


def day_of(owner: str) -> str:
    """Empty unless the owner is that of a table of the daily deals."""
    return owner.removeprefix(_OWNER) if owner.startswith(_OWNER) else ""


class ShowDaily(Command, form="daily show {game} {day}"):
    game: str | None = None
    day: Text | None = None


class PlayDaily(Command, form="daily play {game} {day}"):
    game: str | None = None
    day: Text | None = None


class DailyStage(StrEnum):
    """Where the reader stands with a day's deals."""

    OPEN = "open"
    BEGUN = "begun"
    FINISHED = "finished"
    CLOSED = "closed"
    """It is too late for them, or too early."""

    @property
    def is_playable(self) -> bool:
        return self in (DailyStage.OPEN, DailyStage.BEGUN)


class DailyReply(Reply):
    pass


class DailyIs(DailyReply, form="daily is {game} {day} {stage} {streak} {players}"):
    game: str
    day: str
    stage: DailyStage
    streak: int
    players: int
    """How many have finished the day's deals."""


class DailyDealListed(DailyReply, form="daily deal {number} {deal} {amount} {strong}"):
    number: int
    deal: str
    amount: int
    strong: int | None = None
    """What `strong` won in the same seat, once it has played."""


class DailyPlaceListed(DailyReply, form="daily place {place} {name} {total} {own}"):
    place: int
    name: str
    total: int
    own: bool


class OtherDay(DailyReply, form="daily other {day} {stage} {played} {total}"):
    day: str
    stage: DailyStage
    played: int
    total: int


class DailyEnd(DailyReply, form="daily end"):
    pass


DAILY_COMMANDS = (ShowDaily, PlayDaily)
DAILY_REPLIES = tuple(DailyReply.__subclasses__())


class DailyReport(NamedTuple):
    """The whole reply to `daily show`."""

    head: DailyIs
    deals: tuple[DailyDealListed, ...]
    places: tuple[DailyPlaceListed, ...]
    other_days: tuple[OtherDay, ...]


class DailyReader:
    """Puts reports together from their lines, whoever has asked for them."""

    def __init__(self) -> None:
        self._head: DailyIs | None = None
        self._lines: list[DailyReply] = []

    def hear(self, line: DailyReply) -> DailyReport | None:
        if isinstance(line, DailyIs):
            self._head, self._lines = line, []
        elif isinstance(line, DailyEnd) and self._head is not None:
            head, self._head = self._head, None
            return DailyReport(
                head,
                tuple(it for it in self._lines if isinstance(it, DailyDealListed))[:DEALS_A_DAY],
                tuple(it for it in self._lines if isinstance(it, DailyPlaceListed)),
                tuple(it for it in self._lines if isinstance(it, OtherDay)),
            )
        elif len(self._lines) < _MOST_LINES:
            self._lines.append(line)
        return None
