"""A deal in progress, with the notes from which its record is made."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from marias.games import Answer, Result, Rules, Seat, Setup
from marias.games.game import AnyGame
from marias.hall.table.snapshot import Occupant, Seating
from marias.hall.table.transcript import Line, Transcript
from marias.protocol.codec import answer_text
from marias.protocol.content import name_key
from marias.protocol.grammar import render
from marias.protocol.table import WaitReason
from marias.records.fairness import deal_id
from marias.records.record import Action, DealRecord, Step


class _NotedStep(Struct, frozen=True, gc=False):
    action: Action
    seat: Seat | None
    text: str
    stand_in: bool
    start: int
    end: int
    """Where its lines are in the transcript."""


class DealRecorder:
    """Each step of the deal adds the lines that it told to the transcript, and returns them."""

    def __init__(
        self, game: AnyGame, rules: Rules, setup: Setup, seating: Seating, transcript: Transcript
    ) -> None:
        self._game, self._rules, self._setup = game, rules, setup
        # The record keeps this order, which in a shared deal decides who gets which cards.
        self._names = {seat: seating[seat].name for seat in setup.players}
        self._first_names = dict(self._names)
        self._transcript = transcript
        self._steps: list[_NotedStep] = []
        self.joins = 0
        self.playing = set(seating)
        self.participants = list(seating.items())
        """Everyone who has held cards in this deal, leavers too."""
        self.rated: bool | None = None
        """Decided once, as the deal starts."""
        self._settled: Counter[str] = Counter()
        self.deal = game.deal(rules, setup)

    def open(self) -> list[Line]:
        return self._note(Action.DEAL, None)

    @property
    def has_leavers(self) -> bool:
        return bool(self._settled)

    @property
    def is_prepared(self) -> bool:
        return self._setup.prepared is not None

    @property
    def people(self) -> dict[str, str]:
        """The player id of each person among the participants, by name."""
        return {one.name: one.player for _, one in self.participants if one.player}

    def why_wait(self, name: str, is_bot: bool) -> WaitReason | None:
        """Why a newcomer is not offered to this deal: a fresh hand or rival would tilt it."""
        if any(name_key(one.name) == name_key(name) for _, one in self.participants):
            return WaitReason.RETURNED
        if is_bot:
            return WaitReason.NEXT_DEAL
        return WaitReason.RATED if self.rated else None

    def was_anothers(self, seat: Seat, player: str) -> bool:
        return any(held == seat and one.player != player for held, one in self.participants)

    def say(self, seat: Seat, answer: Answer, stand_in: bool = False) -> list[Line]:
        self.deal.apply(seat, answer)
        return self._note(Action.SAY, seat, answer_text(answer), stand_in)

    def join(self, seat: Seat, occupant: Occupant) -> list[Line]:
        self._names[seat] = occupant.name
        if self.deal.join(seat):
            self.playing.add(seat)
            self.participants.append((seat, occupant))
        return self._note(Action.JOIN, seat, occupant.name)

    def leave(self, seat: Seat) -> tuple[int, list[Line]]:
        """Also returns what leaving adds to the score."""
        amount = self.deal.leave(seat)
        self.playing.remove(seat)
        self._settled[self._names[seat]] += amount
        return amount, self._note(Action.LEAVE, seat)

    def forfeit(self, seat: Seat) -> list[Line]:
        self.deal.forfeit(seat)
        return self._note(Action.FORFEIT, seat)

    def give_up(self, seat: Seat, news: Line) -> list[Line]:
        """`news` is told before the bill, unless the game refuses."""
        assert self._game.early_end is not None
        self._game.early_end.give_up(self.deal, seat)
        self._transcript.extend([news])
        return [news, *self._note(Action.GIVE_UP, seat)]

    def replace(self, seat: Seat, name: str) -> None:
        self._names[seat] = name
        self._note(Action.REPLACE, seat, name)

    def respell(self, seat: Seat, name: str) -> None:
        """The same player goes on under this spelling of their name."""
        self.participants = [
            (at, one._replace(name=name) if at == seat else one) for at, one in self.participants
        ]
        self.replace(seat, name)

    def payments(self, result: Result) -> dict[str, int]:
        """By name, with those of the leavers."""
        payments = self._settled.copy()
        payments.update({self._names[seat]: paid for seat, paid in result.payments.items()})
        return dict(payments)

    def record(
        self, result: Result, secret: str, entropy: Sequence[str], now: int, play: str = ""
    ) -> DealRecord:
        return DealRecord(
            id=deal_id(secret, play),
            game=self._game.name,
            rules=self._rules.settings(),
            ended=now,
            players=self._first_names,
            newcomers=self._setup.newcomers,
            carried=self._setup.carried,
            prepared=self.is_prepared,
            hands=result.hands,
            secret=secret,
            entropy=tuple(entropy),
            contract=result.contract,
            declarers=tuple(self._names[seat] for seat in result.declarers),
            payments=self.payments(result),
            steps=self._recorded_steps(),
        )

    def _recorded_steps(self) -> tuple[Step, ...]:
        told = self._transcript.told()
        return tuple(
            Step(step.action, step.seat, step.text, told[step.start : step.end], step.stand_in)
            for step in self._steps
        )

    def _note(
        self, action: Action, seat: Seat | None, text: str = "", stand_in: bool = False
    ) -> list[Line]:
        lines = [
            Line(render(event, self._names), audience, event.classic, event)
            for event, audience in self.deal.take_notices()
        ]
        start = len(self._transcript.events)
        self._transcript.extend(lines)
        self._steps.append(_NotedStep(action, seat, text, stand_in, start, start + len(lines)))
        return lines
