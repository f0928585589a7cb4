"""A bot at one table: it follows the table's lines, and answers its questions."""

from collections.abc import Callable
from random import Random

from marias.games import Answer, Event, Question, Refusal, Seat
from marias.kit.turn import Turn, chosen_answer, trusting_the_server
from marias.plugin import GamePlugin
from marias.protocol import table
from marias.protocol.codec import codec_of
from marias.protocol.grammar import render

Chooser = Callable[[Turn], str]


class Sitting:
    def __init__(self, plugin: GamePlugin, name: str, choose: Chooser, random: Random) -> None:
        self._plugin, self._name, self._choose, self._random = plugin, name, choose, random
        self._codec = codec_of(plugin.game)
        self._rules = plugin.game.rules.parse()
        self._names: dict[Seat, str] = {}
        self._heard: list[tuple[str, Event]] = []
        self._options: tuple[Answer, ...] = ()
        self._last_answer: Answer | None = None
        self._was_refused = False

    @property
    def lines(self) -> tuple[str, ...]:
        """The game's lines of this deal."""
        return tuple(line for line, _ in self._heard)

    def read(self, line: str) -> Event | None:
        """`None` for a line that is not the table's, or that this version does not know."""
        try:
            return self._codec.parse_event(line, self._names)
        except Refusal:
            return None

    def follow(self, event: Event) -> Answer | None:
        """Take the event in, and return the move that it calls for, if any."""
        match event:
            case table.Options():
                self._options = self._codec.parse_options(event)
            case table.Asked(word) if self._options:
                self._last_answer, self._was_refused = self._answer(word), False
                return self._last_answer
            case table.Repeat():
                # A listed answer fails only if it is late, or while the server cannot save.
                self._was_refused = True
            case table.Continued() if self._was_refused:
                self._was_refused = False
                return self._last_answer
            case _:
                self._note(event)
        return None

    def _note(self, event: Event) -> None:
        match event:
            case table.RulesAre(settings):
                self._rules = self._plugin.game.rules.parse(settings)
            case table.SeatTaken(seat, name):
                self._names = {at: other for at, other in self._names.items() if other != name}
                self._names[Seat(seat)] = name
            case table.DealBegun():
                self._heard = []
            case _ if not isinstance(event, table.TableEvent):
                self._heard.append((render(event, self._names), event))

    def _answer(self, word: str) -> Answer:
        options, self._options = self._options, ()
        if len(options) == 1:
            return options[0]
        # Whoever joins in mid-deal hears the deal's start before their own seat, so the view waits.
        with trusting_the_server():
            seat = {name: seat for seat, name in self._names.items()}[self._name]
            view = self._plugin.game.view(self._rules, seat)
            for _, event in self._heard:
                view.see(event)
        question = Question(seat, word, options)
        turn = Turn(self._plugin, self._names, view, question, self.lines, self._random)
        return chosen_answer(self._plugin.game, self._choose(turn), options)
