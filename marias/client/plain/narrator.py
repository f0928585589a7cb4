"""A table in sentences, with every card in full words."""

import re
from collections.abc import Iterable, Iterator, Sequence

from marias.client.look import Deck
from marias.client.look.library import built_in
from marias.client.look.writing import spelled
from marias.client.terminal.appearance import Appearance
from marias.games import PACK, Card, CardsDealt, Event
from marias.presenters.display import (
    BankCentre,
    Bill,
    PilesCentre,
    Plate,
    TableDisplay,
    TrickCentre,
)
from marias.presenters.hand import arranged
from marias.presenters.money import payments_text
from marias.presenters.presentation import Presentation
from marias.presenters.presenter import AnyPresenter
from marias.presenters.signs import sign, signs
from marias.presenters.words import (
    card_count,
)
from marias.protocol.table_model import Fairness, TableModel
from marias.text.i18n import _

_CARD = f"[{''.join(map(sign, PACK))}]"
_BETWEEN_CARDS = re.compile(f"(?<={_CARD}) (?={_CARD})")


class Narrator:
    """Its texts hold signs, as those of a presenter do, until they are `spoken`."""

    def __init__(self, model: TableModel, appearance: Appearance) -> None:
        self.model, self._appearance = model, appearance
        self.presentation = Presentation(model)

    @property
    def presenter(self) -> AnyPresenter:
        return self.presentation.presenter

    def spoken(self, text: str) -> str:
        deck = self._appearance.look.deck or built_in().decks[self.presenter.deck()]
        return said_aloud(text, deck)

    def sentence(self, event: Event | None) -> str:
        """For what the model has just heard."""
        if type(event) is CardsDealt:
            event = CardsDealt(self.in_order(event.cards))
        return self.presentation.note(event) if event else ""

    def in_order(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        return arranged(cards, self._appearance.preferences.hand_order, self.presenter.ranks())

    def hand(self) -> str:
        return hand_text(self.in_order(self.model.hand))

    def score(self) -> str:
        totals = payments_text(self.model.scores.items(), self.model.match.stake)
        return _("Score: {totals}.").format(totals=totals)

    def bill(self) -> Iterator[str]:
        if not self.model.sheet:
            yield _("No deal has ended yet.")
            return
        if (bill := self.presentation.display().bill) is not None:
            yield from bill_lines(bill)
        paid = self.model.sheet[-1]
        yield self.presenter.describe(paid) or ""
        if verdict := self.model.verdicts.get(paid.deal):
            yield fair_mark(paid.deal, verdict)

    def situation(self) -> Iterator[str]:
        """All that a glance at the table would show, but for our own cards."""
        model, display = self.model, self.presentation.display()
        text = _("{game}, table {table}: {names}.")
        yield text.format(
            game=display.title, table=model.label, names=", ".join(model.names.values())
        )
        if model.in_deal or model.match.rows:
            yield display.progress
        if model.watchers.names:
            text = _("Watching, and reading the chat: {names}")
            yield text.format(names=", ".join(model.watchers.names))
        if model.in_deal and model.view:
            yield from glance(display)


def said_aloud(text: str, deck: Deck) -> str:
    return spelled(_BETWEEN_CARDS.sub(", ", text).replace(" · ", "; "), deck)


def hand_text(cards: Sequence[Card]) -> str:
    return _("Your hand: {cards}.").format(cards=signs(cards)) if cards else _("You hold no cards.")


def bill_lines(bill: Bill) -> Iterator[str]:
    yield f"{bill.outcome.removesuffix('.')}."
    yield from bill.reasons
    yield from (f"{row.label}: {row.amount}" for row in (*bill.rows, bill.total) if row)


def glance(display: TableDisplay) -> Iterator[str]:
    """What the felt shows."""
    yield display.headline
    for plate in display.plates:
        if details := ", ".join(filter(None, _details(plate, display))):
            yield f"{plate.name}: {details}."
    yield from _centre(display)
    yield display.absence


def _details(plate: Plate, display: TableDisplay) -> Iterator[str]:
    yield plate.role
    if any(plate.cards):
        yield signs(filter(None, plate.cards))
    elif plate.cards and isinstance(display.centre, BankCentre):
        yield card_count(len(plate.cards))
    yield from (note.text for note in (*plate.notes, plate.remark) if note)


def _centre(display: TableDisplay) -> Iterator[str]:
    if display.last_trick:
        cards = signs(laid.card for laid in display.last_trick.cards)
        yield _("Last trick: {cards}.").format(cards=cards)
    match display.centre:
        case TrickCentre(laid_cards, winner=None, in_play=True):
            names = {plate.seat: plate.name for plate in display.plates}
            for laid in laid_cards:
                yield _("{name} plays {card}.").format(name=names[laid.seat], card=sign(laid.card))
        case PilesCentre(pile=[*_below, top], notes=notes):
            yield _("On the pile: {card}.").format(card=sign(top))
            yield from (note.text for note in notes)
        case BankCentre(chips=chips):
            yield _("The bank holds {chips}.").format(chips=chips)


def fair_mark(deal: str, verdict: Fairness) -> str:
    if verdict is Fairness.UNFAIR:
        text = _("The deal {deal} does not follow from the shuffle that the server promised.")
        return text.format(deal=deal)
    if verdict is Fairness.FAIR:
        return _("The shuffle was checked: it was fair.")
    return _("The shuffle could not be checked.")
