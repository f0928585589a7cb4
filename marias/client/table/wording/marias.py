"""The words that the variants of Mariáš share."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from marias.client.i18n import N_, _, ngettext, pgettext
from marias.client.look.library import CZECH
from marias.client.table.model import OpenQuestion
from marias.client.table.wording.common import GameWording, Path, signed
from marias.client.table.wording.contract import (
    bill_line,
    capital,
    contract_text,
    contract_title,
    flek_text,
    game_name,
)
from marias.client.table.wording.signs import sign, signs
from marias.games import Answer, Event, Seat
from marias.games.marias_core import answers, events
from marias.games.marias_core.contract import Flek, GameType, HigherGame, Side
from marias.games.marias_core.view import MariasView

V = TypeVar("V", bound=MariasView)

_QUESTIONS = {
    "rotate": N_("Cut the pack. How many cards do you lift?"),
    "trumf": N_("Pick a card. Its suit will be trumps."),
    "talon": N_("Pick two cards for the talon."),
    "gameType": N_("What do you play?"),
    "betlType": N_("Will you take no trick (betl) or every trick (durch)?"),
    "vys": N_("Do you double?"),
}
_SENTENCES: dict[type[Event], str] = {
    events.PackCut: N_("{name} cuts the pack."),
    events.TrumpPicked: N_("{name} picks trumps."),
    events.YouPicked: N_("You picked {card}."),
    events.Passed: N_("{name} passes."),
    events.TalonTaken: N_("The talon held {cards}."),
    events.YouDiscarded: N_("You laid {cards} aside."),
    events.TrumpsAre: N_("Trumps are {suit}."),
    events.CardShown: N_("{name} shows {card}."),
    events.CardPlayed: N_("{name} plays {card}."),
    events.MarriageAnnounced: N_("{name} announces {points} in {suit}."),
    events.NotPlayed: N_("The deal is not played out."),
    events.Forfeited: N_("{name} forfeits the deal."),
    events.Totals: N_("Points: declarer {declarer}, defence {defence}."),
}


class MariasWording(GameWording[V]):
    @property
    def customary_deck(self) -> str:
        return CZECH

    def headline(self, brief: bool = False) -> str:
        view, parts = self.view, []
        if view.contract is not None:
            names = " & ".join(map(self.name, view.contract.declarers))
            contract = contract_text(view.contract, brief)
            parts.append(contract if brief else f"{names}: {contract}")
        if view.trumps is not None:
            parts.append(_("trumps {suit}").format(suit=sign(view.trumps)))
        return " · ".join(parts)

    @property
    def sits_out(self) -> bool:
        return self.model.seat not in self.view.order

    def side(self, seat: Seat) -> Side | None:
        """Whom a player is known to play for."""
        return self.view.contract.side(seat) if self.view.contract else None

    def role(self, seat: Seat) -> str:
        contract, side = self.view.contract, self.side(seat)
        if contract is None:
            return _("forhont") if self.view.order[:1] == (seat,) else ""
        if seat == contract.declarer:
            return _("declarer")
        if side is None:
            return _("side unknown")
        return _("defender") if side is Side.DEFENCE else _("partner")

    def takings(self, seat: Seat) -> str:
        view = self.view
        count = sum(trick.winner == seat for trick in view.tricks)
        tricks = ngettext("{count} trick", "{count} tricks", count).format(count=count)
        if view.trumps is None:
            return tricks
        return _("{tricks}, {points} pts").format(
            tricks=tricks, points=view.trick_points.get(seat, 0)
        )

    def outcome(self) -> str:
        contract, outcome = self.view.contract, self.view.outcome
        leader = contract.declarer if contract else self.view.leader
        if leader is None or outcome is None:
            return _("The deal is over")
        won = outcome is events.Outcome.WON
        text = _("{name} has won the game") if won else _("{name} has lost the game")
        return text.format(name=self.name(leader))

    def question(self, question: OpenQuestion, picked: Path = ()) -> str:
        if question.word == "put":
            return _("Your turn: play a card.") if self.view.trick else _("Your turn: lead a card.")
        if question.word == "talon" and picked:
            return _("Pick one more card.") if len(picked) == 1 else _("Lay these two aside?")
        if question.word in _QUESTIONS:
            return _(_QUESTIONS[question.word])
        return super().question(question)

    def answer(self, answer: Answer) -> str:
        match answer:
            case answers.Cut(count):
                return ngettext("Cut {count} card", "Cut {count} cards", count).format(count=count)
            case answers.PickTrump(card) | answers.Put(card):
                return sign(card)
            case answers.Discard():
                return _("Discard {cards}").format(cards=signs(answer.cards))
            case answers.Pass():
                return _("Pass")
            case answers.Double(Flek.NO):
                return pgettext("no flek", "Pass")
            case answers.NameGame(game):
                return capital(self._game(game, self.model.seat))
            case answers.NameHigherGame(higher):
                return capital(higher_name(higher))
            case answers.Double(flek) if self.view.contract:
                return capital(flek_text(self.view.contract, flek, ahead=1))
        return super().answer(answer)

    def paths(self, answer: Answer) -> Iterable[Path]:
        match answer:
            case answers.Cut(count):
                return [(count,)]
            case answers.PickTrump(card) | answers.Put(card):
                return [(card,)]
            case answers.Discard(first, second):
                return [(first, second, self.answer(answer)), (second, first, self.answer(answer))]
        return super().paths(answer)

    def game_event(self, event: Event) -> str | None:
        if type(event) in _SENTENCES:
            return self.say(_(_SENTENCES[type(event)]), event)
        match event:
            case events.Discarded(seat) if seat != self.model.seat:
                return self.say(_("{name} lays the talon aside."), event)
            case events.GameNamed() | events.HigherGameNamed():
                game = self.remark(event)[event.seat]
                return self.say(_("{name} announces {game}."), event, game=game)
            case events.Doubled(_, Flek.NO):
                return self.say(pgettext("no flek", "{name} passes."), event)
            case events.Doubled(seat) if said := self.remark(event):
                return self.say(_("{name}: {flek}!"), event, flek=said[seat])
            case events.TrickTaken(_, points):
                plain, worth = _("{name} takes the trick."), _("{name} takes {points} points.")
                return self.say(worth if points else plain, event)
            case events.Billed():
                label, amount = bill_line(event)
                return f"{capital(label)}: {signed(amount)}"
            case events.Ended():
                return f"{self.outcome()}."
        return None

    def remark(self, event: Event) -> Mapping[Seat, str]:
        match event:
            case events.Passed(seat):
                return {seat: _("pass")}
            case events.Doubled(seat, Flek.NO):
                return {seat: pgettext("no flek", "pass")}
            case events.Doubled(seat, flek) if self.view.contract:
                return {seat: flek_text(self.view.contract, flek, ahead=0)}
            case events.GameNamed(seat, game):
                return {seat: self._game(game, seat)}
            case events.HigherGameNamed(seat, higher):
                return {seat: higher_name(higher)}
        return {}

    def _game(self, game: GameType, speaker: Seat | None) -> str:
        return game_name(game, (None if speaker is None else self.side(speaker)) or Side.DECLARER)


def higher_name(game: HigherGame) -> str:
    return contract_title(game)
