"""The words that the variants of Mariáš share."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from marias.games import Answer, Card, Event, Rank, Seat, Suit
from marias.games.marias_core import answers, events
from marias.games.marias_core.contract import Flek, GameType, HigherGame, Part, Side, Stake
from marias.games.marias_core.view import MariasView
from marias.presenters.contract import (
    as_announced,
    contract_title,
    flek_text,
    game_name,
    stake_name,
)
from marias.presenters.display import Pick, Picks
from marias.presenters.marias_bill import TOTALS
from marias.presenters.marias_table import MariasTablePresenter
from marias.presenters.signs import sign, signs
from marias.presenters.words import capital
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
    events.Totals: TOTALS,
}

_DURATIONS: dict[type[Event], float] = {
    events.CardPlayed: 0.35,
    events.TrickTaken: 1.0,
    **dict.fromkeys((events.TrickBegun, events.TrickEnded, events.Billed, events.PlayersAre), 0),
}


class MariasPresenter(MariasTablePresenter[V]):
    @classmethod
    def contract_name(cls, word: str) -> str:
        return contract_title(word)

    @classmethod
    def value_name(cls, key: str, value: str) -> str:
        phrases = {
            ("play", "flek"): pgettext("when to play", "flek"),
            ("play", "re"): pgettext("when to play", "re"),
            ("shuffle", "first"): pgettext("when to shuffle", "first"),
        }
        return phrases.get((key, value)) or super().value_name(key, value)

    def prompt(self, question: OpenQuestion, picked: Picks = ()) -> str:
        if question.word == "put":
            return _("Your turn: play a card.") if self.view.trick else _("Your turn: lead a card.")
        if question.word == "talon" and picked:
            return _("Pick one more card.") if len(picked) == 1 else _("Lay these two aside?")
        if question.word in _QUESTIONS:
            return _(_QUESTIONS[question.word])
        return super().prompt(question)

    def label(self, answer: Answer) -> str:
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
        return super().label(answer)

    def paths(self, answer: Answer) -> Iterable[Picks]:
        match answer:
            case answers.Cut(count):
                return [(count,)]
            case answers.Discard(first, second):
                return [(first, second, self.label(answer)), (second, first, self.label(answer))]
        return super().paths(answer)

    def suggested(self, question: OpenQuestion) -> Pick | None:
        middle = question.answers[len(question.answers) // 2]
        return middle.count if isinstance(middle, answers.Cut) else None

    def part_name(self, part: str) -> str:
        stake = self._stake(part)
        return (
            stake_name(stake)
            if stake
            else contract_title("normal" if part == Part.HRA else part.lower())
        )

    def defends(self, part: str, answer: Answer) -> bool:
        stake, seat = self._stake(part), self.model.seat
        side = None if seat is None else self.side(seat)
        if stake is not None:
            return side is stake.owner.other
        return not (answer.bold or self.view.leader == seat or side is Side.DECLARER)

    def _stake(self, part: str) -> Stake | None:
        stakes = self.view.contract.stakes if self.view.contract else ()
        return next((stake for stake in stakes if stake.part == part), None)

    def advantages(self, better: Answer, answer: Answer) -> Iterable[str]:
        if not (isinstance(answer, answers.Discard) and isinstance(better, answers.Discard)):
            return
        view = self.view
        if view.contract is not None and view.contract.trumps is None:
            return
        lost = [card for card in answer.cards if card not in better.cards]
        for suit in Suit:
            pair = {Card(suit, Rank.KRAL), Card(suit, Rank.SVRSEK)}
            if pair.intersection(lost) and pair <= set(view.hand).difference(better.cards):
                yield _("It keeps the marriage in {suit}.").format(suit=sign(suit))

    def duration(self, event: Event) -> float:
        return _DURATIONS.get(type(event), 0.45 if super().duration(event) else 0)

    def brisk_duration(self, event: Event) -> float:
        """Only a full trick leaves the felt. A card or a remark stays in sight by itself."""
        return super().brisk_duration(event) if isinstance(event, events.TrickTaken) else 0

    def sentence(self, event: Event) -> str | None:
        if isinstance(event, events.Forfeited) and self.model.match.shortcut:
            return None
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
                row = self.bill_row(event)
                return f"{row.label}: {row.amount}"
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
