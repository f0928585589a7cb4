"""Turns each entry at a table into what must be stored before it is told."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from marias.games.state import Hands
from marias.hall.config import Terms
from marias.hall.storage import (
    Appended,
    Change,
    Checkpointed,
    DealFinished,
    Entry,
    TableClosed,
)
from marias.hall.table.recorder import DealRecorder
from marias.hall.table.snapshot import Snapshot
from marias.hall.table.state import NO, YES, Kind, TableState
from marias.hall.table.transcript import Line

# Between deals, a longer journal is folded into a checkpoint.
LONGEST_IDLE_JOURNAL = 100


class Surroundings(NamedTuple):
    """What a match cannot know by itself."""

    now: Callable[[], float]
    new_secret: Callable[[], str]
    is_registered: Callable[[str], bool]
    may_deal: Callable[[], bool]
    prepared_deals: Sequence[Hands]


@dataclass(slots=True)
class Applied:
    changes: list[Change]
    lines: list[Line]
    snapshot: Snapshot
    closes: bool


class ChangeMaker:
    def __init__(
        self, table: str, match: TableState, terms: Terms, around: Surroundings, number: int = 0
    ) -> None:
        self._table, self._match, self._terms, self._around = table, match, terms, around
        self._number = self._checkpointed = number

    def replay(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            self._match.apply(entry)
        self._match.take_lines()
        self._number += len(entries)

    def enter(self, entry: Entry) -> Applied:
        """Apply the entry and all that follows from it, or raise `Refusal` and change nothing."""
        match = self._match
        is_new = self._number == 0
        changes: list[Change] = []
        for step in match.departure(entry.seat) if entry.kind == Kind.LEAVE else (entry,):
            self._apply_with_consequences(step, changes)
        if closes := match.is_over:
            changes.append(TableClosed(self._table))
        elif match.recorder is None and (is_new or self._has_grown_long):
            changes.append(self._checkpoint())
        return Applied(changes, match.take_lines(), match.snapshot(), closes)

    def _apply_with_consequences(self, entry: Entry | None, changes: list[Change]) -> None:
        while entry is not None:
            self._match.apply(entry)
            self._number += 1
            changes.append(Appended(self._table, self._number, entry))
            if entry.kind == Kind.SETTLE:
                # The bill is stored with the standing, so that no later replay can change it.
                changes += (self._finished_deal(), self._checkpoint())
            entry = self.consequence()

    @property
    def _has_grown_long(self) -> bool:
        return self._number - self._checkpointed > LONGEST_IDLE_JOURNAL

    def consequence(self) -> Entry | None:
        """The entry that is due without anyone's doing."""
        match, around = self._match, self._around
        if match.recorder is not None:
            if match.recorder.rated is None:
                return Entry(Kind.RATE, text=YES if self._deserves_rating(match.recorder) else NO)
            finished = match.recorder.deal.result is not None
            return Entry(Kind.SETTLE, text=str(int(around.now()))) if finished else None
        if match.is_over:
            return None
        if match.standing.secret is None:
            return Entry(Kind.PROMISE, text=around.new_secret())
        if match.has_enough_players and not match.questions and around.may_deal():
            upcoming = around.prepared_deals[match.standing.deals : match.standing.deals + 1]
            hands = (" ".join(map(str, hand)) for deal in upcoming for hand in deal)
            return Entry(Kind.DEAL, text=",".join(hands))
        return None

    def _deserves_rating(self, recorder: DealRecorder) -> bool:
        players = [occupant for _, occupant in recorder.participants]
        return (
            len(players) > 1
            and not (recorder.is_prepared or self._terms.hints or self._match.standing.stood_in)
            and all(one.player and self._around.is_registered(one.name) for one in players)
        )

    def _checkpoint(self) -> Checkpointed:
        self._checkpointed = self._number
        return Checkpointed(self._table, self._number, self._match.standing.to_json())

    def _finished_deal(self) -> DealFinished:
        settlement, self._match.settlement = self._match.settlement, None
        assert settlement is not None
        record, people, sealed, rated = settlement
        return DealFinished(self._table, record, people, sealed, self._terms.private, rated)
