"""The words of volený."""

from collections.abc import Mapping

from marias.client.i18n import _
from marias.client.table.model import OpenQuestion
from marias.client.table.wording.common import Path
from marias.client.table.wording.marias import MariasWording
from marias.games import Answer, Event, Seat
from marias.games.voleny.messages import Colour, ColourSaid, PickBlind, SayColour, YouPickedBlind
from marias.games.voleny.view import VolenyView


class VolenyWording(MariasWording[VolenyView]):
    def question(self, question: OpenQuestion, picked: Path = ()) -> str:
        if question.word != "barva" or self.view.leader is None:
            return super().question(question, picked)
        text = _("{name} asks: is the colour good?")
        if self.view.contract is not None:
            text = _("{name} wants to play a betl. Is that good?")
        return text.format(name=self.name(self.view.leader))

    def answer(self, answer: Answer) -> str:
        match answer:
            case PickBlind():
                return _("Pick blind")
            case SayColour(Colour.GOOD):
                return _("Good")
            case SayColour() if self.view.leader == self.model.seat:
                return _("Play betl or durch")
            case SayColour() if self.view.contract is None:
                return _("Bad: I play betl or durch")
            case SayColour():
                return _("Bad: I play durch")
        return super().answer(answer)

    def game_event(self, event: Event) -> str | None:
        match event:
            case YouPickedBlind():
                return self.say(_("You picked {card} blind."), event)
            case ColourSaid(_, Colour.GOOD):
                return self.say(_("{name}: good."), event)
            case ColourSaid():
                return self.say(_("{name} goes for a higher game."), event)
        return super().game_event(event)

    def remark(self, event: Event) -> Mapping[Seat, str]:
        if isinstance(event, ColourSaid):
            return {event.seat: _("good") if event.colour is Colour.GOOD else _("bad colour")}
        return super().remark(event)
