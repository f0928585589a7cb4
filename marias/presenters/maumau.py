"""The words and the layout of Mau-Mau and Prší."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from marias.games import PACK, Answer, Card, Event, Rank, Seat
from marias.games.maumau import messages
from marias.games.maumau.rules import DEBT_RANK
from marias.games.maumau.view import MauMauView
from marias.presenters.display import (
    Bill,
    BillRow,
    Centre,
    Note,
    Picks,
    PilesCentre,
    Plate,
)
from marias.presenters.presenter import CZECH, FRENCH, Presenter
from marias.presenters.rules import maumau as explained
from marias.presenters.rules.section import RulesSection
from marias.presenters.signs import sign, signs
from marias.presenters.words import card_count
from marias.protocol import table as lines
from marias.protocol.codec import answer_text
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import N_, _, ngettext

_PILE_SHOWN = 4
_DURATIONS: dict[type[Event], float] = {
    messages.Played: 0.4,
    messages.Drew: 0.3,
    messages.Skipped: 0.4,
    messages.WentOut: 0.7,
}
_SENTENCES: dict[type[Event], str] = {
    messages.PileStarted: N_("{card} starts the pile."),
    messages.Passed: N_("{name} passes."),
    messages.Skipped: N_("{name} misses a turn."),
    messages.Reversed: N_("The direction turns."),
    messages.Reshuffled: N_("The pile is shuffled into a new stock."),
    messages.MauSaid: N_("{name}: MAU!"),
    messages.MauForgotten: N_("{name} forgot to say Mau."),
    messages.WentOut: N_("{name} is out of cards, in place {place}."),
    messages.PlayerJoined: N_("{name} joins the deal."),
    messages.PlayerLeft: N_("{name} leaves the deal."),
    messages.HandCounted: N_("{name} is left with {cards}, worth {pips}."),
}


class MauMauPresenter(Presenter[MauMauView]):
    position = 4
    emblem = (FRENCH, "kule:7", "zaludy:spodek")
    preset_titles: ClassVar = {"prsi": N_("Prší")}

    def deck(self) -> str:
        return CZECH if self.view.rules.preset == "prsi" else FRENCH

    def rules(self) -> Sequence[RulesSection]:
        return explained.sections(self.view.rules)

    def headline(self, brief: bool = False) -> str:
        rules = self.view.rules
        powers = (
            (rules.wild_rank, _("{rank} wishes")),
            (rules.skip_rank, _("{rank} skips")),
            (rules.reverse_rank, _("{rank} reverses")),
            (DEBT_RANK, _("{rank} draws two")),
        )
        return " · ".join(text.format(rank=sign(Rank(rank))) for rank, text in powers if rank)

    def absence(self) -> str:
        return "" if self.model.seat in self.view.hand_sizes else _("You sit this deal out.")

    def seats(self) -> Iterable[Seat]:
        return sorted(self.view.hand_sizes)

    def plate(self, seat: Seat) -> Plate:
        view, size = self.view, self.view.hand_sizes[seat]
        if seat in view.places:
            note = Note(_("place {place}").format(place=view.places[seat]), "good")
        else:
            note = Note(card_count(size), "accent" if size == 1 else "text")
        remark = Note(said, "faint") if (said := self.remarks.get(seat)) else None
        if seat in view.said_mau:
            remark = Note(_("MAU!"), "accent")
        # A faulty server can name any size.
        backs = (None,) * min(size, len(PACK))
        cards = view.counted[seat].cards if seat in view.counted else backs
        return Plate(seat, self.name(seat), "", (note,), remark, cards)

    def centre(self) -> Centre:
        view, events = self.view, reversed(self.model.events)
        played_by = next((each.seat for each in events if isinstance(each, messages.Played)), None)
        pile, draw = tuple(view.pile[-_PILE_SHOWN:]), self.label(messages.Draw())
        return PilesCentre(view.stock, pile, len(view.pile), played_by, self._demands(), draw)

    def _demands(self) -> tuple[Note, ...]:
        """What the pile asks of the player on turn, beyond matching its top card."""
        view, notes = self.view, []
        if view.wish is not None:
            notes.append(Note(_("Wish: {suit}").format(suit=sign(view.wish)), "accent"))
        if view.debt:
            notes.append(Note(_("Penalty: {cards}").format(cards=card_count(view.debt)), "accent"))
        if view.skip:
            notes.append(Note(_("Miss a turn"), "accent"))
        if view.rules.reverse_rank is not None:
            notes.append(Note(_("Play goes {arrow}").format(arrow="→←"[view.direction < 0])))
        return tuple(notes)

    def bill(self) -> Bill:
        rows = tuple(
            BillRow(f"{self.name(seat)} {signs(hand.cards)}", str(hand.pips))
            for seat, hand in self.view.counted.items()
        )
        return Bill(self.outcome(), rows=rows)

    def outcome(self) -> str:
        ended = self.view.ended
        if ended is None or not ended.winners:
            return _("The deal is over.")
        text = ngettext(
            "{name} won after {count} turn.", "{name} won after {count} turns.", ended.turns
        )
        return text.format(name=" & ".join(map(self.name, ended.winners)), count=ended.turns)

    def prompt(self, question: OpenQuestion, picked: Picks = ()) -> str:
        view = self.view
        if not self.asks_for_card(question) or view.top is None:
            return super().prompt(question)
        if picked:
            wild = isinstance(picked[-1], Card) and picked[-1].rank == view.rules.wild_rank
            return _("Which suit do you wish?") if wild else _("One card will be left.")
        if not any(isinstance(answer, messages.Put) for answer in question.answers):
            return self._without_a_card()
        if question.word == messages.DRAWN and view.hand:
            return _("You drew {card}. Play a card or pass.").format(card=sign(view.hand[-1]))
        if view.debt or view.skip:
            return _("Pass it on with the same rank, or take it.")
        if view.wish is not None:
            return _("Your turn: {suit} is wished for.").format(suit=sign(view.wish))
        return _("Your turn: play a card on {card}.").format(card=sign(view.top))

    def _without_a_card(self) -> str:
        if self.view.debt:
            return _("You must draw the penalty.")
        return _("You miss this turn.") if self.view.skip else _("You have no card to play.")

    def label(self, answer: Answer) -> str:
        match answer:
            case messages.Put(card, wish):
                return f"{sign(card)} {sign(wish)}" if wish else sign(card)
            case messages.Draw():
                count = self.view.debt or 1
                return ngettext("Draw {count} card", "Draw {count} cards", count).format(
                    count=count
                )
            case messages.Pass():
                return _("Miss the turn") if self.view.skip else _("Pass")
        return super().label(answer)

    def paths(self, answer: Answer) -> Iterable[Picks]:
        if not isinstance(answer, messages.Put):
            return super().paths(answer)
        path: Picks = (answer.card, sign(answer.wish)) if answer.wish else (answer.card,)
        if self.view.rules.mau == "manual" and len(self.view.hand) == 2:
            path += (_("Say Mau") if isinstance(answer, messages.PutWithMau) else _("Keep quiet"),)
        return [path]

    def asks_for_card(self, question: OpenQuestion) -> bool:
        return question.word in (messages.PUT, messages.DRAWN)

    def attempts(self, question: OpenQuestion) -> Mapping[Card, str]:
        offered = {each.card for each in question.answers if isinstance(each, messages.Put)}
        others = (card for card in self.view.hand if card not in offered)
        return {card: answer_text(messages.Put(card)) for card in others}

    def duration(self, event: Event) -> float:
        return _DURATIONS.get(type(event), 0)

    def describe(self, event: Event) -> str | None:
        if not isinstance(event, lines.Paid) or self.view.rules.scoring != "wins":
            return super().describe(event)
        names = ", ".join(name for name, wins in event.payments if wins > 0)
        return _("A win for {names}.").format(names=names) if names else _("Nobody scores a win.")

    def sentence(self, event: Event) -> str | None:
        if type(event) in _SENTENCES:
            return self.say(_(_SENTENCES[type(event)]), event)
        match event:
            case messages.Played(_, _, None):
                return self.say(_("{name} plays {card}."), event)
            case messages.Played():
                return self.say(_("{name} plays {card} and wishes {wish}."), event)
            case messages.Drew(seat, count) if seat != self.model.seat or not count:
                text = ngettext("{name} draws {count} card.", "{name} draws {count} cards.", count)
                return self.say(text, event)
            case messages.Ended():
                return self.outcome()
        return None

    def remark(self, event: Event) -> Mapping[Seat, str]:
        match event:
            case messages.Played(seat, card):
                return {seat: sign(card)}
            case messages.Drew(seat, count):
                return {seat: _("drew {count}").format(count=count)}
            case messages.Skipped(seat):
                return {seat: _("skipped")}
            case messages.PlayerLeft(seat) | messages.Passed(seat):
                return {seat: ""}
            case lines.Turn(name) if (on_turn := self.model.seat_of(name)) is not None:
                return {on_turn: ""}
            case messages.Ended():
                return dict.fromkeys(self.view.hand_sizes, "")
        return {}
