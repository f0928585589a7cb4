"""The words of Siebzehn und Vier and Oko bere."""

from collections.abc import Iterable

from marias.client.look.library import CZECH, FRENCH
from marias.games import Answer, Card, Event, Seat
from marias.games.siebzehn import messages
from marias.games.siebzehn.messages import Outcome
from marias.games.siebzehn.rules import is_two_aces
from marias.games.siebzehn.view import SiebzehnView
from marias.presenters.common import GameWording, Path, Pick, signed
from marias.protocol import table as lines
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import N_, _, ngettext

_ENOUGH = 17
_SENTENCES: dict[type[Event], str] = {
    messages.MatchBegun: N_("A new match begins."),
    messages.Staked: N_("{name} stakes {chips}."),
    messages.SatOut: N_("{name} sits out: the bank is spoken for."),
    messages.Stood: N_("{name} stands."),
    messages.Shown: N_("{name} shows {cards}: {total}."),
    messages.PlayerLeft: N_("{name} leaves the deal."),
    messages.MatchOver: N_("The match is over."),
}
_OUTCOMES = {
    Outcome.WON: N_("won"),
    Outcome.LOST: N_("lost"),
    Outcome.PUSH: N_("tie"),
    Outcome.BUST: N_("bust"),
    Outcome.ACES: N_("two aces"),
    Outcome.FORFEIT: N_("forfeit"),
}


class SiebzehnWording(GameWording[SiebzehnView]):
    @property
    def customary_deck(self) -> str:
        return CZECH if self.view.rules.preset == "oko" else FRENCH

    def title(self) -> str:
        return _("Oko bere") if self.view.rules.preset == "oko" else super().title()

    def headline(self, brief: bool = False) -> str:
        view = self.view
        if view.banker is None:
            return ""
        return _("{name} holds the bank · round {round} of {rounds}").format(
            name=self.name(view.banker), round=view.round, rounds=view.rules.bank_rounds
        )

    @property
    def sits_out(self) -> bool:
        return self.model.seat not in self.view.hand_sizes

    def why_passed_over(self) -> str:
        if self.model.seat not in self.view.chips:
            return _("You came in mid-round, and play from the next one.")
        if not self.view.chips[self.model.seat]:
            return _("You are out of chips until the next match.")
        return _("You sit this round out.")

    def invitation(self) -> str:
        over = self.view.match_over
        return _("Ready for a new match?") if over else _("Ready for the next round?")

    def total(self, cards: Iterable[Card]) -> str:
        cards = list(cards)
        return _("two aces") if is_two_aces(cards) else str(self.view.rules.total(cards))

    def standing(self, seat: Seat) -> str:
        """How a player's round is going."""
        view = self.view
        if settled := view.settled.get(seat):
            return f"{_(_OUTCOMES[settled.outcome])} {signed(settled.chips)}"
        if view.rules.is_bust(list(view.shown.get(seat, ()))):
            return _("bust")
        if seat in view.standing:
            return _("stands")
        return _("sits out") if seat in view.sitting_out or seat not in view.hand_sizes else ""

    def question(self, question: OpenQuestion, picked: Path = ()) -> str:
        total = self.total(self.view.hand)
        if question.word == messages.STAKE:
            text = _("You have {total}. What do you stake, from 1 to {most}?")
            return text.format(total=total, most=len(question.answers))
        if question.word == messages.DRAW:
            return _("You have {total}. Another card?").format(total=total)
        return super().question(question)

    def safe_pick(self, question: OpenQuestion) -> Pick | None:
        return self.answer(messages.Stand()) if self.view.total >= _ENOUGH else None

    def answer(self, answer: Answer) -> str:
        match answer:
            case messages.Stake(chips):
                text = ngettext("Stake {count} chip", "Stake {count} chips", chips)
                return text.format(count=chips)
            case messages.Draw():
                return _("Draw")
            case messages.Stand():
                return _("Stand")
        return super().answer(answer)

    def paths(self, answer: Answer) -> Iterable[Path]:
        return [(answer.chips,)] if isinstance(answer, messages.Stake) else super().paths(answer)

    def event(self, event: Event) -> str | None:
        match event:
            case lines.DealBegun():
                return _("A new round begins.")
            case lines.Paid(_, payments):
                over = _("The round is over: {payments}.").format(payments=self.payments(payments))
                bank = _("The bank holds {chips}.").format(chips=self.view.bank)
                return f"{over} {bank}" if self.view.bank else over
        return super().event(event)

    def game_event(self, event: Event) -> str | None:
        if isinstance(event, messages.Shown) and self.view.rules.is_bust(list(event.cards)):
            return self.say(_("{name} shows {cards}: {total}, bust."), event)
        if type(event) in _SENTENCES:
            return self.say(_(_SENTENCES[type(event)]), event)
        match event:
            case messages.Drew(seat) if seat != self.model.seat and self.view.hand_sizes[seat] > 2:
                return self.say(_("{name} draws a card."), event)
            case messages.Settled(seat):
                return f"{self.name(seat)}: {self.standing(seat)}"
            case messages.BankIs(banker):
                return self.say(_("{name} holds a bank of {chips}."), event, name=self.name(banker))
            case messages.BankClosed(banker):
                text = _("{name} closes the bank and keeps {chips}.")
                return self.say(text, event, name=self.name(banker))
        return None
