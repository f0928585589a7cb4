"""Giving up: who may, and a bill that no way of playing on could exceed."""

import copy

from marias.games import Refusal, Rule, Seat
from marias.games.marias_core import events
from marias.games.marias_core.bill import LastSeven, Tally, net, played_bill
from marias.games.marias_core.contract import Contract, Side
from marias.games.marias_core.deal import MariasDeal
from marias.games.marias_core.tricks import (
    ALL_TRICK_POINTS,
    marriage_points,
    marriages_in,
)
from marias.games.marias_core.view import MariasView

CANNOT_GIVE_UP = Rule(
    "cannotGiveUp", "only a declarer who plays alone may give up, while the cards are being played"
)


def may_give_up(view: MariasView) -> bool:
    contract = view.contract
    if contract is None or view.trick is None or not view.played_out:
        return False
    return contract.declarers == (view.seat,)


def give_up(deal: MariasDeal, seat: Seat) -> None:
    contract = deal.contract
    if deal.question is None or contract is None or contract.declarers != (seat,):
        raise Refusal(CANNOT_GIVE_UP)
    bill = played_bill(contract, _worst_tally(deal, contract), deal.rules, loser=Side.DECLARER)
    deal.tell(events.Forfeited(seat))
    for item in bill:
        deal.tell(item)
    deal.finish(deal.result_of(contract, (seat,), net(bill)))


def _worst_tally(deal: MariasDeal, contract: Contract) -> Tally:
    """The declarer scores nothing more, and the defence all that is left."""
    tally = copy.deepcopy(deal.tally)
    defence = tally.sides[Side.DEFENCE]
    defence.trick_points = ALL_TRICK_POINTS - tally.sides[Side.DECLARER].trick_points
    for seat in deal.left_of(contract.declarer):
        suits = marriages_in(deal.hands[seat])
        defence.marriages += [marriage_points(suit, contract.trumps) for suit in suits]
    if _seven_may_cost(deal, contract):
        tally.last_seven = LastSeven(Side.DEFENCE, won=True)
    return tally


def _seven_may_cost(deal: MariasDeal, contract: Contract) -> bool:
    """Whether a defender's trump seven may yet take the last trick, or the declarer's be killed."""
    assert deal.question is not None
    cards = {seat: list(hand) for seat, hand in deal.hands.items()}
    is_last_trick = len(cards[deal.question.seat]) == 1
    if is_last_trick:
        played = deal.starting_with(deal.question.seat)[::-1]
        for seat, card in zip(played, reversed(deal.trick), strict=False):
            cards[seat].append(card)
    own = cards.pop(contract.declarer)
    theirs = [card for hand in cards.values() for card in hand if card.suit is contract.trumps]
    if contract.trump_seven in own:
        return bool(theirs)
    if is_last_trick:
        return theirs == [contract.trump_seven] and own[0].suit is not contract.trumps
    return contract.trump_seven in theirs
