"""A bot on the protocol's client, without any I/O: a line in, lines out."""

import itertools
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from marias.games import Answer, Event, Question, Refusal
from marias.games.game import AnyGame
from marias.games.message import Message
from marias.kit.tournament import TournamentEntry
from marias.kit.turn import (
    NONSENSE,
    BotError,
    FinishedDeal,
    Turn,
    chosen_answer,
    trusting_the_server,
)
from marias.plugin import Catalog
from marias.protocol import client, commands, replies, table, tournament
from marias.protocol.codec import codec_of
from marias.protocol.grammar import Grammar, render
from marias.protocol.table_model import OpenQuestion, RawEvent, TableModel

log = logging.getLogger("marias.kit")

Chooser = Callable[[Turn], str]
Seating = commands.Join | commands.QuickMatch | tournament.JoinTournament


class ArenaSeed(Event, form="arena seed {seed}"):
    """Only the arena says this, before each deal, so that a bot's chance can be repeated."""

    seed: str


_ARENA = Grammar([ArenaSeed])
_MOST_NAMESAKES = 100


@dataclass(frozen=True)
class BotGoal:
    name: str | None
    """With `None`, the first free one of `bot`, `bot-2` and so on."""
    seating: Seating
    deals: int | None
    on_deal: Callable[[FinishedDeal], object] | None = None


class BotSession:
    def __init__(self, goal: BotGoal, choose: Chooser, games: Catalog) -> None:
        self._goal, self._choose, self._games = goal, choose, games
        numbered = (f"bot-{number}" for number in range(2, _MOST_NAMESAKES + 1))
        self._names = iter([goal.name]) if goal.name else itertools.chain(["bot"], numbered)
        self._client = client.Client({name: games[name].game for name in games}, hasty=True)
        self._client.name = next(self._names)
        self._random = Random()
        self._last_move = self._refused_move = ""
        self._match_is_over = False
        self._entry = None
        if isinstance(goal.seating, tournament.JoinTournament):
            self._entry = TournamentEntry(goal.seating.id, self._client)
        self.entries = 0
        """How often the server has let the bot in."""
        self.results: dict[str, int] = {}
        """By the deal's id, because a resume tells the last deal again."""

    @property
    def is_over(self) -> bool:
        finished = self._entry.is_over if self._entry else self._match_is_over
        return finished or len(self.results) == self._goal.deals

    def last_words(self) -> list[str]:
        withdrawal = self._entry.last_words() if self._entry else []
        return [*map(render, withdrawal), render(commands.Quit())]

    def hear(self, line: str) -> list[str]:
        if line.startswith("arena"):
            with suppress(Refusal):
                self._random.seed(_ARENA.parse(line).seed)
        events = self._client.receive(line.strip())
        events += [reaction for event in events for reaction in self._react(event)]
        if self._entry:
            events += [reaction for event in events for reaction in self._entry.react(event)]
        return [event.line for event in events if isinstance(event, client.Send)]

    def _react(self, event: Message) -> client.Events:
        model = self._client.table
        match event:
            case client.TableLine(_, said) if model and said:
                move = self._follow(said, model)
                return self._client.write(move) if move else []
            case replies.Accepted():
                self._client.forget_requests()
                self._client.table, self._refused_move = None, ""
            case client.TurnedAway(wants_name=True):
                if (name := next(self._names, None)) is None:
                    raise BotError(f"the name {self._client.name} is taken")
                self._client.name = name
                return self._client.introduce()
            case client.Entered(resumed):
                self.entries += 1
                if resumed:
                    log.info("Connected again")
                return (
                    [] if model or self._entry else self._client.write(render(self._goal.seating))
                )
            case replies.Left() if not self._entry:
                log.info("The table has closed")
                return self._client.write(render(self._goal.seating))
            case replies.Joined() if model:
                if model.game is None:
                    raise BotError(f"the game {event.game} is not installed here")
                log.info("%s sits at table %s and plays %s", model.me, event.table, event.game)
                model.rules, self._refused_move = model.game.rules.parse(), ""
            case _:
                self._heed(event)
        return []

    def _heed(self, event: Message) -> None:
        # With a token, a limit has only met the resume. The server hangs up, and the bot retries.
        is_new = not self._client.token
        match event:
            case client.SeatExpired():
                log.info("The session has ended, so a new one begins")
            case replies.Announcement(text):
                log.info("The server says: %s", text)
            case client.TurnedAway(_, why) if is_new:
                raise BotError(f"the server refuses: {why}")
            case client.CommandRefused(_, why) if self._client.table is None and not self._entry:
                raise BotError(f"the server refuses: {why}")
            case replies.Refused() if is_new:
                raise BotError("the server is full, or has too many connections from this address")
            case replies.Bye(reason, details) if reason is not replies.Farewell.SHUTDOWN:
                cause = f"{reason}: {details}" if details else reason
                raise BotError(f"the server has ended the session ({cause})")

    def _follow(self, event: Event, model: TableModel) -> str:
        """The move that the event calls for, if any."""
        match event:
            case table.RulesAre() | table.Options():
                _check_readable(event, self._games[model.game_name].game)
            case table.Asked() if model.question:
                self._last_move = model.say(self._answer(model, model.question))
                self._refused_move = ""
                return self._last_move
            case table.Repeat():
                # A listed answer fails only if it is late, or while the server cannot save.
                self._refused_move = self._last_move
            case table.Continued():
                move, self._refused_move = self._refused_move, ""
                return move
            case table.MatchOver(totals):
                self._match_is_over = True
                log.info("The match is over: %+d", dict(totals).get(model.me, 0))
            case table.Paid(deal, payments) if deal not in self.results:
                self._count(deal, dict(payments), model)
        return ""

    def _answer(self, model: TableModel, asked: OpenQuestion) -> Answer:
        if len(asked.answers) == 1:
            return asked.answers[0]
        if model.seat is None or len(model.events) != len(model.heard):
            raise BotError(NONSENSE)
        # A view of its own, so that a turn that the bot keeps does not change.
        with trusting_the_server():
            view = model.blank_view()
            for event in model.events:
                view.see(event)
        plugin, question = self._games[model.game_name], Question(model.seat, *asked)
        turn = Turn(plugin, model.last_names, view, question, _known_lines(model), self._random)
        return chosen_answer(plugin.game, self._choose(turn), asked.answers)

    def _count(self, deal: str, payments: dict[str, int], model: TableModel) -> None:
        if (amount := payments.get(model.me)) is not None:
            self.results[deal] = amount
            log.info("Deal %d (%s): %+d", len(self.results), deal, amount)
            if self._goal.on_deal is not None:
                self._goal.on_deal(FinishedDeal(model.me, amount, payments, _known_lines(model)))


def _check_readable(event: table.RulesAre | table.Options, game: AnyGame) -> None:
    """The model makes do with what it cannot read, but a bot must not play on a guess."""
    try:
        if isinstance(event, table.RulesAre):
            game.rules.parse(event.settings)
        else:
            codec_of(game).parse_options(event)
    except Refusal as refusal:
        raise BotError(f"the server has another version of the game: {refusal}") from None


def _known_lines(model: TableModel) -> tuple[str, ...]:
    unknown = {event.line for event in model.events if isinstance(event, RawEvent)}
    return tuple(line for line in model.heard if line not in unknown)
