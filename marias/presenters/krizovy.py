"""The words of křížový."""

from collections.abc import Mapping

from marias.games import Answer, Card, Event, Seat
from marias.games.krizovy import messages
from marias.games.krizovy.view import KrizovyView
from marias.games.marias_core.contract import Side
from marias.presenters.common import Path
from marias.presenters.contract import capital
from marias.presenters.marias import MariasWording, higher_name
from marias.presenters.signs import sign
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import _


class KrizovyWording(MariasWording[KrizovyView]):
    def headline(self, brief: bool = False) -> str:
        view, headline = self.view, super().headline(brief)
        called = view.called or view.called_rank
        if called is None or (view.contract and (view.contract.partner or not view.trumps)):
            return headline
        return " · ".join(filter(None, (headline, _("called {card}").format(card=sign(called)))))

    def side(self, seat: Seat) -> Side | None:
        return self.view.sides.get(seat)

    def question(self, question: OpenQuestion, picked: Path = ()) -> str:
        if question.word == "call":
            return _("Call a trump. Whoever holds it will be your partner.")
        if question.word == "higher":
            return _("Do you play a higher game, alone against three?")
        return super().question(question, picked)

    def answer(self, answer: Answer) -> str:
        match answer:
            case messages.Call(rank):
                return sign(Card(self.view.trumps, rank) if self.view.trumps else rank)
            case messages.TakeOver(game):
                return capital(higher_name(game))
        return super().answer(answer)

    def game_event(self, event: Event) -> str | None:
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
        return super().game_event(event)

    def remark(self, event: Event) -> Mapping[Seat, str]:
        if isinstance(event, messages.Called):
            return {event.seat: sign(event.rank)}
        return super().remark(event)
