"""The words and the layout of Siebzehn und Vier and Oko bere."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from marias.games import Answer, Card, Event, Seat
from marias.games.siebzehn import messages
from marias.games.siebzehn.messages import Outcome
from marias.games.siebzehn.rules import is_two_aces
from marias.games.siebzehn.view import SiebzehnView
from marias.presenters.display import (
    BankCentre,
    BankRow,
    Bill,
    Centre,
    Note,
    Pick,
    Picks,
    Plate,
)
from marias.presenters.money import payments_text
from marias.presenters.presenter import CZECH, FRENCH, Presenter
from marias.presenters.rules import siebzehn as explained
from marias.presenters.rules.section import RulesSection
from marias.presenters.words import signed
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
_DURATIONS: dict[type[Event], float] = {
    messages.Drew: 0.25,
    messages.Staked: 0.3,
    messages.Stood: 0.3,
    messages.Shown: 0.7,
    messages.Settled: 0.5,
}
_OUTCOMES = {
    Outcome.WON: N_("won"),
    Outcome.LOST: N_("lost"),
    Outcome.PUSH: N_("tie"),
    Outcome.BUST: N_("bust"),
    Outcome.ACES: N_("two aces"),
    Outcome.FORFEIT: N_("forfeit"),
}


class SiebzehnPresenter(Presenter[SiebzehnView]):
    position = 5
    emblem = (FRENCH, "zelene:10", "cervene:eso")
    preset_titles: ClassVar = {"oko": N_("Oko bere")}

    def deck(self) -> str:
        return CZECH if self.view.rules.preset == "oko" else FRENCH

    def rules(self) -> Sequence[RulesSection]:
        return explained.sections(self.view.rules)

    def headline(self, brief: bool = False) -> str:
        view = self.view
        if view.banker is None:
            return ""
        return _("{name} holds the bank · round {round} of {rounds}").format(
            name=self.name(view.banker), round=view.round, rounds=view.rules.bank_rounds
        )

    def seats(self) -> Iterable[Seat]:
        return sorted(self.view.chips)

    def plate(self, seat: Seat) -> Plate:
        view, cards, standing = self.view, self._cards(seat), self.standing(seat)
        notes = [Note(f"{_('chips')} {view.chips[seat]}")]
        if seat in view.stakes:
            notes.append(Note(f"{_('stake')} {view.stakes[seat]}", "accent"))
        has_lost = seat in view.settled and view.settled[seat].chips < 0
        remark = Note(standing, "bad" if has_lost else "good") if standing else None
        role = _("banker") if seat == view.banker else ""
        total = str(view.rules.total(hand)) if (hand := self._whole_hand(seat)) else ""
        return Plate(seat, self.name(seat), role, tuple(notes), remark, cards, total)

    def _cards(self, seat: Seat) -> tuple[Card | None, ...]:
        view = self.view
        theirs = self.open_hands.get(seat, view.shown.get(seat, ()))
        known = view.hand if seat == view.seat else theirs
        return (*known, *[None] * (view.hand_sizes.get(seat, 0) - len(known)))

    def _whole_hand(self, seat: Seat) -> list[Card]:
        """Empty while any of it lies face down."""
        cards = self._cards(seat)
        return list(filter(None, cards)) if all(cards) else []

    def centre(self) -> Centre:
        view, banker = self.view, self.view.banker
        seats = sorted(view.chips.keys() - {banker}, key=lambda seat: (seat < (banker or 0), seat))
        rows = tuple(BankRow(seat, view.chips[seat], view.stakes.get(seat)) for seat in seats)
        if banker is None:
            return BankCentre(None, view.bank, (), rows)
        hand = self._whole_hand(banker)
        total = _("has {total}").format(total=self.total(hand)) if hand else ""
        notes = (
            Note(
                _("bank {chips}, free {free}").format(chips=view.bank, free=view.free_bank),
                "accent",
            ),
            Note(_("own chips {chips}").format(chips=view.chips.get(banker, 0)), "faint"),
            Note(", ".join(filter(None, (total, self.standing(banker)))), "title"),
        )
        return BankCentre(banker, view.bank, notes, rows)

    def bill(self) -> Bill:
        view, events = self.view, self.model.events
        news: list[Event] = [each for each in events if isinstance(each, messages.BankClosed)]
        if view.banker_is_bust:
            shown = [e for e in events if isinstance(e, messages.Shown) and e.seat == view.banker]
            news[:0] = shown[-1:]
        reasons = [self.sentence(event) or "" for event in news]
        if view.bank:
            reasons.append(_("The bank holds {chips}.").format(chips=view.bank))
        outcome = _("The match is over.") if view.match_over else _("The round is over.")
        return Bill(outcome, tuple(reasons))

    def duration(self, event: Event) -> float:
        return _DURATIONS.get(type(event), 0)

    def absence(self) -> str:
        if self.model.seat in self.view.hand_sizes:
            return ""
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

    def prompt(self, question: OpenQuestion, picked: Picks = ()) -> str:
        total = self.total(self.view.hand)
        if question.word == messages.STAKE:
            text = _("You have {total}. What do you stake, from 1 to {most}?")
            return text.format(total=total, most=len(question.answers))
        if question.word == messages.DRAW:
            return _("You have {total}. Another card?").format(total=total)
        return super().prompt(question)

    def suggested(self, question: OpenQuestion) -> Pick | None:
        has_enough = messages.Stand() in question.answers and self.view.total >= _ENOUGH
        return self.label(messages.Stand()) if has_enough else None

    def label(self, answer: Answer) -> str:
        match answer:
            case messages.Stake(chips):
                text = ngettext("Stake {count} chip", "Stake {count} chips", chips)
                return text.format(count=chips)
            case messages.Draw():
                return _("Draw")
            case messages.Stand():
                return _("Stand")
        return super().label(answer)

    def paths(self, answer: Answer) -> Iterable[Picks]:
        return [(answer.chips,)] if isinstance(answer, messages.Stake) else super().paths(answer)

    def describe(self, event: Event) -> str | None:
        match event:
            case lines.DealBegun():
                return _("A new round begins.")
            case lines.Paid(_, payments):
                paid = payments_text(payments, self.model.match.stake)
                over = _("The round is over: {payments}.").format(payments=paid)
                bank = _("The bank holds {chips}.").format(chips=self.view.bank)
                return f"{over} {bank}" if self.view.bank else over
        return super().describe(event)

    def sentence(self, event: Event) -> str | None:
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
