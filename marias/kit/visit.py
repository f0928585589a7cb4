"""A bot's side of dialect 2, without any I/O: a line in, commands out."""

import itertools
import logging
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from marias.games import Event, Refusal, Text
from marias.kit.seat import Chooser, Sitting
from marias.kit.turn import BotError, FinishedDeal
from marias.plugin import Catalog
from marias.protocol import commands, replies, table
from marias.protocol.codec import answer_text
from marias.protocol.content import DIALECT
from marias.protocol.grammar import Grammar

log = logging.getLogger("marias.kit")


class ArenaSeed(Event, form="arena seed {seed}"):
    """Only the arena says this, before each deal, so that a bot's chance can be repeated."""

    seed: str


_REPLIES: Grammar[Event] = Grammar((*replies.REPLIES, ArenaSeed))
_UNKNOWN_TOKEN = "unknownToken"
_MOST_NAMESAKES = 100


@dataclass(frozen=True)
class Plan:
    name: str | None
    """With `None`, the first free one of `bot`, `bot-2` and so on."""
    seating: commands.Join | commands.QuickMatch
    deals: int | None
    on_deal: Callable[[FinishedDeal], object] | None = None


class Visit:
    """It outlasts a connection: when the server greets again, it resumes."""

    def __init__(self, plan: Plan, choose: Chooser, games: Catalog) -> None:
        self._plan, self._choose, self._games = plan, choose, games
        numbered = (f"bot-{number}" for number in range(2, _MOST_NAMESAKES + 1))
        self._names = iter([plan.name]) if plan.name else itertools.chain(["bot"], numbered)
        self._name = next(self._names)
        self._random = Random()
        self._sitting: Sitting | None = None
        self._refusal_code = ""
        self._is_in = False
        self.token: str | None = None
        self.entries = 0
        """How often the server has let the bot in."""
        self.results: dict[str, int] = {}
        """By the deal's id, because a resume tells the last deal again."""

    @property
    def is_over(self) -> bool:
        return len(self.results) == self._plan.deals

    def hear(self, line: str) -> list[commands.Command]:
        try:
            reply = _REPLIES.parse(line)
        except Refusal:
            return self._hear_table(line)
        return self._enter(reply) or self._sit(reply) or self._heed(reply)

    def _enter(self, reply: Event) -> list[commands.Command]:
        match reply:
            case replies.Accepted():
                self._sitting, self._is_in = None, False
                entry = commands.Resume(self.token) if self.token else self._introduction()
                return [commands.Hello(DIALECT), entry]
            case replies.Refused():
                self._is_in = False
            case replies.BadCommand() if self._refusal_code == _UNKNOWN_TOKEN:
                log.info("The session has ended, so a new one begins")
                self.token = None
                return [self._introduction()]
            case replies.NameNeeded():
                if (name := next(self._names, None)) is None:
                    raise BotError(f"the name {self._name} is taken")
                self._name = name
                return [self._introduction()]
            case replies.SessionToken(token):
                self.token, self._is_in = token, True
                self.entries += 1
            case replies.Resumed():
                log.info("Connected again")
                self._is_in = True
                self.entries += 1
        return []

    def _introduction(self) -> commands.Command:
        return commands.NewClient(Text(self._name))

    def _sit(self, reply: Event) -> list[commands.Command]:
        match reply:
            case replies.SessionToken() | replies.Resumed() if self._sitting is None:
                return [self._plan.seating]
            case replies.Left():
                log.info("The table has closed")
                self._sitting = None
                return [self._plan.seating]
            case replies.Joined(table_id, game):
                if game not in self._games:
                    raise BotError(f"the game {game} is not installed here")
                log.info("%s sits at table %s and plays %s", self._name, table_id, game)
                self._sitting = Sitting(self._games[game], self._name, self._choose, self._random)
        return []

    def _heed(self, reply: Event) -> list[commands.Command]:
        match reply:
            case ArenaSeed(seed):
                self._random.seed(seed)
            case replies.Why(code):
                self._refusal_code = code
            case replies.Announcement(text):
                log.info("The server says: %s", text)
            case replies.BadCommand() if self.token and not self._is_in:
                pass  # A limit has met the resume. The server hangs up, and the bot tries again.
            case replies.BadCommand(why) if self._sitting is None:
                raise BotError(f"the server refuses: {why}")
            case replies.Refused() if self.token is None:
                raise BotError("the server is full, or has too many connections from this address")
            case replies.Bye(reason, details) if reason is not replies.Farewell.SHUTDOWN:
                cause = f"{reason}: {details}" if details else reason
                raise BotError(f"the server has ended the session ({cause})")
        return []

    def _hear_table(self, line: str) -> list[commands.Command]:
        if self._sitting is None or (event := self._sitting.read(line)) is None:
            return []
        if isinstance(event, table.Paid) and event.deal not in self.results:
            self._count(event, self._sitting)
        try:
            answer = self._sitting.follow(event)
        except Refusal as refusal:
            raise BotError(f"the server has another version of the game: {refusal}") from None
        return [] if answer is None else [commands.Move(Text(answer_text(answer)))]

    def _count(self, paid: table.Paid, sitting: Sitting) -> None:
        if (amount := dict(paid.payments).get(self._name)) is not None:
            self.results[paid.deal] = amount
            log.info("Deal %d (%s): %+d", len(self.results), paid.deal, amount)
            if self._plan.on_deal is not None:
                payments = dict(paid.payments)
                self._plan.on_deal(FinishedDeal(self._name, amount, payments, sitting.lines))
