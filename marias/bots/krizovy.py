"""The `normal` bot of křížový Mariáš."""

from collections.abc import Iterator, Mapping
from random import Random

from marias.bots.marias_core import roles
from marias.bots.marias_core.cards import play_card
from marias.bots.marias_core.fleks import double_or_announce
from marias.bots.marias_core.hand import Role, length
from marias.bots.marias_core.higher_games import higher_game_chance
from marias.bots.marias_core.memory import Allies, Memory, Odds
from marias.bots.marias_core.picking import trump_card
from marias.bots.marias_core.style import NORMAL, Style, hopeful_chance
from marias.bots.marias_core.talon import higher_game_value
from marias.games import Answer, Card, Question, Rank, Seat
from marias.games.krizovy.deal import PACKET
from marias.games.krizovy.messages import Call, TakeOver
from marias.games.krizovy.view import KrizovyView
from marias.games.marias_core.answers import PickTrump
from marias.games.marias_core.contract import Side

_CALLS = (Rank.ESO, Rank.TEN, Rank.KRAL, Rank.SVRSEK)
_WORTH_TAKING_OVER = 1.0
_ALONE_BIAS = 0.35
"""The forhont has the called card only if it came in the second packet, or to play alone."""


def play_krizovy(
    view: KrizovyView, question: Question, random: Random, style: Style = NORMAL
) -> Answer:
    match question.word:
        case "put":
            return play_card(view, question, PartnershipMemory)
        case "trumf":
            return PickTrump(trump_card(view.hand))
        case "call":
            return _call(view)
        case "higher":
            return max(question.answers, key=lambda answer: _takeover_value(view, answer, style))
        case "vys":
            return double_or_announce(view, question, random, style, _own_side(view), role_of(view))
    return random.choice(question.answers)


def role_of(view: KrizovyView) -> Role:
    if _own_side(view) is Side.DEFENCE:
        return roles.DEFENDER_OF_FOUR
    if view.seat != view.leader:
        return roles.PARTNER
    return roles.ALONE if view.called in view.hand else roles.FORHONT


class PartnershipMemory(Memory):
    """Also knows the open hands of a betl, and guesses the sides from where the called card is."""

    view: KrizovyView

    def allies(self) -> Allies:
        view, called = self.view, self.view.called
        unknown = [seat for seat in self.others if seat not in view.sides]
        if called is None or not unknown:
            return super().allies()
        declaring = {seat: float(side is Side.DECLARER) for seat, side in view.sides.items()}
        declaring |= {seat: self.odds[seat][called] for seat in unknown}
        if _own_side(view) is Side.DECLARER:
            return declaring
        return {seat: 1 - chance for seat, chance in declaring.items()}

    def _known_holders(self) -> Iterator[tuple[Card, Seat]]:
        yield from super()._known_holders()
        view, contract = self.view, self.contract
        for seat, hand in view.open_hands.items():
            yield from ((card, seat) for card in hand)
        if view.called is not None and len(view.sides) == len(view.order):
            yield view.called, contract.declarers[-1]

    def _surely_defends(self, seat: Seat) -> bool:
        return self.view.sides.get(seat) is Side.DEFENCE

    def _weights(self, seat: Seat, unseen: list[Card], holders: Mapping[Card, Seat]) -> Odds:
        weights, called = super()._weights(seat, unseen, holders), self.view.called
        if called in weights and seat in self.view.sides and called not in holders:
            weights[called] *= _ALONE_BIAS if seat == self.contract.declarer else 0
        return weights


def _own_side(view: KrizovyView) -> Side:
    assert view.seat is not None
    return view.sides[view.seat]


def _call(view: KrizovyView) -> Answer:
    """The best trump that is missing. With the eso and nothing but trumps, it needs no partner."""
    assert view.trumps is not None
    trumps = view.trumps
    missing = [rank for rank in _CALLS if Card(trumps, rank) not in view.hand]
    alone = length(view.hand, trumps) == PACKET and Rank.ESO not in missing
    return Call(Rank.ESO if alone else missing[0])


def _takeover_value(view: KrizovyView, answer: Answer, style: Style) -> float:
    if not isinstance(answer, TakeOver):
        return _WORTH_TAKING_OVER
    chance = higher_game_chance(answer.game, view.hand, defenders=len(view.order) - 1)
    return higher_game_value(answer.game, hopeful_chance(chance, style.bidding), view.rules)
