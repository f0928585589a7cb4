"""A table in sentences, with every card in full words."""

import re
from collections.abc import Iterable, Iterator

from marias.client.look.library import built_in
from marias.client.terminal.appearance import Appearance
from marias.client.terminal.table.hand import arranged
from marias.games import PACK, Card, CardsDealt, Event, Seat
from marias.presenters import Wording, spelled, wording_for
from marias.presenters.contract import bill_line, capital
from marias.presenters.event_log import MAX_ENTRY_LENGTH
from marias.presenters.marias import MariasWording
from marias.presenters.maumau import MauMauWording, card_count
from marias.presenters.siebzehn import SiebzehnWording
from marias.presenters.signs import sign, signs
from marias.protocol import table as lines
from marias.protocol.replies import Reply
from marias.protocol.table_model import Fairness, TableModel
from marias.text.i18n import _

_CARD = f"[{''.join(map(sign, PACK))}]"
_BETWEEN_CARDS = re.compile(f"(?<={_CARD}) (?={_CARD})")


class Narrator:
    """Its texts hold signs, as those of a `Wording` do, until they are `spoken`."""

    def __init__(self, model: TableModel, appearance: Appearance) -> None:
        self.model, self._appearance = model, appearance
        self.wording: Wording = wording_for(model)

    def hear(self, line: str) -> Event | None:
        event = self.model.hear(line)
        if isinstance(event, lines.RulesAre):
            self.wording = wording_for(self.model)
        return event

    def spoken(self, text: str) -> str:
        deck = self._appearance.look.deck or built_in().decks[self.wording.customary_deck]
        return spelled(_BETWEEN_CARDS.sub(", ", text).replace(" · ", "; "), deck)

    def sentence(self, event: Event | None) -> str:
        if event is None or isinstance(event, Reply):
            return ""
        if type(event) is CardsDealt:
            event = CardsDealt(tuple(self.in_order(event.cards)))
        return (self.wording.event(event) or "")[:MAX_ENTRY_LENGTH]

    def in_order(self, cards: Iterable[Card]) -> list[Card]:
        return arranged(cards, self._appearance.preferences.hand_order, self.wording.strength)

    def hand(self) -> str:
        if not (cards := self.in_order(self.model.hand)):
            return _("You hold no cards.")
        return _("Your hand: {cards}.").format(cards=signs(cards))

    def score(self) -> str:
        totals = self.wording.payments(self.model.scores.items())
        return _("Score: {totals}.").format(totals=totals)

    def bill(self) -> Iterator[str]:
        if not self.model.sheet:
            yield _("No deal has ended yet.")
            return
        if isinstance(self.wording, MariasWording) and not self.model.in_deal:
            yield f"{self.wording.outcome()}."
            yield from self.wording.reasons()
            for label, amount in map(bill_line, self.wording.view.bill):
                yield f"{capital(label)}: {amount:+}"
            yield "{}: {}".format(*self.wording.total())
        paid = self.model.sheet[-1]
        yield self.sentence(paid)
        if verdict := self.model.verdicts.get(paid.deal):
            yield fair_mark(paid.deal, verdict)

    def situation(self) -> Iterator[str]:
        """All that a glance at the table would show, but for our own cards."""
        model, wording = self.model, self.wording
        text = _("{game}, table {table}: {names}.")
        yield text.format(
            game=wording.title(), table=model.table, names=", ".join(model.names.values())
        )
        if model.watchers.names:
            text = _("Watching, and reading the chat: {names}")
            yield text.format(names=", ".join(model.watchers.names))
        if model.in_deal and model.view:
            yield wording.headline()
            for seat, name in model.names.items():
                if details := ", ".join(filter(None, self._details(seat))):
                    yield f"{name}: {details}."
            yield from self._middle()
            if wording.sits_out and not model.watching:
                yield wording.why_sitting_out()

    def _details(self, seat: Seat) -> list[str]:
        match wording := self.wording:
            case MariasWording() if seat in wording.view.order:
                shown = getattr(wording.view, "open_hands", {}).get(seat, ())
                takings = wording.takings(seat) if wording.view.tricks else ""
                return [wording.role(seat), takings, signs(self.in_order(shown))]
            case MauMauWording() if seat in wording.view.hand_sizes:
                return [card_count(wording.view.hand_sizes[seat])]
            case SiebzehnWording() if seat in wording.view.hand_sizes:
                view = wording.view
                chips = f"{_('chips')} {view.chips.get(seat, 0)}"
                stake = f"{_('stake')} {view.stakes[seat]}" if seat in view.stakes else ""
                cards = signs(view.shown.get(seat, ())) or card_count(view.hand_sizes[seat])
                return [cards, chips, stake, wording.standing(seat)]
        return []

    def _middle(self) -> Iterator[str]:
        match wording := self.wording:
            case MariasWording():
                if tricks := wording.view.tricks:
                    yield _("Last trick: {cards}.").format(cards=signs(tricks[-1].cards))
                for seat, card in (wording.view.trick or {}).items():
                    yield _("{name} plays {card}.").format(name=wording.name(seat), card=sign(card))
            case MauMauWording() if wording.view.top:
                yield _("On the pile: {card}.").format(card=sign(wording.view.top))
                yield from wording.demands()
            case SiebzehnWording():
                yield _("The bank holds {chips}.").format(chips=wording.view.bank)


def fair_mark(deal: str, verdict: Fairness) -> str:
    if verdict is Fairness.UNFAIR:
        text = _("The deal {deal} does not follow from the shuffle that the server promised.")
        return text.format(deal=deal)
    if verdict is Fairness.FAIR:
        return _("The shuffle was checked: it was fair.")
    return _("The shuffle could not be checked.")
