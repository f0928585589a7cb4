"""Turns each entry at a table into what must be stored before it is told."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from marias.games.state import Hands
from marias.hall.config import Terms
from marias.hall.match import Kind, Match
from marias.hall.scene import Scene
from marias.hall.storage import (
    Appended,
    Change,
    Checkpointed,
    DealFinished,
    Entry,
    TableClosed,
)
from marias.hall.story import Line

# Between deals, a longer journal is folded into a checkpoint.
LONGEST_IDLE_JOURNAL = 100


class Surroundings(NamedTuple):
    """What a match cannot know by itself."""

    now: Callable[[], float]
    new_secret: Callable[[], str]
    is_registered: Callable[[str], bool]
    prepared_deals: Sequence[Hands]


@dataclass(slots=True)
class Outcome:
    changes: list[Change]
    lines: list[Line]
    scene: Scene
    closes: bool


class Journal:
    def __init__(
        self, table: str, match: Match, terms: Terms, around: Surroundings, number: int = 0
    ) -> None:
        self._table, self._match, self._terms, self._around = table, match, terms, around
        self._number = self._checkpointed = number

    def replay(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            self._match.apply(entry)
        self._match.take_lines()
        self._number += len(entries)

    def enter(self, entry: Entry) -> Outcome:
        """Apply the entry and all that follows from it, or raise `Refusal` and change nothing."""
        match = self._match
        is_new = self._number == 0
        changes: list[Change] = []
        following: Entry | None = entry
        while following is not None:
            match.apply(following)
            self._number += 1
            changes.append(Appended(self._table, self._number, following))
            if following.kind == Kind.SETTLE:
                # The bill is stored with the standing, so that no later replay can change it.
                changes += (self._finished_deal(), self._checkpoint())
            following = self._consequence()
        if closes := match.is_over:
            changes.append(TableClosed(self._table))
        elif match.ledger is None and (is_new or self._has_grown_long):
            changes.append(self._checkpoint())
        return Outcome(changes, match.take_lines(), match.scene(), closes)

    @property
    def _has_grown_long(self) -> bool:
        return self._number - self._checkpointed > LONGEST_IDLE_JOURNAL

    def _consequence(self) -> Entry | None:
        match, around = self._match, self._around
        if match.ledger is not None:
            finished = match.ledger.deal.result is not None
            return Entry(Kind.SETTLE, text=str(int(around.now()))) if finished else None
        if match.is_over:
            return None
        if match.standing.secret is None:
            return Entry(Kind.PROMISE, text=around.new_secret())
        if match.has_enough_players and not match.questions:
            upcoming = around.prepared_deals[match.standing.deals : match.standing.deals + 1]
            hands = (" ".join(map(str, hand)) for deal in upcoming for hand in deal)
            return Entry(Kind.DEAL, text=",".join(hands))
        return None

    def _checkpoint(self) -> Checkpointed:
        self._checkpointed = self._number
        return Checkpointed(self._table, self._number, self._match.standing.to_json())

    def _finished_deal(self) -> DealFinished:
        settlement, self._match.settlement = self._match.settlement, None
        assert settlement is not None
        record, people, sealed, voluntary = settlement
        rated = (
            voluntary
            and len(people) > 1
            and not (record.prepared or self._terms.hints)
            and people >= record.payments.keys()
            and all(map(self._around.is_registered, people))
        )
        # Other tables may still have to play a prepared deal.
        private = self._terms.private or record.prepared
        return DealFinished(self._table, record, people, sealed, private, rated)
