"""Turns each entry at a table into what must be stored before it is told."""

from collections.abc import Callable
from dataclasses import dataclass, field

from marias.games import Seat
from marias.hall.services import Services
from marias.hall.storage import (
    Appended,
    Change,
    Checkpointed,
    DealFinished,
    DealsOpened,
    TableClosed,
)
from marias.hall.table import entries, match_requests
from marias.hall.table.applying import apply
from marias.hall.table.entries import TableEntry
from marias.hall.table.match_clock import MatchClock
from marias.hall.table.plan import DealSource
from marias.hall.table.recorder import DealRecorder
from marias.hall.table.snapshot import Snapshot
from marias.hall.table.state import TableState
from marias.hall.table.transcript import Line
from marias.protocol.codec import answer_text
from marias.protocol.table import MatchEnd
from marias.records.shared import shared_secret

LONGEST_IDLE_LOG = 100
"""Between deals, more entries than this are folded into a checkpoint."""


@dataclass(slots=True)
class Applied:
    """What an entry changed, with all that followed from it."""

    snapshot: Snapshot = field(init=False)
    changes: list[Change] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    finished: list[DealFinished] = field(default_factory=list)
    answered: Seat | None = None
    seats_changed: bool = False
    ends_match: bool = False
    closes: bool = False


class ChangeMaker:
    def __init__(
        self,
        table: str,
        state: TableState,
        services: Services,
        is_registered: Callable[[str], bool],
        may_deal: Callable[[], bool],
        match_clock: MatchClock | None,
    ) -> None:
        self._table, self._state, self._services = table, state, services
        self._is_registered, self._may_deal = is_registered, may_deal
        self._match_clock = match_clock
        prepared = services.config.prepared_deals.get(state.game.name, ())
        takes_prepared = state.plan.deals is DealSource.PREPARED and not state.plan.reserved
        self._prepared = prepared if takes_prepared else ()
        self._number = self._checkpointed = 0

    def count_on_from(self, checkpointed: int, entries_since: int) -> None:
        self._checkpointed, self._number = checkpointed, checkpointed + entries_since

    def enter(self, entry: TableEntry) -> Applied:
        """Apply the entry and all that follows from it, or raise `Refusal` and change nothing."""
        state = self._state
        applied = Applied(answered=entry.seat if isinstance(entry, entries.GiveAnswer) else None)
        for step in self._departure(entry) if isinstance(entry, entries.GetUp) else (entry,):
            due: TableEntry | None = step
            while due is not None:
                self._apply(due, applied)
                due = self.consequence()
        if state.is_over:
            if state.owes_result:
                self._apply(entries.FinishMatch(MatchEnd.UNFINISHED, self._now()), applied)
            applied.closes = True
            applied.changes.append(TableClosed(self._table))
        elif state.recorder is None and self._number - self._checkpointed > LONGEST_IDLE_LOG:
            applied.changes.append(self.checkpoint())
        applied.snapshot = state.snapshot()
        return applied

    def consequence(self) -> TableEntry | None:
        """The entry that is due without anyone's doing."""
        state = self._state
        if (recorder := state.recorder) is not None and recorder.rated is None:
            return entries.DecideRating(self._deserves_rating(recorder))
        if self._match_clock is not None and (
            due := match_requests.due(state, self._match_clock.seconds, self._now())
        ):
            return due
        if recorder is not None:
            return None if recorder.deal.result is None else entries.SettleDeal(self._now())
        if state.is_over or state.is_deserted or (state.kept.match and state.match.stands_still):
            return None
        if state.kept.secret is None and state.plan.retry is None:
            return entries.PromiseShuffle(self._next_secret())
        if not state.players_missing and not state.questions and self._may_deal():
            dealt = state.kept.deals
            return entries.StartDeal(self._prepared[dealt] if dealt < len(self._prepared) else None)
        return None

    def checkpoint(self) -> Checkpointed:
        self._checkpointed = self._number
        return Checkpointed(self._table, self._number, self._state.kept.to_json())

    def _apply(self, entry: TableEntry, applied: Applied) -> None:
        effect = apply(self._state, entry)
        self._number += 1
        applied.changes.append(Appended(self._table, self._number, entries.encode(entry)))
        applied.lines += effect.lines
        applied.seats_changed |= effect.seats_changed
        if effect.settlement is not None:
            record, people, sealed, rated = effect.settlement
            private, seal = self._state.terms.private, self._state.plan.seal
            deal = DealFinished(self._table, record, people, sealed, private, rated, seal=seal)
            applied.finished.append(deal)
            # The bill is stored with a checkpoint, so that no later replay can change it.
            applied.changes += (deal, self.checkpoint())
        if effect.result is not None:
            applied.changes += (effect.result, DealsOpened(self._table))
            applied.ends_match = True

    def _next_secret(self) -> str:
        if shared := self._state.plan.shared:
            return shared_secret(shared.seed, self._state.kept.deals + 1)
        return self._services.random.randbytes(32).hex()

    def _now(self) -> int:
        return int(self._services.wall_time())

    def _departure(self, leave: entries.GetUp) -> list[TableEntry]:
        """The entries by which a player leaves without being spared anything."""
        recorder, seat = self._state.recorder, leave.seat
        if recorder is None or seat not in recorder.playing or not self._state.game.drop_in:
            return [leave]
        if (owed := recorder.deal.before_leaving(seat)) is None:
            return [entries.AbandonSeat(seat)]
        return [*(entries.GiveAnswer(seat, answer_text(answer)) for answer in owed), leave]

    def _deserves_rating(self, recorder: DealRecorder) -> bool:
        players = [occupant for _, occupant in recorder.participants]
        return (
            len(players) > 1
            and not (recorder.is_prepared or self._state.terms.hints or self._state.kept.stood_in)
            # Whoever has played a shared deal could tell its cards to another table.
            and not self._state.plan.shared
            and all(one.is_person and self._is_registered(one.name) for one in players)
        )
