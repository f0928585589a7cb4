"""The words and the layout of licitovaný."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from marias.games import Answer, Event, Seat, Suit
from marias.games.licitovany import messages
from marias.games.licitovany.rules import LicitovanyRules
from marias.games.licitovany.view import LicitovanyView
from marias.games.marias_core.events import Item
from marias.presenters.contract import as_announced
from marias.presenters.display import Centre, LadderCentre, Marker, Picks
from marias.presenters.marias import MariasPresenter
from marias.presenters.presenter import CZECH
from marias.presenters.rules import marias as explained
from marias.presenters.rules.section import RulesSection
from marias.presenters.signs import sign
from marias.presenters.words import capital
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import N_, _

_RUNGS = {
    1: N_("sedma"),
    2: N_("red sedma"),
    3: N_("sto"),
    4: N_("sto and sedma"),
    5: N_("red sto"),
    6: N_("red sto and sedma"),
    7: N_("betl"),
    8: N_("durch"),
    9: N_("dvě sedmy"),
    10: N_("dvě sedmy and sto"),
    11: N_("red dvě sedmy"),
    12: N_("red dvě sedmy and sto"),
}
_SENTENCES: dict[type[Event], str] = {
    messages.BidMade: N_("{name} bids {game}."),
    messages.BidHeld: N_("{name} holds {game}."),
    messages.AuctionWon: N_("{name} wins the auction at {game}."),
    messages.Announced: N_("{name} announces {game}."),
    messages.Folded: N_("{name} folds: omyl."),
    messages.FourHelpers: N_("{name} held four cards of the helper suit."),
}


def rung_name(rung: int) -> str:
    return _(_RUNGS[rung]) if rung in _RUNGS else str(rung)


def rung_label(rung: int) -> str:
    """What the button for a rung says."""
    return capital(rung_name(rung))


class LicitovanyPresenter(MariasPresenter[LicitovanyView]):
    position = 2
    emblem = (CZECH, "zelene:7", "kule:7")

    def rules(self) -> Sequence[RulesSection]:
        return explained.licitovany(cast(LicitovanyRules, self.view.rules))

    def centre(self) -> Centre:
        view = self.view
        if view.auction is None or view.contract is not None or not self.model.in_deal:
            return super().centre()
        return LadderCentre(tuple(map(rung_label, _RUNGS)), view.auction.rung)

    def headline(self, brief: bool = False) -> str:
        if self.view.helper is None:
            return super().headline(brief)
        return (
            f"{super().headline(brief)} · {_('helper {suit}').format(suit=sign(self.view.helper))}"
        )

    def markers(self) -> Iterator[Marker]:
        yield from super().markers()
        if self.view.helper is not None:
            yield Marker(_("helper {suit}").format(suit=sign(self.view.helper)))

    def reasons(self) -> list[str]:
        view = self.view
        if view.folded and view.leader is not None:
            return [self.say(_(_SENTENCES[messages.Folded]), messages.Folded(view.leader))]
        if not any(item.item is Item.DVE_SEDMY and item.amount < 0 for item in view.bill):
            return super().reasons()
        return [*super().reasons(), self._why_sevens_failed()]

    def _why_sevens_failed(self) -> str:
        view = self.view
        if view.four_helpers:
            spoiler = messages.FourHelpers(view.four_helpers[0])
            return self.say(_(_SENTENCES[messages.FourHelpers]), spoiler)
        if view.tricks or view.leader is None:
            return _("The sevens do not win the last two tricks.")
        return _("{name} lacks one of the two sevens.").format(name=self.name(view.leader))

    def prompt(self, question: OpenQuestion, picked: Picks = ()) -> str:
        standing = rung_name(self.view.auction.rung if self.view.auction else 0)
        if question.word == "bid":
            return _("Do you bid? Pick a rung, or pass.")
        if question.word == "hold":
            return _("The bid is {game}. Do you hold it?").format(game=standing)
        if question.word != "announce":
            return super().prompt(question, picked)
        if not picked:
            return _("You must play {game} or higher. What do you play?").format(game=standing)
        text = _("{game}: which suit is trumps?")
        if len(picked) > 1:
            text = _("{game}: which is the helper suit?")
        return text.format(game=" ".join(map(str, picked)))

    def label(self, answer: Answer) -> str:
        match answer:
            case messages.Bid(rung):
                return rung_label(rung)
            case messages.Hold():
                return _("I hold it")
            case messages.Fold():
                return _("Fold (omyl)")
            case messages.Announce(rung, trumps, helper):
                return " ".join(_announcement(rung, trumps, helper))
        return super().label(answer)

    def paths(self, answer: Answer) -> Iterable[Picks]:
        if isinstance(answer, messages.Announce):
            return [_announcement(answer.rung, answer.trumps, answer.helper)]
        return super().paths(answer)

    def sentence(self, event: Event) -> str | None:
        if type(event) in _SENTENCES:
            game = rung_name(getattr(event, "rung", 0))
            if not isinstance(event, messages.AuctionWon):
                game = as_announced(game)
            return self.say(_(_SENTENCES[type(event)]), event, game=game)
        return super().sentence(event)

    def remark(self, event: Event) -> Mapping[Seat, str]:
        match event:
            case messages.BidMade(seat, rung):
                return {seat: rung_name(rung)}
            case messages.BidHeld(seat):
                return {seat: _("I hold it")}
            case messages.Announced(seat, rung):
                return dict.fromkeys(self.view.order, "") | {seat: rung_name(rung)}
        return super().remark(event)


def _announcement(rung: int, trumps: Suit | None, helper: Suit | None) -> tuple[str, ...]:
    return rung_label(rung), *(sign(suit) for suit in (trumps, helper) if suit)
