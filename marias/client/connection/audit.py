"""Taking part in each shuffle, and checking it afterwards.

docs/operators/fairness.md has the reasons.
"""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from marias.client.connection.records import fetch_record
from marias.client.connection.session import ClientSession
from marias.games import Seat
from marias.games.game import AnyGame
from marias.games.message import Message
from marias.protocol import commands, replies
from marias.protocol import table as lines
from marias.protocol.client import Entered, TableLine
from marias.protocol.table_model import Fairness, TableModel
from marias.protocol.tournament import Stage, TournamentIs
from marias.protocol.tournament_model import TournamentModel
from marias.records import fairness
from marias.records.record import Action, DealRecord

_ENTROPY_BYTES = 16
_MAX_UNREVEALED = 100
"""A table that shuffles only once reveals its deals together, later."""


@dataclass
class Commitment:
    """The server's commitment for one deal, and what we added to it."""

    digest: str
    entropy: str = ""
    late: bool = False
    shared: bool = False
    """Other tables have the same deal, so nobody adds to it."""


class Witness(NamedTuple):
    """A deal as we lived it. A spectator's `seat` is `None`."""

    game: AnyGame
    promise: Commitment
    seat: Seat | None
    heard: list[str]
    tournament: str = ""

    def judge(self, record: DealRecord) -> Fairness:
        promise = self.promise
        try:
            fairness.verify(record, self.game)
        except fairness.Unfair:
            return Fairness.UNFAIR
        if fairness.commitment(record.secret) != promise.digest or not self._has_heard(record):
            return Fairness.UNFAIR
        if self.seat is None or promise.shared or promise.entropy in record.entropy:
            return Fairness.FAIR
        return Fairness.UNFAIR if promise.entropy and not promise.late else Fairness.UNCHECKED

    def _has_heard(self, record: DealRecord) -> bool:
        told = record.lines_for(self.seat)
        if not any(step.seat == self.seat and step.action is Action.JOIN for step in record.steps):
            return told == self.heard
        # Whoever came in mid-deal has not heard all that their seat has.
        rest = iter(told)
        return all(line in rest for line in self.heard)


class Auditor:
    def __init__(self, session: ClientSession, report: Callable[[str, Fairness], None]) -> None:
        self._session = session
        self._report = report
        self._latest: Commitment | None = None
        self._in_play: Commitment | None = None
        self._unrevealed: dict[str, Witness] = {}
        self._checked: deque[str] = deque(maxlen=_MAX_UNREVEALED)
        self.checking = 0
        """The deals whose verdicts are still to come."""
        session.listeners.append(self._hear)

    def _hear(self, message: Message) -> None:
        match message:
            case Entered():
                self._add_entropy()
            case replies.Why("entropyLate") if self._latest:
                self._latest.late = True
            case TableLine(_, event) if model := self._session.table:
                self._follow(event, model)
            case TournamentIs(key) if _has_ended_a_round(self._session.tournaments.known[key]):
                # The secrets of a duplicate round come when we may be gone from its table.
                for deal in [d for d, it in self._unrevealed.items() if it.tournament == key]:
                    self._check(deal)

    def _follow(self, event: Message | None, model: TableModel) -> None:
        match event:
            case lines.Committed(digest):
                if not self._latest or self._latest.digest != digest:
                    self._latest = Commitment(digest, shared=model.match.shares_deals)
                self._add_entropy()
            case lines.DealBegun():
                self._in_play = self._latest
            case lines.Paid(deal) if self._in_play and model.game and model.rules:
                self._unrevealed[deal] = Witness(
                    model.game, self._in_play, model.seat, model.heard, model.match.tournament
                )
                if len(self._unrevealed) > _MAX_UNREVEALED:
                    del self._unrevealed[next(iter(self._unrevealed))]
            case lines.Revealed(deal) if deal not in self._checked:
                self._check(deal)

    def _add_entropy(self) -> None:
        session, promise = self._session, self._latest
        is_open = promise is not self._in_play and session.online and session.seated
        if promise and is_open and not promise.shared:
            promise.entropy = promise.entropy or secrets.token_hex(_ENTROPY_BYTES)
            session.send_aside(commands.AddEntropy(promise.entropy))

    def _check(self, deal: str) -> None:
        def report(verdict: Fairness) -> None:
            self.checking -= 1
            self._report(deal, verdict)

        def put_off(witness: Witness) -> None:
            """The record may still be sealed, and then its secret is yet to come."""
            if witness.tournament and deal in self._checked:
                self._checked.remove(deal)
                self._unrevealed[deal] = witness._replace(tournament="")
            report(Fairness.UNCHECKED)

        self.checking += 1
        if witness := self._unrevealed.pop(deal, None):
            self._checked.append(deal)
            fetch_record(
                self._session,
                deal,
                lambda record: report(witness.judge(record)),
                lambda _why: put_off(witness),
            )
        else:
            report(Fairness.UNCHECKED)


def _has_ended_a_round(model: TournamentModel) -> bool:
    summary, before = model.summary, model.before
    return summary.stage is not Stage.PLAYING or bool(before and before.round < summary.round)
