"""What the client knows of its table, built from the server's lines alone."""

import contextlib
import re
from collections import Counter, deque
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from marias.games import Answer, Card, CardsDealt, Event, Refusal, Rules, Seat, Text, View
from marias.games.game import AnyGame
from marias.protocol import table as lines
from marias.protocol.codec import answer_text, codec_of
from marias.protocol.commands import Level
from marias.protocol.grammar import Grammar
from marias.protocol.match_model import MAX_SHEET_ROWS as MAX_SHEET_ROWS
from marias.protocol.match_model import MatchModel
from marias.protocol.replies import BadCommand, Why

# Far beyond any real table. They bound what a faulty server can make the client keep and draw.
MAX_SEATS = 12
MAX_DEAL_LINES = 10_000
_ABSURD_NUMBER = re.compile(r"[0-9]{100}")

_COMMON: Grammar[Event] = Grammar((*lines.TABLE_EVENTS, CardsDealt, Why, BadCommand))


class RawAnswer(Answer, form="{text}"):
    """An answer that the client knows only by its words."""

    text: Text


class RawEvent(Event, form="{line}"):
    """A line of the game that the client cannot read."""

    line: Text


class Fairness(Enum):
    FAIR = auto()
    UNFAIR = auto()
    UNCHECKED = auto()


class Bots(NamedTuple):
    """Which bots a server has for a game. If it does not say, all are offered, and it decides."""

    levels: tuple[str, ...] = tuple(Level)
    coach: bool = True


class OpenQuestion(NamedTuple):
    word: str
    answers: tuple[Answer, ...]


@dataclass
class SeatedPlayer:
    name: str
    score: int = 0
    level: Level | None = None
    """Only a bot has one."""
    ready: bool = False
    away: bool = False
    abandoned: bool = False


class TableModel:
    def __init__(
        self, table: str, game_name: str, game: AnyGame | None, me: str, watching: bool
    ) -> None:
        self.table, self.game_name, self.game = table, game_name, game
        self.me, self.watching = me, watching
        self.players: dict[Seat, SeatedPlayer] = {}
        self.free_seats: set[Seat] = set()
        self.host: str | None = None
        self.watchers = lines.WatchersAre(0)
        self.waits: dict[str, lines.WaitReason] = {}
        """Who has sat down in mid-deal, and why they have no part in it."""
        self.bots = Bots()
        self.settings: tuple[str, ...] = ()
        self.rules: Rules | None = None
        """`None` for a game, or options of it, that this client does not know."""
        self.terms: dict[str, str] = {}
        self.match = MatchModel()
        self.view: View | None = None
        """The current or just finished deal."""
        self.heard: list[str] = []
        """The game's own lines of that deal."""
        self.events: list[Event] = []
        """What those lines said."""
        self.in_deal = False
        self.turn: lines.Turn | None = None
        self.countdown: lines.Countdown | None = None
        """Of several that run before a deal, our own."""
        self.paused: str | None = None
        self.question: OpenQuestion | None = None
        self.pending = False
        """Whether our answer is on its way."""
        self.refusal: str | None = None
        """Why our last answer was refused, in the server's English."""
        self.sheet: deque[lines.Paid] = deque(maxlen=MAX_SHEET_ROWS)
        self.verdicts: dict[str, Fairness] = {}
        self.last_names: dict[Seat, str] = {}
        """As `names`, with those who have left: the deal may still speak of them."""
        self._options: lines.Options | None = None
        self._between_moves = True
        self._playable = False

    @property
    def names(self) -> dict[Seat, str]:
        return {seat: self.players[seat].name for seat in sorted(self.players)}

    @property
    def label(self) -> str:
        """What its players call the table: in a tournament, its number in the round."""
        return self.match.reserved_for.rpartition(":")[2] if self.match.tournament else self.table

    @property
    def scores(self) -> dict[str, int]:
        return {name: self.players[seat].score for seat, name in self.names.items()}

    @property
    def final_scores(self) -> dict[str, int]:
        """Also of those who have left, by the deals that we saw."""
        paid: Counter[str] = Counter()
        for deal in self.sheet:
            paid.update(dict(deal.payments))
        return dict(paid) | self.scores

    @property
    def seat(self) -> Seat | None:
        return None if self.watching else self.seat_of(self.me)

    @property
    def my_turn(self) -> bool:
        return self.question is not None and not self.pending

    @property
    def gathering(self) -> bool:
        """Whether the table waits for more players."""
        return not self._playable and (bool(self.free_seats) or not self.players)

    @property
    def hand(self) -> list[Card]:
        return self.view.hand if self.view else []

    def seat_of(self, name: str) -> Seat | None:
        return next((seat for seat, player in self.players.items() if player.name == name), None)

    def blank_view(self) -> View:
        if self.game and self.rules:
            return self.game.view(self.rules, self.seat)
        return View(self.seat)

    def say(self, answer: Answer) -> str:
        """Note that we give this answer, and return the line to send."""
        self.pending, self.refusal = True, None
        return f"game {answer_text(answer)}"

    def parse_answer(self, text: str) -> Answer:
        if text == lines.START:
            return lines.Start()
        with contextlib.suppress(Refusal):
            if self.game and self.rules:
                return codec_of(self.game).parse_answer(text)
        return RawAnswer(Text(text))

    def mark_fair(self, deal_id: str, verdict: Fairness) -> None:
        self.verdicts[deal_id] = verdict
        if len(self.verdicts) > MAX_SHEET_ROWS:
            del self.verdicts[next(iter(self.verdicts))]

    def hear(self, line: str) -> Event | None:
        """Take in any line at all. Returns what it said, unless it was ignored."""
        event = self._parse(line)
        if isinstance(event, lines.TableEvent | Why | BadCommand):
            self._hear_seating(event)
            self._hear_status(event)
            self._hear_course(event)
            self._hear_question(event)
            self._hear_match(event)
            return event
        return event if event and self._hear_game(event, line) else None

    def _parse(self, line: str) -> Event | None:
        words = line.split()
        if len(words) < 2 or _ABSURD_NUMBER.search(line):
            return None
        event: Event | None = None
        with contextlib.suppress(Refusal):
            if self.game and self.rules and words[0] != "serv":
                event = codec_of(self.game).parse_event(line, self.last_names)
            else:
                event = _COMMON.parse(line)
        if event is None or (isinstance(event, lines.Asked) and self._options is None):
            return RawEvent(Text(line)) if words[0] in ("game", "ginf", "info") else None
        return event

    def _hear_game(self, event: Event, line: str) -> bool:
        is_reply = self._between_moves and line.startswith("info")
        if is_reply or not self.in_deal or self.view is None or len(self.heard) >= MAX_DEAL_LINES:
            return False
        self._between_moves = False
        self.heard.append(line)
        try:
            self.view.see(event)
        except Exception:  # A view, which may be a plugin's, trusts the order of its events.
            return False
        self.events.append(event)
        return True

    def _hear_seating(self, event: Event) -> None:
        match event:
            case lines.RulesAre(settings) if settings != self.settings:
                self.settings, self.rules, self.view = settings, None, None
                with contextlib.suppress(Refusal):
                    self.rules = self.game.rules.parse(settings) if self.game else None
            case lines.TermsAre(settings):
                self.terms = dict(setting.partition("=")[::2] for setting in settings)
            case lines.WatchersAre():
                self.watchers = event
            case lines.Waits(name, why) if len(self.waits) < MAX_SEATS or name == self.me:
                self.waits[name] = why
            case lines.HostIs(name):
                self.host = name
            case lines.SeatTaken(number, name, score, level) if 0 <= number < MAX_SEATS:
                self.players[Seat(number)] = SeatedPlayer(name, score, level)
                self.free_seats.discard(Seat(number))
                others = {seat: old for seat, old in self.last_names.items() if old != name}
                self.last_names = {**others, Seat(number): name}
            case lines.SeatFree(number) if 0 <= number < MAX_SEATS:
                self.players.pop(Seat(number), None)
                self.free_seats.add(Seat(number))
        if self.view is not None:
            # A newcomer hears the deal from its start, and only in its course gets a seat.
            self.view.seat = self.seat

    def _hear_status(self, event: Event) -> None:
        match event:
            case lines.Ready(name):
                self._player(name).ready = True
                self._stop_countdown(name)
                self._playable = True
                if name == self.me:
                    self._close_question()
            case lines.Away(name) | lines.Back(name):
                self._player(name).away = isinstance(event, lines.Away)
            case lines.Abandoned(name):
                self._player(name).abandoned = True
            case lines.Countdown(name, None):
                self._stop_countdown(name)
            case lines.Countdown() if self.countdown is None or self.countdown.name != self.me:
                self.countdown = event
            case lines.Countdown(self.me):
                self.countdown = event
            case lines.Scores(scores):
                for name, score in scores:
                    self._player(name).score = score

    def _hear_course(self, event: Event) -> None:
        match event:
            case lines.Waiting():
                self._move_on(None)
                self._playable = False
            case lines.DealBegun():
                self._move_on(None)
                self.in_deal, self._playable, self._between_moves = True, True, False
                self.heard, self.events, self.waits = [], [], {}
                self.view = self.blank_view()
            case lines.Paused(why):
                self.paused, self.countdown = why, None
            case lines.Continued():
                self.paused = None
            case lines.Turn():
                self._move_on(event)
            case lines.Paid():
                self._move_on(None)
                self.in_deal = False
                self.sheet.append(event)
            case lines.HandInfo(cards) if self.view and self.rules is None:
                self.view.hand = list(cards)

    def _hear_question(self, event: Event) -> None:
        match event:
            case lines.Options():
                self._options = event
            case lines.Asked(word) if self._options is not None:
                texts = self._options.answers.split(lines.Options.SEPARATOR)
                self._close_question()
                self.question = OpenQuestion(word, tuple(map(self.parse_answer, texts)))
                self._playable = True
            case Why(_, text):
                self.refusal = text
            case BadCommand() | lines.BadCard() | lines.Repeat():
                self.pending = False

    def _hear_match(self, event: Event) -> None:
        self.match.hear(event)
        match event:
            case lines.Claimed() | lines.GaveUp() | lines.MatchOver():
                self._move_on(None)
            case lines.RematchBegun():
                self.view = None
                self.sheet.clear()
                for player in self.players.values():
                    player.score = 0

    def _move_on(self, turn: lines.Turn | None) -> None:
        self._close_question()
        self.turn, self.countdown, self._between_moves = turn, None, True
        for player in self.players.values():
            player.ready = False

    def _stop_countdown(self, name: str) -> None:
        if self.countdown is not None and self.countdown.name == name:
            self.countdown = None

    def _close_question(self) -> None:
        self.question = self.refusal = self._options = None
        self.pending = False

    def _player(self, name: str) -> SeatedPlayer:
        """News of a stranger goes to a record that nobody keeps."""
        seat = self.seat_of(name)
        return SeatedPlayer(name) if seat is None else self.players[seat]
