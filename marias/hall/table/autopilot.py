"""Answers for those who do not answer themselves: bots, leavers, the absent and the slow."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from twisted.internet.defer import Deferred

from marias.clock import Timer
from marias.games import Answer, Question, Seat
from marias.hall.services import Services
from marias.hall.table.broadcaster import Broadcaster
from marias.hall.table.chooser import Chooser
from marias.hall.table.committer import Committer
from marias.hall.table.entries import GiveAnswer
from marias.hall.table.presence import Presence
from marias.hall.table.snapshot import Seating
from marias.hall.table.state import TableState
from marias.protocol.codec import answer_text
from marias.protocol.table import Countdown
from marias.protocol.terms import Pace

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
UNATTENDED_SECONDS = 60
"""The break between the deals that nobody attends, or they would be countless by the bell."""
BRISK_SECONDS = 0.15
"""A bot's pause at the brisk pace. A deal of Mariáš has up to some forty moves of bots."""
STALL_SECONDS, CATCH_UP_SECONDS = 0.1, 2
"""A timer that fires late waits a little more, for answers that the server has yet to read."""


class _Wait(NamedTuple):
    question: Question
    started: float
    deadline: float
    timer: Timer
    thought: Deferred[Answer] | None


class Autopilot:
    def __init__(
        self,
        broadcaster: Broadcaster,
        committer: Committer,
        presence: Presence,
        state: TableState,
        services: Services,
        unseat: Callable[[Seat], None],
    ) -> None:
        self._broadcaster, self._services, self._clock = broadcaster, services, services.clock
        self._chooser = Chooser(broadcaster, state.plan, services)
        self._plan, self._has_deal_count = state.plan, bool(state.match_terms.deals)
        longest = MATCHED_SECONDS if state.plan.is_hurried else math.inf
        self._tables_seconds = state.terms.clock or longest
        brisk = state.match_terms.pace is Pace.BRISK
        self._longest_delay = BRISK_SECONDS if brisk else math.inf
        drop_in = state.game.drop_in
        self._least_absence = LEAST_DROP_IN_ABSENCE_SECONDS if drop_in else LEAST_ABSENCE_SECONDS
        self._committer, self._presence, self._unseat = committer, presence, unseat
        self._waits: dict[Seat, _Wait] = {}
        self._unhurried: Seating | None = None
        """A seating of people alone, without a clock. It needs no timer while all are present."""

    def review(self, answered: Seat | None = None) -> None:
        """Set, move or clear the timers, after any change of questions or of presence."""
        seating = self._broadcaster.snapshot.seating
        if seating == self._unhurried and not self._waits and not self._presence.away_since:
            return
        if self._move_seconds == math.inf and all(one.is_person for one in seating.values()):
            self._unhurried = seating
        questions, now = self._broadcaster.snapshot.questions, self._clock.seconds()
        for seat, wait in list(self._waits.items()):
            if seat == answered or questions.get(seat) != wait.question:
                self._cancel(seat)
        for seat, question in questions.items():
            old = self._waits.get(seat)
            started = now if old is None else old.started
            deadline = self._deadline(seat, started)
            if deadline == (math.inf if old is None else old.deadline):
                continue
            self._cancel(seat)
            if deadline < math.inf:
                # A strong bot thinks during its pause, so that a hard move takes no longer.
                thought = self._chooser.start_thinking(question)
                timer = Timer(self._clock, partial(self._time_is_up, seat, max(now, deadline)))
                timer.start(max(0, deadline - now))
                self._waits[seat] = _Wait(question, started, deadline, timer, thought)
            if seating[seat].is_person:
                self._broadcaster.announce(self._countdown(seat))

    def stop(self) -> None:
        for seat in list(self._waits):
            self._cancel(seat)

    def countdowns(self) -> Iterator[Countdown]:
        seating = self._broadcaster.snapshot.seating
        return (self._countdown(seat) for seat in self._waits if seating[seat].is_person)

    @property
    def _move_seconds(self) -> float:
        for occupant in self._broadcaster.snapshot.seating.values():
            if occupant.matched and occupant.is_person:
                return min(self._tables_seconds, MATCHED_SECONDS)
        return self._tables_seconds

    @property
    def _bot_delay(self) -> float:
        return min(self._services.config.bot_delay, self._longest_delay)

    def _countdown(self, seat: Seat) -> Countdown:
        name, wait = self._broadcaster.snapshot.seating[seat].name, self._waits.get(seat)
        if wait is None:
            return Countdown(name)
        return Countdown(name, math.ceil(max(0, wait.deadline - self._clock.seconds())))

    def _deadline(self, seat: Seat, started: float) -> float:
        seating = self._broadcaster.snapshot.seating
        name, away_since, dozing = (
            seating[seat].name,
            self._presence.away_since,
            self._presence.dozing,
        )
        if seating[seat].is_person and self._move_seconds == math.inf and name not in away_since:
            return math.inf
        people = {occupant.name for occupant in seating.values() if occupant.is_person}
        present = people - away_since.keys()
        hurried = self._plan.is_hurried
        # Someone who let a move time out may still be waiting for the rest of that deal.
        in_deal = self._broadcaster.snapshot.in_deal
        waiting = present if in_deal else present - dozing.keys()
        if hurried and not (in_deal or waiting or self._has_deal_count):
            return started + UNATTENDED_SECONDS
        if not seating[seat].is_person:
            return started + self._bot_delay if present or hurried or not people else math.inf
        if self._plan.own_pace or not (hurried or waiting - {name}):
            # Nobody is kept waiting, so the table waits.
            return math.inf
        if name in present:
            limit = DOZING_SECONDS if name in dozing else math.inf
            return started + min(self._move_seconds, limit)
        if name in dozing:
            return started + self._bot_delay
        return min(started + self._move_seconds, max(started, away_since[name]) + GRACE_SECONDS)

    def _time_is_up(self, seat: Seat, due: float) -> None:
        wait = self._waits[seat]
        is_late = self._clock.seconds() - due > STALL_SECONDS
        if is_late and self._broadcaster.snapshot.seating[seat].is_person:
            timer = Timer(self._clock, partial(self._time_is_up, seat, math.inf))
            timer.start(CATCH_UP_SECONDS)
            self._waits[seat] = wait._replace(timer=timer)
        elif wait.thought is None:
            self._answer_within_share(wait)
        else:
            wait.thought.addCallback(self._answer, wait)

    def _answer_within_share(self, wait: _Wait) -> None:
        shares, household = self._services.shares, self._broadcaster.household
        if not shares.must_wait(household, partial(self._answer_within_share, wait)):
            shares.run(household, self._answer, None, wait)

    def _answer(self, thought: Answer | None, wait: _Wait) -> None:
        question = wait.question
        if self._waits.get(question.seat) is not wait:
            return
        if self._committer.is_behind:
            # If the question is still open once that entry is told, it is answered then.
            self._waits[question.seat] = wait._replace(deadline=-math.inf)
            return
        del self._waits[question.seat]
        try:
            answer = self._chooser.choose(question) if thought is None else thought
            self._say(question.seat, answer)
        except Exception:
            self._committer.break_down()

    def _say(self, seat: Seat, answer: Answer) -> None:
        snapshot = self._broadcaster.snapshot
        occupant = snapshot.seating[seat]
        if occupant.is_person:
            is_long_gone = self._presence.has_missed(
                occupant.name, DEALS_IN_ABSENCE, self._least_absence
            )
            if is_long_gone and not (snapshot.in_deal or self._plan.reserved):
                self._unseat(seat)
                return
            self._presence.stood_in_for(occupant.name, starts_deal=not snapshot.in_deal)
        self._committer.submit(GiveAnswer(seat, answer_text(answer), occupant.is_person))

    def _cancel(self, seat: Seat) -> None:
        if wait := self._waits.pop(seat, None):
            wait.timer.stop()
