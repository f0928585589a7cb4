"""What the client knows of the match at its table, and of laying down."""

import contextlib
from collections import deque

from marias.games import Event, Refusal
from marias.protocol import table as lines
from marias.protocol.daily import day_of
from marias.protocol.stake import Money
from marias.protocol.terms import MatchTerms

MAX_SHEET_ROWS = 1_000
_MAX_PAYMENTS = 100


class MatchModel:
    def __init__(self) -> None:
        self.terms = MatchTerms()
        self.progress: lines.MatchIs | None = None
        self.rows: deque[lines.SheetRow] = deque(maxlen=MAX_SHEET_ROWS)
        self.is_adjourning = False
        self.awaited: tuple[str, ...] = ()
        self.over: lines.MatchOver | None = None
        self.pays: deque[lines.Pays] = deque(maxlen=_MAX_PAYMENTS)
        self.result: lines.MatchResult | None = None
        self.retrying: lines.Retrying | None = None
        self.shortcut: lines.Claimed | lines.GaveUp | None = None
        """What has cut the current or just finished deal short."""
        self.may_claim = self.may_give_up = False
        """Instead of answering the last question that was asked."""
        self.counts_wins = False
        """Whether the scores do not sum to zero, as in Mau-Mau, and so are not money."""
        self.reserved_for = ""
        """Such as `tournament:7`. Only its owner can end, adjourn or repeat such a match."""
        self.shares_deals = False
        """Whether other tables get the same deals, so that no player adds to the shuffle."""
        self._coming: set[type[Event]] = set()

    @property
    def stage(self) -> lines.MatchStage | None:
        """`None` at a table that has no match."""
        if self.over is not None:
            return lines.MatchStage.OVER
        return self.progress.stage if self.progress and self.terms.is_match else None

    @property
    def tournament(self) -> str:
        """The id of the tournament that the table is part of, if any."""
        kind, _, key = self.reserved_for.partition(":")
        return key.partition(":")[0] if kind == "tournament" else ""

    @property
    def daily(self) -> str:
        """The day whose daily deals are played at the table, if any."""
        return day_of(self.reserved_for)

    @property
    def stake(self) -> Money | None:
        """What one point of the scores is worth."""
        return None if self.counts_wins else self.terms.stake

    def hear(self, event: Event) -> None:
        match event:
            case lines.Paid(_, amounts) | lines.MatchOver(amounts):
                self.counts_wins = sum(units for _, units in amounts) != 0
            case lines.SheetRow():
                self.counts_wins = sum(paid for _, (paid, _) in event.amounts) != 0
        self._hear_course(event)
        self._hear_purpose(event)
        self._hear_end(event)
        self._hear_shortcuts(event)

    def _hear_course(self, event: Event) -> None:
        match event:
            case lines.TermsAre(settings):
                with contextlib.suppress(Refusal):
                    self.terms = MatchTerms.parse(settings)
            case lines.MatchIs(stage):
                self.progress = event
                if stage is lines.MatchStage.ADJOURNED:
                    self.is_adjourning = False
                else:
                    self.awaited = ()
            case lines.SheetRow(number):
                while self.rows and self.rows[-1].number >= number:
                    self.rows.pop()
                self.rows.append(event)
            case lines.AdjournmentCalled():
                self.is_adjourning = True
            case lines.Awaited(names):
                self.awaited = names

    def _hear_purpose(self, event: Event) -> None:
        match event:
            case lines.Reserved(owner):
                self.reserved_for = owner
            case lines.DealsShared():
                self.shares_deals = True
            case lines.Retrying():
                self.retrying = event

    def _hear_end(self, event: Event) -> None:
        match event:
            case lines.MatchOver():
                self.over, self.awaited, self.is_adjourning = event, (), False
                self.pays.clear()
            case lines.Pays():
                self.pays.append(event)
            case lines.MatchResult():
                self.result = event
            case lines.RematchBegun():
                self.over = self.result = self.progress = self.shortcut = None
                self.rows.clear()

    def _hear_shortcuts(self, event: Event) -> None:
        match event:
            case lines.CanClaim() | lines.CanGiveUp():
                self._coming.add(type(event))
            case lines.Asked():
                self.may_claim = lines.CanClaim in self._coming
                self.may_give_up = lines.CanGiveUp in self._coming
                self._coming.clear()
            case lines.Claimed() | lines.GaveUp():
                self.shortcut = event
            case lines.DealBegun():
                self.shortcut = None
