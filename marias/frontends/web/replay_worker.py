"""A visitor's replay. A long deal takes long to retell, so its pictures are made in a thread."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger
from twisted.python.failure import Failure

from marias.frontends.web.picture import Picture, play, seating
from marias.games.game import AnyGame
from marias.hall.limits.shares import Shares
from marias.presenters.replay import Replay
from marias.presenters.review import review_display
from marias.protocol.replies import Reply
from marias.protocol.table import DealBegun
from marias.records.record import BadRecord, DealRecord
from marias.text.i18n import Locale, using_locale

RETRY_SECONDS = 1
"""For an address that has had its share."""


class StepRequest(NamedTuple):
    position: int
    language: str


class RecordedDeal:
    """The parts of a record, which are read when the first picture is wanted."""

    def __init__(self, games: Mapping[str, AnyGame], parts: Sequence[str]) -> None:
        self._games, self._parts = games, parts
        self._replay: Replay | None = None
        self._language = ""
        self.review: tuple[str, Sequence[Reply]] = "", ()
        """A deal's id, and the lines of the coach's review of it."""
        self._review_told: object = None

    def picture(self, request: StepRequest) -> Picture:
        with using_locale(Locale(request.language)):
            if self._replay is None:
                self._record = record = DealRecord.from_parts(self._parts[0], self._parts[1:])
                if record.game not in self._games:
                    raise BadRecord("its game is not installed")
                self._replay, self._parts = Replay(record, self._games[record.game]), ()
            elif request.language != self._language:
                self._replay.retell()
            self._language = request.language
            self._replay.go_to(request.position)
            return self._describe(self._replay) | self._review_if_new()

    def _review_if_new(self) -> Picture:
        record, (deal, replies) = self._record, self.review
        if deal != record.id or self._review_told == (replies, self._language):
            return {}
        self._review_told = replies, self._language
        return {"review": review_display(replies, record, self._games[record.game])}

    def _describe(self, replay: Replay) -> Picture:
        presentation, model = replay.presentation, replay.model
        begun = presentation.presenter.describe(DealBegun())
        ahead = (frame.step.seat for frame in replay.frames[replay.position :][:1])
        return {
            **play(presentation),
            **seating(model),
            "turn": next((model.last_names.get(s, "") for s in ahead if s is not None), ""),
            "log": [begun or "", *(entry.text for entry in presentation.entries)],
            "deal": self._record.id,
            "game": self._record.game,
            "dealt_in": list(self._record.players.values()),
            "position": replay.position,
            "steps": len(replay.frames),
        }


class ReplayWorker:
    """Makes one picture at a time. Of the requests that come meanwhile, the last one counts."""

    _log = Logger()

    def __init__(
        self, reactor: Any, shares: Shares, household: str | None, send: Callable[[object], None]
    ) -> None:
        self._reactor, self._shares, self._household, self._send = reactor, shares, household, send
        self.deal: RecordedDeal | None = None
        self._request: StepRequest | None = None
        self._is_busy = False

    def ask(self, request: StepRequest) -> None:
        self._request = request
        if not self._is_busy:
            self._go_on()

    def _go_on(self) -> None:
        reactor, deal, request = self._reactor, self.deal, self._request
        self._is_busy = deal is not None and request is not None
        if deal is None or request is None:
            return
        if self._household is not None and not self._shares.may_read(self._household):
            reactor.callLater(RETRY_SECONDS, self._go_on)
            return
        self._request = None
        made = deferToThreadPool(reactor, reactor.getThreadPool(), self._make, deal, request)
        made.addErrback(self._give_up).addCallback(self._send)
        made.addCallback(lambda _: self._go_on())

    def _make(self, deal: RecordedDeal, request: StepRequest) -> Picture:
        begun = time.thread_time()
        try:
            return deal.picture(request)
        finally:
            seconds = time.thread_time() - begun
            self._reactor.callFromThread(self._shares.charge_reading, self._household, seconds)

    def _give_up(self, failure: Failure) -> None:
        if not failure.check(BadRecord):
            self._log.failure("A fault in a replay", failure)
