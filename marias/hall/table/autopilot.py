"""Answers for those who do not answer themselves: bots, leavers, the absent and the slow."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall

from marias.games import Answer, Question, Seat
from marias.hall.services import Services
from marias.hall.storage import Entry
from marias.hall.table.broadcaster import Broadcaster
from marias.hall.table.chooser import Chooser
from marias.hall.table.snapshot import Seating
from marias.hall.table.state import Kind
from marias.plugin import GamePlugin
from marias.protocol.codec import answer_text
from marias.protocol.table import Countdown

GRACE_SECONDS = 60
"""How long the others wait for someone whose connection is gone."""
DOZING_SECONDS = 10
"""The clock of a connected player whose last move a stand-in made."""
DEALS_IN_ABSENCE = 3
"""How many deals a stand-in starts on one player's account, before the seat is freed."""
LEAST_ABSENCE_SECONDS, LEAST_DROP_IN_ABSENCE_SECONDS = 60, 300
"""No seat is freed sooner, however fast the deals go. A drop-in game's can last a few seconds."""
MATCHED_SECONDS = 120
"""The longest clock while someone sits here who did not choose the table."""
STALL_SECONDS, CATCH_UP_SECONDS = 0.1, 2
"""A timer that fires late waits a little more, for answers that the server has yet to read."""


class AutopilotHooks(NamedTuple):
    """What an autopilot may do to its table."""

    submit: Callable[[Entry], object]
    unseat: Callable[[Seat], object]
    break_down: Callable[[], None]
    is_behind: Callable[[], bool]
    """Whether an entry is still unsaved, so that the question may be gone."""


class _Doze(NamedTuple):
    since: float
    deals: int
    """How many a stand-in has started."""


class _Timer(NamedTuple):
    question: Question
    started: float
    deadline: float
    call: IDelayedCall
    thought: Deferred[Answer] | None
    extended: bool = False


class Autopilot:
    def __init__(
        self,
        broadcaster: Broadcaster,
        plugin: GamePlugin,
        services: Services,
        move_seconds: int | None,
        controls: AutopilotHooks,
    ) -> None:
        self._broadcaster, self._services, self._clock = broadcaster, services, services.clock
        self._chooser = Chooser(broadcaster, plugin, services)
        self._tables_seconds = move_seconds or math.inf
        drop_in = plugin.game.drop_in
        self._least_absence = LEAST_DROP_IN_ABSENCE_SECONDS if drop_in else LEAST_ABSENCE_SECONDS
        self._controls = controls
        self._timers: dict[Seat, _Timer] = {}
        self._unhurried: Seating | None = None
        """A seating of people alone, without a clock. It needs no timer while all are present."""
        self.away_since: dict[str, float] = {}
        self.dozing: dict[str, _Doze] = {}
        """Those whose last move a stand-in made."""

    def review(self, answered: Seat | None = None) -> None:
        """Set, move or clear the timers, after any change of questions or of presence."""
        snapshot = self._broadcaster.snapshot
        if snapshot.seating is self._unhurried and not self._timers and not self.away_since:
            return
        if self._move_seconds == math.inf and all(o.is_person for o in snapshot.seating.values()):
            self._unhurried = snapshot.seating
        questions, now = snapshot.questions, self._clock.seconds()
        for seat, timer in list(self._timers.items()):
            if seat == answered or questions.get(seat) != timer.question:
                self._cancel(seat)
        for seat, question in questions.items():
            old = self._timers.get(seat)
            started = now if old is None else old.started
            deadline = self._deadline(seat, started)
            if deadline == (math.inf if old is None else old.deadline):
                continue
            self._cancel(seat)
            if deadline < math.inf:
                # A strong bot thinks during its pause, so that a hard move takes no longer.
                thought = self._chooser.start_thinking(question)
                call = self._clock.callLater(max(0, deadline - now), self._time_is_up, seat)
                self._timers[seat] = _Timer(question, started, deadline, call, thought)
            if self._broadcaster.snapshot.seating[seat].is_person:
                self._broadcaster.announce(self._countdown(seat))

    def stop(self) -> None:
        for seat in list(self._timers):
            self._cancel(seat)

    def retire(self) -> None:
        """Let go of the table, so that it is freed at once."""
        self.stop()
        del self._controls

    def countdowns(self) -> Iterator[Countdown]:
        seating = self._broadcaster.snapshot.seating
        return (self._countdown(seat) for seat in self._timers if seating[seat].is_person)

    @property
    def _move_seconds(self) -> float:
        if any(
            one.matched and one.is_person for one in self._broadcaster.snapshot.seating.values()
        ):
            return min(self._tables_seconds, MATCHED_SECONDS)
        return self._tables_seconds

    def _countdown(self, seat: Seat) -> Countdown:
        name, timer = self._broadcaster.snapshot.seating[seat].name, self._timers.get(seat)
        if timer is None:
            return Countdown(name)
        return Countdown(name, max(0, math.ceil(timer.deadline - self._clock.seconds())))

    def _deadline(self, seat: Seat, started: float) -> float:
        seating = self._broadcaster.snapshot.seating
        name = seating[seat].name
        if (
            seating[seat].is_person
            and self._move_seconds == math.inf
            and name not in self.away_since
        ):
            return math.inf
        people = {occupant.name for occupant in seating.values() if occupant.is_person}
        present = people - self.away_since.keys()
        if not seating[seat].is_person:
            return started + self._services.config.bot_delay if present or not people else math.inf
        # Someone who let a move time out may still be waiting for the rest of that deal.
        waiting = present if self._broadcaster.snapshot.in_deal else present - self.dozing.keys()
        if not waiting - {name}:
            # Nobody is kept waiting, so the table waits.
            return math.inf
        if name in present:
            limit = DOZING_SECONDS if name in self.dozing else math.inf
            return started + min(self._move_seconds, limit)
        if name in self.dozing:
            return started + self._services.config.bot_delay
        return min(
            started + self._move_seconds, max(started, self.away_since[name]) + GRACE_SECONDS
        )

    def _time_is_up(self, seat: Seat) -> None:
        timer = self._timers[seat]
        is_late = self._clock.seconds() - timer.call.getTime() > STALL_SECONDS
        if is_late and not timer.extended and self._broadcaster.snapshot.seating[seat].is_person:
            call = self._clock.callLater(CATCH_UP_SECONDS, self._time_is_up, seat)
            self._timers[seat] = timer._replace(call=call, extended=True)
        elif timer.thought is None:
            self._answer(None, timer)
        else:
            timer.thought.addCallback(self._answer, timer)

    def _answer(self, thought: Answer | None, timer: _Timer) -> None:
        question = timer.question
        if self._timers.get(question.seat) is timer:
            del self._timers[question.seat]
            try:
                self._say(
                    question.seat, self._chooser.choose(question) if thought is None else thought
                )
            except Exception:
                self._controls.break_down()

    def _say(self, seat: Seat, answer: Answer) -> None:
        if self._controls.is_behind():
            # If the question is still open once that entry is told, its timer is set again.
            return
        snapshot, now = self._broadcaster.snapshot, self._clock.seconds()
        occupant = snapshot.seating[seat]
        if occupant.is_person:
            name = occupant.name
            since, deals = self.dozing.get(name) or (self.away_since.get(name, now), 0)
            is_long_gone = deals >= DEALS_IN_ABSENCE and now - since >= self._least_absence
            if is_long_gone and not snapshot.in_deal:
                self._controls.unseat(seat)
                return
            self.dozing[name] = _Doze(since, deals + (not snapshot.in_deal))
        kind = Kind.STAND_IN if occupant.is_person else Kind.SAY
        self._controls.submit(Entry(kind, seat, answer_text(answer)))

    def _cancel(self, seat: Seat) -> None:
        timer = self._timers.pop(seat, None)
        if timer is not None and timer.call.active():
            timer.call.cancel()
