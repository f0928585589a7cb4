"""Seats an outside command, and speaks as much of dialect 2 to it as a deal needs."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

from marias import __version__
from marias.arena.player import ArenaError, Player
from marias.arena.program import Program
from marias.arena.recall import Recall
from marias.bots import OpenHands
from marias.frontends.line.reading import read_command
from marias.games import Answer, Event, Question, Refusal, Result, Rules, Seat, Text
from marias.games.game import AnyGame
from marias.games.spelling import fold
from marias.hall.table import NOTHING_TO_TELL
from marias.kit.session import ArenaSeed
from marias.protocol import commands, replies, table
from marias.protocol.codec import codec_of, options_of
from marias.protocol.content import DIALECT, checked_name, name_key
from marias.protocol.grammar import render

C = TypeVar("C", bound=commands.Command)

GRACE_SECONDS = 10

_ARENA = "arena"
_QUOTED_LENGTH = 80
_QUOTED_OPTIONS = 10
_WAYS_TO_A_SEAT = commands.QuickMatch, commands.Join, commands.Create


@dataclass(frozen=True)
class OutsideBot:
    """An entrant that runs its command once for each seat, so no process sees two hands."""

    command: tuple[str, ...]
    patience: float
    """The seconds that it has for an answer."""
    grace: float = GRACE_SECONDS
    """The seconds that it has to save its work and exit."""
    stateless: bool = False
    """Whether it can do without questions to which its answer is known."""

    @contextmanager
    def __call__(self, game: AnyGame, rules: Rules, seat: Seat) -> Iterator[Player]:
        with closing(Program(self.command, self.patience)) as program:
            kind = _StatelessOutsider if self.stateless else _Outsider
            try:
                yield kind(program, game, rules, seat)
            finally:
                program.part(self.grace)


class _Outsider:
    def __init__(self, program: Program, game: AnyGame, rules: Rules, seat: Seat) -> None:
        self._program, self._game, self._rules, self._seat = program, game, rules, seat
        self.view = game.view(rules, seat)
        self._names: dict[Seat, str] = {}
        self._scores = dict.fromkeys(map(Seat, range(rules.seats)), 0)
        self._seed, self._plays = "", 0

    def begin(self, seed: str) -> None:
        if not self._names:
            self._admit()
        self._ask(Question(self._seat, table.START, (table.Start(),)))
        self._plays += 1
        self.view, self._seed = self._game.view(self._rules, self._seat), seed
        self._tell(ArenaSeed(seed), table.DealBegun())

    def hear(self, event: Event) -> None:
        self.view.see(event)
        self._tell(event)

    def answer(self, question: Question, hands: OpenHands) -> Answer:
        return self._ask(question)

    def _ask(self, question: Question) -> Answer:
        self._tell(options_of(question.answers), table.Asked(question.word))
        text = self._await(f"an answer to game {question.word}", commands.Move).answer or ""
        with suppress(Refusal):
            if (answer := codec_of(self._game).parse_answer(text)) in question.answers:
                return answer
        options = options_of(question.answers[:_QUOTED_OPTIONS]).answers
        more = " | ..." if question.answers[_QUOTED_OPTIONS:] else ""
        raise self._program.failure(
            f"answered {text[:_QUOTED_LENGTH]!r}, which is not an option: {options}{more}"
        )

    def end(self, result: Result) -> None:
        for seat, amount in result.payments.items():
            self._scores[seat] += amount
        payments = tuple((self._names[seat], paid) for seat, paid in result.payments.items())
        # The plays of a deal share their seed, but each needs an id of its own.
        self._tell(table.Paid(f"{self._seed}-{self._plays}", payments), self._score_line())

    def _admit(self) -> None:
        self._tell(replies.Accepted())
        self._await(f"serv hello {DIALECT}", commands.Hello)
        self._tell(replies.Greeting(DIALECT, f"marias/{__version__}"))
        try:
            name = checked_name(self._await("serv newClient", commands.NewClient).name or "")
        except Refusal as refusal:
            raise self._program.failure(f"gave a bad name: {refusal}") from None
        self._tell(replies.Arrived(name), replies.SessionToken(_ARENA))
        self._await("lobby quick, join or create", *_WAYS_TO_A_SEAT)
        stem = "other" if name_key(name).startswith("rival") else "rival"
        self._names = {seat: f"{stem}-{seat}" for seat in self._scores} | {self._seat: name}
        self._tell(replies.Joined(_ARENA, self._game.name), table.RulesAre(self._rules.settings()))
        self._tell(*(table.SeatTaken(seat, name, 0) for seat, name in self._names.items()))

    def _await(self, awaited: str, *kinds: type[C]) -> C:
        """Read on to a command of these kinds, and serve the others that come before it."""
        self._program.start_clock()
        while True:
            line = self._program.receive(awaited)
            try:
                command = read_command(line.removesuffix(b"\r"))
            except Refusal:
                raise self._unexpected(line, awaited) from None
            if isinstance(command, kinds):
                return command
            if isinstance(command, commands.Quit | commands.Move | commands.NewClient):
                raise self._unexpected(line, awaited)
            if isinstance(command, commands.Ping):
                self._tell(replies.Pong())
            elif isinstance(command, commands.Info):
                self._inform(fold(command.topic))

    def _unexpected(self, line: bytes, awaited: str) -> ArenaError:
        quoted = line.decode(errors="replace").strip()[:_QUOTED_LENGTH]
        return self._program.failure(f"sent {quoted!r} in place of {awaited}")

    def _inform(self, topic: str) -> None:
        known: dict[str, Event] = {
            "hraci": table.PlayersInfo(tuple(self._names.values())),
            "skore": self._score_line(),
            "cards": table.HandInfo(tuple(self.view.hand)),
        }
        if reply := known.get(topic) or self.view.info(topic):
            self._tell(reply)
        else:
            why = Text(NOTHING_TO_TELL.text)
            self._tell(replies.Why(NOTHING_TO_TELL.code, why), replies.BadCommand(why))

    def _score_line(self) -> Event:
        return table.Scores(tuple((name, self._scores[seat]) for seat, name in self._names.items()))

    def _tell(self, *events: Event) -> None:
        for event in events:
            self._program.send(render(event, self._names))


class _StatelessOutsider(_Outsider):
    def __init__(self, program: Program, game: AnyGame, rules: Rules, seat: Seat) -> None:
        super().__init__(program, game, rules, seat)
        self._recall, self._choices = Recall[Answer](), 0

    def begin(self, seed: str) -> None:
        super().begin(seed)
        self._recall.begin(seed)
        self._choices = 0

    def hear(self, event: Event) -> None:
        super().hear(event)
        self._recall.follow(event)

    def answer(self, question: Question, hands: OpenHands) -> Answer:
        if len(question.answers) == 1:
            return question.answers[0]
        self._choices += 1
        self._recall.follow(question)
        if (answer := self._recall.note) is None:
            # With a seed for each choice, its chance does not depend on what it was spared.
            self._tell(ArenaSeed(f"{self._seed}-{self._choices}"))
            answer = self._recall.note = self._ask(question)
        return answer
