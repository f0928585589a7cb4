"""A table as one viewer follows it: its history in sentences, and its display."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from marias.games import PACK, Card, Event
from marias.presenters import match
from marias.presenters.choice import choices_for
from marias.presenters.display import Bill, BillRow, CardRow, Choices, TableDisplay
from marias.presenters.hand import HandOrder, arranged
from marias.presenters.hint import HintDisplay, hint_display
from marias.presenters.registry import presenter_for
from marias.presenters.sheet import ScoreSheet, SeenDeal, rows_of, score_sheet
from marias.presenters.words import WAITS, waiting_text
from marias.protocol import table as lines
from marias.protocol.coach import Reason, read_grounds
from marias.protocol.match_model import MAX_SHEET_ROWS
from marias.protocol.replies import Hint, Reply
from marias.protocol.table_model import OpenQuestion, TableModel
from marias.protocol.terms import Pace
from marias.text.i18n import _, current_locale

MAX_ENTRIES = 500
MAX_ENTRY_LENGTH = 300
MAX_REASONS = 100
_SECONDS_TO_CHECK, _SECONDS_A_CARD = 2.0, 0.4
"""For a hand that is laid down. At the brisk pace it gets only the time of the tricks it saves."""


class LogLine(NamedTuple):
    text: str
    notable: bool


class Presentation:
    def __init__(self, model: TableModel) -> None:
        self.model = model
        self.presenter = presenter_for(model)
        self.entries: deque[LogLine] = deque(maxlen=MAX_ENTRIES)
        self.written = 0
        """How many entries there ever were."""
        self.stand_in_moves = 0
        """How often a stand-in has moved for us in this deal."""
        self._seen_deals: deque[SeenDeal] = deque(maxlen=MAX_SHEET_ROWS)
        self._reasons: deque[Reason] = deque(maxlen=MAX_REASONS)
        self._choices: Choices | None = None
        self._question: OpenQuestion | None = None
        self._circumstances: object = None

    def hear(self, line: str) -> Event | None:
        if (event := self.model.hear(line)) is not None:
            self.note(event)
        return event

    def note(self, event: Event) -> str:
        """Take in what the model has just heard. Returns the history's new sentence, if any."""
        if isinstance(event, Reply):
            return ""
        if isinstance(event, lines.RulesAre):
            self.presenter = presenter_for(self.model)
        elif isinstance(event, lines.DealBegun):
            self.presenter.remarks, self.stand_in_moves = {}, 0
        elif isinstance(event, lines.Paid):
            contract, seats, fleks = self.presenter.played()
            declarers = tuple(map(self.presenter.name, seats))
            self._seen_deals.append(SeenDeal(event, contract, declarers, fleks))
        elif isinstance(event, lines.RematchBegun):
            self.presenter.remarks = {}
            self._seen_deals.clear()
        self.stand_in_moves += isinstance(event, lines.StandInSaid)
        self.presenter.remarks.update(self.presenter.remark(event))
        if text := (self.presenter.describe(event) or "")[:MAX_ENTRY_LENGTH]:
            self.entries.append(LogLine(text, isinstance(event, lines.TableEvent)))
            self.written += 1
        return text

    def hear_coach(self, reply: Reply) -> HintDisplay | None:
        """Take in any reply of the server. Returns a hint when its last line has come."""
        if isinstance(reply, Reason):
            self._reasons.append(reply)
            return None
        reasons, self._reasons = self._reasons, deque(maxlen=MAX_REASONS)
        if isinstance(reply, Hint):
            return hint_display(reply, read_grounds(reasons), self.presenter)
        return None

    def display(self, brief_headline: bool = True) -> TableDisplay:
        """A screen that never shows the brief headline can save the time of wording it."""
        model, presenter = self.model, self.presenter
        ranks, has_dealt = presenter.ranks(), model.view is not None

        def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
            return arranged(cards, HandOrder.DESCENDING, ranks)

        return TableDisplay(
            title=presenter.title(),
            deck=presenter.deck(),
            headline=presenter.headline() if has_dealt else "",
            brief_headline=presenter.headline(brief=True) if has_dealt and brief_headline else "",
            plates=tuple(map(presenter.plate, presenter.seats())),
            centre=presenter.centre(),
            last_trick=presenter.last_trick(),
            aside=presenter.aside(),
            hand=in_order(model.hand),
            ranks=ranks,
            open_hands=tuple(
                CardRow(presenter.name(seat), in_order(hand))
                for seat, hand in presenter.open_hands.items()
            ),
            absence=self._absence() if model.in_deal and not model.watching else "",
            choices=self.choices(),
            waiting=waiting_text(model),
            bill=self._bill() if has_dealt and not model.in_deal else None,
            progress=match.progress_text(model),
            offers=tuple(match.offers(model)),
            laid_down=match.laid_down(model.match),
            result=match.outcome(model.match),
            card_groups=tuple(presenter.card_groups()) if has_dealt and model.in_deal else (),
            markers=tuple(presenter.markers()) if has_dealt else (),
        )

    def money(self, units: int, signed: bool = True) -> str:
        return self.presenter.money(units, signed)

    def score_sheet(self) -> ScoreSheet:
        model = self.model
        rows = list(model.match.rows or rows_of(self._seen_deals, model.scores))
        return score_sheet(model.game_name, rows, model.match.stake, model.scores)

    def linger(self, event: Event, brisk: bool = False) -> float:
        """For how many seconds the picture stays after the event that was just noted.

        The pace is brisk if the table's is, or if the viewer asks for it.
        """
        brisk |= self.model.match.terms.pace is Pace.BRISK
        if isinstance(event, lines.Claimed) and event.name != self.model.me:
            cards = min(len(event.cards), len(PACK))
            return _SECONDS_A_CARD * cards + (0 if brisk else _SECONDS_TO_CHECK)
        if self.model.match.shortcut is not None:
            return 0
        return (self.presenter.brisk_duration if brisk else self.presenter.duration)(event)

    def choices(self) -> Choices | None:
        """The very same value for as long as the question, the hand and the language last."""
        if (question := self.model.question) is None:
            return None
        # In a game that we do not know, the server tells the hand only after the question.
        hand = None if self.model.rules else frozenset(self.model.hand)
        circumstances = current_locale().language, hand
        if question is not self._question or circumstances != self._circumstances:
            self._choices = choices_for(question, self.presenter)
            self._question, self._circumstances = question, circumstances
        return self._choices

    def _absence(self) -> str:
        own, why = self.presenter.absence(), self.model.waits.get(self.model.me)
        return _(WAITS[why]) if why and own else own

    def _bill(self) -> Bill:
        payments = self.model.sheet[-1].payments if self.model.sheet else ()
        paid = tuple(BillRow(name, self.money(units)) for name, units in payments)
        return replace(self.presenter.bill(), payments=payments, paid=paid)
