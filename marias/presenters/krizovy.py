"""The words and the layout of křížový."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from marias.games import Answer, Card, Event, Seat
from marias.games.krizovy import messages
from marias.games.krizovy.rules import KrizovyRules
from marias.games.krizovy.view import KrizovyView
from marias.games.marias_core.contract import Side
from marias.presenters.display import CardGroup, Picks
from marias.presenters.hand import HandOrder, arranged
from marias.presenters.marias import MariasPresenter, higher_name
from marias.presenters.marias_table import unknown_cards
from marias.presenters.presenter import CZECH
from marias.presenters.rules import marias as explained
from marias.presenters.rules.section import RulesSection
from marias.presenters.signs import sign
from marias.presenters.words import capital
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import _

_SECOND_PACKET = 4


class KrizovyPresenter(MariasPresenter[KrizovyView]):
    position = 3
    emblem = (CZECH, "zelene:kral", "zaludy:eso")
    hand_size = 8

    def rules(self) -> Sequence[RulesSection]:
        return explained.krizovy(cast(KrizovyRules, self.view.rules))

    def cards(self, seat: Seat) -> tuple[Card | None, ...]:
        if (hand := self.view.open_hands.get(seat)) is None:
            return super().cards(seat)
        return arranged(hand, HandOrder.DESCENDING, self.ranks())

    def headline(self, brief: bool = False) -> str:
        view, headline = self.view, super().headline(brief)
        called = view.called or view.called_rank
        if called is None or (view.contract and (view.contract.partner or not view.trumps)):
            return headline
        return " · ".join(filter(None, (headline, _("called {card}").format(card=sign(called)))))

    def card_groups(self) -> Iterator[CardGroup]:
        yield from super().card_groups()
        view = self.view
        called = view.called or view.called_rank
        if called is None or (view.contract and not view.trumps):
            return
        if not any(called in trick.cards for trick in view.tricks):
            yield CardGroup(_("called card"), named=sign(called))

    def trump_cards(self) -> Iterator[CardGroup]:
        yield from super().trump_cards()
        if self.view.called_rank is None:
            yield unknown_cards(_("not yet seen"), _SECOND_PACKET)

    def talon_lies(self) -> bool:
        return False

    def side(self, seat: Seat) -> Side | None:
        return self.view.sides.get(seat)

    def prompt(self, question: OpenQuestion, picked: Picks = ()) -> str:
        if question.word == "call":
            return _("Call a trump. Whoever holds it will be your partner.")
        if question.word == "higher":
            return _("Do you play a higher game, alone against three?")
        return super().prompt(question, picked)

    def label(self, answer: Answer) -> str:
        match answer:
            case messages.Call(rank):
                return sign(Card(self.view.trumps, rank) if self.view.trumps else rank)
            case messages.TakeOver(game):
                return capital(higher_name(game))
        return super().label(answer)

    def sentence(self, event: Event) -> str | None:
        match event:
            case messages.Called():
                return self.say(_("{name} calls the {rank} of trumps."), event)
            case messages.SideShown(_, Side.DEFENCE):
                return self.say(_("{name} is a defender."), event)
            case messages.DeclarersAre((declarer,)):
                return _("{name} plays alone.").format(name=self.name(declarer))
            case messages.DeclarersAre((declarer, partner)):
                text = _("{partner} is the partner of {name}.")
                return text.format(partner=self.name(partner), name=self.name(declarer))
            case messages.HandOpened():
                return self.say(_("{name} shows {cards}."), event)
        return super().sentence(event)

    def remark(self, event: Event) -> Mapping[Seat, str]:
        if isinstance(event, messages.Called):
            return {event.seat: sign(event.rank)}
        return super().remark(event)
