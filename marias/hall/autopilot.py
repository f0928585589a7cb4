"""Answers for those who do not answer themselves: bots, leavers, the absent and the slow."""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

from marias.games import Answer, Question, Seat
from marias.hall.match import Kind
from marias.hall.stage import Stage
from marias.hall.storage import Entry
from marias.plugin import GamePlugin
from marias.wire.codec import answer_text
from marias.wire.commands import Level
from marias.wire.table import Countdown

GRACE_SECONDS = 60
"""How long the others wait for someone whose connection is gone."""
DOZING_SECONDS = 10
"""The clock of a connected player whose last move a stand-in made."""


class _Timer(NamedTuple):
    question: Question
    started: float
    deadline: float
    call: IDelayedCall


class Autopilot:
    _log = Logger()

    def __init__(
        self,
        stage: Stage,
        plugin: GamePlugin,
        clock: IReactorTime,
        random: Random,
        move_seconds: int | None,
        bot_delay: float,
        submit: Callable[[Entry], object],
    ) -> None:
        self._stage, self._plugin, self._clock, self._random = stage, plugin, clock, random
        self._move_seconds = move_seconds or math.inf
        self._bot_delay = bot_delay
        self._submit = submit
        self._timers: dict[Seat, _Timer] = {}
        self.away_since: dict[str, float] = {}
        self.dozing: set[str] = set()

    def review(self, answered: Seat | None = None) -> None:
        """Set, move or clear the timers, after any change of questions or of presence."""
        questions, now = self._stage.scene.questions, self._clock.seconds()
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
                call = self._clock.callLater(max(0, deadline - now), self._answer, question)
                self._timers[seat] = _Timer(question, started, deadline, call)
            if self._stage.scene.seating[seat].is_person:
                self._stage.announce(self._countdown(seat))

    def stop(self) -> None:
        for seat in list(self._timers):
            self._cancel(seat)

    def countdowns(self) -> Iterator[Countdown]:
        seating = self._stage.scene.seating
        return (self._countdown(seat) for seat in self._timers if seating[seat].is_person)

    def _countdown(self, seat: Seat) -> Countdown:
        name, timer = self._stage.scene.seating[seat].name, self._timers.get(seat)
        if timer is None:
            return Countdown(name)
        return Countdown(name, max(0, math.ceil(timer.deadline - self._clock.seconds())))

    def _deadline(self, seat: Seat, started: float) -> float:
        seating = self._stage.scene.seating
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
            return started + self._bot_delay if present or not people else math.inf
        if not present - self.dozing - {name}:
            # Nobody is kept waiting, so the table waits.
            return math.inf
        if name in present:
            limit = DOZING_SECONDS if name in self.dozing else math.inf
            return started + min(self._move_seconds, limit)
        if name in self.dozing:
            return started + self._bot_delay
        return min(
            started + self._move_seconds, max(started, self.away_since[name]) + GRACE_SECONDS
        )

    def _answer(self, question: Question) -> None:
        seat = question.seat
        occupant = self._stage.scene.seating[seat]
        del self._timers[seat]
        if occupant.level is None:
            meek = tuple(answer for answer in question.answers if not answer.bold)
            question = question._replace(answers=meek or question.answers)
        if occupant.is_person:
            self.dozing.add(occupant.name)
        answer = self._choose(question, occupant.level or Level.NORMAL)
        kind = Kind.STAND_IN if occupant.is_person else Kind.SAY
        self._submit(Entry(kind, seat, answer_text(answer)))

    def _choose(self, question: Question, level: Level) -> Answer:
        if len(question.answers) > 1:
            with self._log.failuresHandled("A bot failed, and plays its first legal answer"):
                strategy = self._plugin.bots[self._plugin.nearest_level(level)]
                answer = strategy(self._stage.view(question.seat), question, self._random)
                return question.answers[question.answers.index(answer)]
        return question.answers[0]

    def _cancel(self, seat: Seat) -> None:
        if timer := self._timers.pop(seat, None):
            timer.call.cancel()
