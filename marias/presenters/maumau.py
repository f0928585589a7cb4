"""The words of Mau-Mau and Prší."""

from collections.abc import Iterable, Mapping

from marias.client.look.library import CZECH, FRENCH
from marias.games import Answer, Card, Event, Rank, Seat
from marias.games.maumau import messages
from marias.games.maumau.rules import DEBT_RANK
from marias.games.maumau.view import MauMauView
from marias.presenters.common import GameWording, Path
from marias.presenters.signs import sign
from marias.protocol import table as lines
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import N_, _, ngettext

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


class MauMauWording(GameWording[MauMauView]):
    @property
    def customary_deck(self) -> str:
        return CZECH if self.view.rules.preset == "prsi" else FRENCH

    def title(self) -> str:
        return _("Prší") if self.view.rules.preset == "prsi" else super().title()

    def headline(self, brief: bool = False) -> str:
        rules = self.view.rules
        powers = (
            (rules.wild_rank, _("{rank} wishes")),
            (rules.skip_rank, _("{rank} skips")),
            (rules.reverse_rank, _("{rank} reverses")),
            (DEBT_RANK, _("{rank} draws two")),
        )
        return " · ".join(text.format(rank=sign(Rank(rank))) for rank, text in powers if rank)

    @property
    def sits_out(self) -> bool:
        return self.model.seat not in self.view.hand_sizes

    def demands(self) -> list[str]:
        """What the pile asks of the player on turn, beyond matching its top card."""
        view, demands = self.view, []
        if view.wish is not None:
            demands.append(_("Wish: {suit}").format(suit=sign(view.wish)))
        if view.debt:
            demands.append(_("Penalty: {cards}").format(cards=card_count(view.debt)))
        if view.skip:
            demands.append(_("Miss a turn"))
        return demands

    def outcome(self) -> str:
        ended = self.view.ended
        if ended is None or not ended.winners:
            return _("The deal is over.")
        text = ngettext(
            "{name} won after {count} turn.", "{name} won after {count} turns.", ended.turns
        )
        return text.format(name=" & ".join(map(self.name, ended.winners)), count=ended.turns)

    def question(self, question: OpenQuestion, picked: Path = ()) -> str:
        view = self.view
        if not self.asks_for_card(question) or view.top is None:
            return super().question(question)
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

    def answer(self, answer: Answer) -> str:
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
        return super().answer(answer)

    def paths(self, answer: Answer) -> Iterable[Path]:
        if not isinstance(answer, messages.Put):
            return super().paths(answer)
        path: Path = (answer.card, sign(answer.wish)) if answer.wish else (answer.card,)
        if self.view.rules.mau == "manual" and len(self.view.hand) == 2:
            path += (_("Say Mau") if isinstance(answer, messages.PutWithMau) else _("Keep quiet"),)
        return [path]

    def asks_for_card(self, question: OpenQuestion) -> bool:
        return question.word in (messages.PUT, messages.DRAWN)

    def attempt(self, card: Card, question: OpenQuestion) -> Answer | None:
        return messages.Put(card)

    def event(self, event: Event) -> str | None:
        if not isinstance(event, lines.Paid) or self.view.rules.scoring != "wins":
            return super().event(event)
        names = ", ".join(name for name, wins in event.payments if wins > 0)
        return _("A win for {names}.").format(names=names) if names else _("Nobody scores a win.")

    def game_event(self, event: Event) -> str | None:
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
            case messages.PlayerLeft(seat):
                return {seat: ""}
            case lines.Turn(name) if (on_turn := self.model.seat_of(name)) is not None:
                return {on_turn: ""}
            case messages.Ended():
                return dict.fromkeys(self.view.hand_sizes, "")
        return {}


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)
