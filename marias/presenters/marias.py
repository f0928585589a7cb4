"""The words that the variants of Mariáš share."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from marias.client.look.library import CZECH
from marias.games import Answer, Card, Event, Seat
from marias.games.marias_core import answers, events
from marias.games.marias_core.bill import net
from marias.games.marias_core.contract import Flek, GameType, HigherGame, Part, Side
from marias.games.marias_core.tricks import strengths
from marias.games.marias_core.view import MariasView
from marias.presenters.common import GameWording, Path, signed
from marias.presenters.contract import (
    BillLine,
    as_announced,
    bill_line,
    capital,
    contract_text,
    contract_title,
    flek_text,
    game_name,
)
from marias.presenters.signs import sign, signs
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import N_, _, ngettext, pgettext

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


# By whether a pair has declared, whether the parts went both ways, and whether it has won.
_OUTCOMES = {
    (False, False, True): N_("{name} has won the game"),
    (False, False, False): N_("{name} has lost the game"),
    (False, True, True): N_("{name} wins on balance"),
    (False, True, False): N_("{name} loses on balance"),
    (True, False, True): N_("{name} and {partner} have won the game"),
    (True, False, False): N_("{name} and {partner} have lost the game"),
    (True, True, True): N_("{name} and {partner} win on balance"),
    (True, True, False): N_("{name} and {partner} lose on balance"),
}
_ADJUSTMENTS = (events.Item.RED, events.Item.LIMIT)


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

    def why_passed_over(self) -> str:
        return _("As the dealer, you sit this deal out.") if self.view.order else ""

    def strength(self, card: Card) -> int:
        no_trumps = self.view.contract is not None and self.view.contract.trumps is None
        return strengths(None if no_trumps else card.suit)[card]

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
        """It follows the money, which the main part alone does not decide."""
        view, amount = self.view, net(self.view.bill)
        if self._forfeit:
            return self.say(_("{name} has forfeited the deal"), self._forfeit)
        seats = view.contract.declarers if view.contract else (view.leader,)
        names = [self.name(seat) for seat in seats if seat is not None]
        if not names or not view.bill:
            return _("The deal is over")
        if not amount:
            return _("The parts of the bill cancel out")
        parts = [item for item in view.bill if item.item not in _ADJUSTMENTS]
        mixed = any(item.amount * amount < 0 for item in parts)
        text = _(_OUTCOMES[len(names) > 1, mixed, amount > 0])
        return text.format(name=names[0], partner=names[-1])

    def reasons(self) -> list[str]:
        """Why the bill is as it is."""
        view = self.view
        if view.totals is not None:
            return [self.say(_(_SENTENCES[events.Totals]), view.totals), *self._short_sto()]
        if not view.played_out:
            return [_("The deal is not played out.")]
        if view.contract and view.trumps is None and view.tricks and net(view.bill) < 0:
            return [_("{name} has taken a trick.").format(name=self.name(view.tricks[-1].winner))]
        return []

    def total(self) -> BillLine:
        """What changes hands, and in which direction."""
        contract, amount = self.view.contract, net(self.view.bill)
        if not amount:
            label = _("Nobody pays")
        elif self._forfeit:
            label = self.say(_("{name} pays each of the others"), self._forfeit)
        elif amount > 0:
            label = _("Each defender pays")
        elif contract and contract.partner is not None:
            label = _("Each of the pair pays")
        else:
            label = _("Each defender gets")
        return BillLine(label, abs(amount))

    @property
    def _forfeit(self) -> Event | None:
        return next((e for e in self.model.events if isinstance(e, events.Forfeited)), None)

    def _short_sto(self) -> list[str]:
        """A side can have a hundred points and still lose its sto."""
        view = self.view
        if not (
            view.contract and view.totals and view.bill and view.contract.main.part is Part.STO
        ):
            return []
        own = view.contract.main.owner is Side.DECLARER
        points = view.totals.declarer if own else view.totals.defence
        lost = (view.bill[0].amount < 0) == own
        return [_("Only one marriage counts towards a sto.")] if lost and points >= 100 else []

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
                game = as_announced(self.remark(event)[event.seat])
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
