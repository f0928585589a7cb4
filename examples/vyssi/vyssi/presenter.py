"""How Vyšší bere looks and reads."""

from collections.abc import Sequence

from marias.games import Event, Rank, Seat
from marias.presenters import (
    Bill,
    BillRow,
    LaidCard,
    Note,
    Plate,
    Presenter,
    RulesSection,
    TrickCentre,
    _,
    ngettext,
    sign,
)
from vyssi import Played, Took, VyssiView


class VyssiPresenter(Presenter[VyssiView]):
    emblem = ("czech", "kule:9", "kule:eso")

    def deck(self) -> str:
        return "czech"

    def rules(self) -> Sequence[RulesSection]:
        play = _("Everyone plays any card, and the first of the highest takes the trick.")
        order = _("The {rank} is highest, and suits do not matter.").format(rank=sign(Rank.ESO))
        pay = _("A trick wins a point from each other player.")
        return [RulesSection(_("How to play"), [play, order, pay])]

    def headline(self, brief: bool = False) -> str:
        count = self.view.rules.tricks
        number = min(len(self.view.winners) + 1, count)
        return _("Trick {number} of {count}").format(number=number, count=count)

    def plate(self, seat: Seat) -> Plate:
        view = self.view
        held = view.rules.tricks - len(view.winners) - (seat in view.trick)
        return Plate(
            seat, self.name(seat), notes=(Note(self._takings(seat)),), cards=(None,) * held
        )

    def centre(self) -> TrickCentre:
        cards = tuple(LaidCard(seat, card) for seat, card in self.view.trick.items())
        return TrickCentre(cards) if cards else self.last_trick() or TrickCentre()

    def last_trick(self) -> TrickCentre | None:
        cards = tuple(LaidCard(seat, card) for seat, card in self.view.last_trick.items())
        return TrickCentre(cards, self.view.winners[-1]) if cards else None

    def bill(self) -> Bill:
        rows = tuple(BillRow(self.name(seat), self._takings(seat)) for seat in self.seats())
        return Bill(_("All tricks are played."), rows=rows)

    def prompt(self, question: object, picked: object = ()) -> str:
        return _("Beat the highest card, if you can.") if self.view.trick else _("Lead any card.")

    def sentence(self, event: Event) -> str | None:
        match event:
            case Played():
                return self.say(_("{name} lays down {card}."), event)
            case Took():
                return self.say(_("{name} has the highest card."), event)
        return None

    def duration(self, event: Event) -> float:
        return 1 if isinstance(event, Took) else super().duration(event)

    def _takings(self, seat: Seat) -> str:
        count = self.view.winners.count(seat)
        return ngettext("{count} trick won", "{count} tricks won", count).format(count=count)
