"""The words and the layout of volený."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from marias.games import Answer, Event, Rank, Seat
from marias.games.marias_core.events import TrumpPicked
from marias.games.voleny.messages import Colour, ColourSaid, PickBlind, SayColour, YouPickedBlind
from marias.games.voleny.rules import VolenyRules
from marias.games.voleny.view import VolenyView
from marias.presenters.display import CardGroup, Picks
from marias.presenters.marias import MariasPresenter
from marias.presenters.marias_table import unknown_cards
from marias.presenters.presenter import CZECH, RANKS
from marias.presenters.rules import marias as explained
from marias.presenters.rules.section import RulesSection
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import _, pgettext

_SECOND_PACKET = 5


class VolenyPresenter(MariasPresenter[VolenyView]):
    position = 1
    emblem = (CZECH, "cervene:kral", "cervene:svrsek")

    def rules(self) -> Sequence[RulesSection]:
        return explained.voleny(cast(VolenyRules, self.view.rules))

    def ranks(self) -> tuple[Rank, ...]:
        return RANKS if self.view.taken_over else super().ranks()

    def trump_cards(self) -> Iterator[CardGroup]:
        if self.view.taken_over:
            return
        yield from super().trump_cards()
        if not self.has_heard(TrumpPicked):
            yield unknown_cards(_("not yet seen"), _SECOND_PACKET)

    def prompt(self, question: OpenQuestion, picked: Picks = ()) -> str:
        if question.word != "barva" or self.view.leader is None:
            return super().prompt(question, picked)
        text = _("{name} asks: is the colour good?")
        if self.view.contract is not None:
            text = _("{name} wants to play a betl. Is that good?")
        return text.format(name=self.name(self.view.leader))

    def label(self, answer: Answer) -> str:
        match answer:
            case PickBlind():
                return _("Pick blind")
            case SayColour(Colour.GOOD):
                return pgettext("over a betl", "Good") if self.view.contract else _("Good")
            case SayColour() if self.view.leader == self.model.seat:
                return _("Play betl or durch")
            case SayColour() if self.view.contract is None:
                return _("Bad: I play betl or durch")
            case SayColour():
                return _("Bad: I play durch")
        return super().label(answer)

    def sentence(self, event: Event) -> str | None:
        match event:
            case YouPickedBlind():
                return self.say(_("You picked {card} blind."), event)
            case ColourSaid(_, Colour.GOOD) if self.view.contract:
                return self.say(pgettext("over a betl", "{name}: good."), event)
            case ColourSaid() if self.view.contract:
                return self.say(pgettext("over a betl", "{name} goes for a higher game."), event)
            case ColourSaid(_, Colour.GOOD):
                return self.say(_("{name}: good."), event)
            case ColourSaid():
                return self.say(_("{name} goes for a higher game."), event)
        return super().sentence(event)

    def remark(self, event: Event) -> Mapping[Seat, str]:
        if not isinstance(event, ColourSaid):
            return super().remark(event)
        good, bad = _("good"), _("bad colour")
        if self.view.contract:
            good, bad = pgettext("over a betl", "good"), pgettext("over a betl", "bad colour")
        return {event.seat: good if event.colour is Colour.GOOD else bad}
