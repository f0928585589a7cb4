"""Any installed game in the caller's own process, one move at a time."""

from collections.abc import Iterable
from random import Random

from marias.games import Deal, Event, Question, Refusal, Seat, Setup, Shuffle
from marias.games.spelling import fold
from marias.kit.turn import BotError, Turn, chosen_answer
from marias.plugin import find_games
from marias.protocol.grammar import render

_CUT = "rotate"


class Environment:
    """A full table with no server. Each deal is a table's first, and the cut is made for you."""

    def __init__(self, game: str = "voleny", rules: Iterable[str] = ()) -> None:
        games, name = find_games(), fold(game.strip())
        if name not in games:
            raise BotError(f"there is no game {game!r:.40}; the games are {', '.join(games)}")
        self._plugin = games[name]
        try:
            self._rules = self._plugin.game.rules.parse(
                rules.split() if isinstance(rules, str) else tuple(rules)
            )
        except Refusal as refusal:
            raise BotError(str(refusal)) from None
        self._names = {Seat(seat): f"player_{seat}" for seat in range(self._rules.seats)}
        self.seats: tuple[int, ...] = tuple(self._names)
        self._seeds = Random()
        self.reset()

    def reset(self, seed: int | None = None) -> None:
        """Deal anew. A seed decides this deal, and those of later resets without one."""
        if seed is not None:
            self._seeds = Random(str(seed))
        setup = Setup(tuple(self._names), Shuffle(self._seeds.randbytes(32)))
        self._deal: Deal = self._plugin.game.deal(self._rules, setup)
        self._randoms = {seat: Random(self._seeds.randbytes(16)) for seat in self._names}
        self._heard: dict[Seat, list[tuple[str, Event]]] = {seat: [] for seat in self._names}
        self._go_on()

    @property
    def seat(self) -> int | None:
        """The seat that is asked, or `None` once the deal is over."""
        return None if self._deal.question is None else self._deal.question.seat

    @property
    def payments(self) -> tuple[int, ...] | None:
        """What each seat has won, or `None` while the deal runs."""
        result = self._deal.result
        return None if result is None else tuple(result.payments.get(s, 0) for s in self._names)

    def observe(self, seat: int) -> Turn:
        """What the seat knows now. Unless it is asked, the turn has no question and no options."""
        if seat not in self.seats:
            raise BotError(f"the seats are 0 to {self.seats[-1]}, not {seat!r:.40}")
        seat, question = Seat(int(seat)), self._deal.question
        if question is None or question.seat != seat:
            question = Question(seat, "", ())
        # A view of its own keeps the turn as it is while the deal goes on.
        view = self._plugin.game.view(self._rules, seat)
        for _, event in self._heard[seat]:
            view.see(event)
        lines = tuple(line for line, _ in self._heard[seat])
        return Turn(self._plugin, self._names, view, question, lines, self._randoms[seat])

    def step(self, option: str) -> None:
        """Answer for the asked seat. Anything but one of its options changes nothing."""
        question = self._deal.question
        if question is None:
            raise BotError("the deal is over, and reset() begins the next")
        self._deal.apply(question.seat, chosen_answer(self._plugin.game, option, question.answers))
        self._go_on()

    def _go_on(self) -> None:
        if (question := self._deal.question) is not None and question.word == _CUT:
            self._deal.apply(question.seat, question.answers[0])
        for event, audience in self._deal.take_notices():
            told = render(event, self._names), event
            for seat in audience or self._names:
                self._heard[seat].append(told)
