"""Laying down: who may, and the cards that finish the deal."""

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from marias.games import Answer, Card, Seat
from marias.games.marias_core.answers import Put
from marias.games.marias_core.bill import LastSeven, net, played_bill
from marias.games.marias_core.contract import Contract, Part, Side
from marias.games.marias_core.deal import MariasDeal
from marias.games.marias_core.early_end.all_tricks import AllTricks, duties_of
from marias.games.marias_core.early_end.inference import Clues, unseen_by
from marias.games.marias_core.early_end.no_trick import MOST_CARDS_TRIED, NoTrick, SearchTooLong
from marias.games.marias_core.tricks import (
    ALL_TRICK_POINTS,
    marriage_points,
    spouse,
    strengths,
    winning_card,
)
from marias.games.marias_core.view import MariasView
from marias.games.seating import round_from

FEWEST_CARDS = 2


class PlayedCard(NamedTuple):
    seat: Seat
    card: Card
    is_marriage: bool


def may_claim(clues: Clues, view: MariasView) -> bool:
    contract, seat = view.contract, view.seat
    if contract is None or seat is None or len(view.hand) < FEWEST_CARDS:
        return False
    if not _is_asked(view, contract) or _partner_needs_last_trick(view, contract, seat):
        return False
    if contract.trumps is None and seat != contract.declarer:
        return False
    cases = unseen_by(view, contract, clues)
    if contract.main.part is not Part.BETL:
        return any(AllTricks(view, contract, cases).lines())
    try:
        return NoTrick(view, contract, cases[0], MOST_CARDS_TRIED).is_safe()
    except SearchTooLong:
        return False


def moves_after_claim(
    clues: Clues, deal: MariasDeal, view: MariasView
) -> list[tuple[Seat, Answer]]:
    """The lines come from the view. The other hands decide only which of them pays best."""
    contract, known = deal.contract, view.contract
    assert contract is not None
    assert known is not None
    cases = unseen_by(view, known, clues)
    if contract.main.part is Part.BETL:
        rest = _rest_of_betl(NoTrick(view, known, cases[0]), deal, view, contract)
    else:
        lines = AllTricks(view, known, cases).lines()
        rests = (_rest_after(line, deal, view, contract) for line in lines)
        rest = max(rests, key=lambda rest: _pay(rest, deal, contract))
    return [(played.seat, Put(played.card)) for played in rest]


def _is_asked(view: MariasView, contract: Contract) -> bool:
    if view.trick is None or len(view.trick) == len(view.order) or not view.played_out:
        return False
    if view.trick:
        return view.seat == round_from(list(view.trick)[-1], view.order)[0]
    if view.tricks:
        return view.seat == view.tricks[-1].winner
    return view.seat == (view.order[0] if contract.trumps else contract.declarer)


def _partner_needs_last_trick(view: MariasView, contract: Contract, seat: Seat) -> bool:
    """Taking every trick would lose the sedma of one's own side."""
    holder, seven = view.seven_holder, contract.trump_seven
    if holder is None or holder == seat or contract.side(holder) is not contract.side(seat):
        return False
    tricks = [*(trick.cards for trick in view.tricks), (view.trick or {}).values()]
    return not any(seven in cards for cards in tricks)


def _rest_of_betl(
    search: NoTrick, deal: MariasDeal, view: MariasView, contract: Contract
) -> list[PlayedCard]:
    """Every defence loses the same, so the defenders play their first legal card."""

    def choose(seat: Seat, legal: Sequence[Card], hand: Sequence[Card]) -> Card:
        card = search.safe_card() if seat == contract.declarer else legal[0]
        search.play(card)
        return card

    return list(_played_out(deal, view, contract, choose))


def _rest_after(
    line: Sequence[Card], deal: MariasDeal, view: MariasView, contract: Contract
) -> list[PlayedCard]:
    """The others lose every trick. All that they can save is a seven and the better marriage."""
    cards, strength = iter(line), strengths(contract.trumps)

    def choose(seat: Seat, legal: Sequence[Card], hand: Sequence[Card]) -> Card:
        def urgency(card: Card) -> tuple[int, bool, int]:
            # Where only a side's first marriage counts, that should be the one in trumps.
            marriage = (spouse(card) in hand) * (1 if card.suit is contract.trumps else -1)
            return marriage, card == contract.trump_seven, -strength[card]

        return next(cards) if seat == view.seat else max(legal, key=urgency)

    return list(_played_out(deal, view, contract, choose))


def _played_out(
    deal: MariasDeal,
    view: MariasView,
    contract: Contract,
    choose: Callable[[Seat, Sequence[Card], Sequence[Card]], Card],
) -> Iterator[PlayedCard]:
    """`choose` is given a seat, its legal cards and its hand."""
    hands = {seat: list(hand) for seat, hand in deal.hands.items()}
    trick = {card: seat for seat, card in (view.trick or {}).items()}
    leader = next(iter(trick.values()), view.seat)
    assert leader is not None
    while True:
        for seat in deal.starting_with(leader)[len(trick) :]:
            hand = hands[seat]
            legal = duties_of(view, contract, seat, len(hand)).legal(hand, list(trick))
            card = choose(seat, legal, hand)
            hand.remove(card)
            trick[card] = seat
            yield PlayedCard(seat, card, contract.trumps is not None and spouse(card) in hand)
        best = winning_card(list(trick), contract.trumps)
        leader, trick = trick[best], {}
        if not hands[leader] or _sevens_failed(contract, hands[contract.declarer], best):
            return


def _sevens_failed(contract: Contract, hand: Sequence[Card], best: Card) -> bool:
    """Dvě sedmy end with the trick in which they fail. `hand` is the declarer's after it."""
    if contract.main.part is not Part.DVE_SEDMY:
        return False
    helper, trump = contract.announced_sevens
    return trump not in hand or (best != helper if len(hand) == 1 else helper not in hand)


def _pay(rest: Sequence[PlayedCard], deal: MariasDeal, contract: Contract) -> int:
    """What the claimer, who plays first in `rest`, gets for it in a trump game."""
    claimer, tally = rest[0].seat, copy.deepcopy(deal.tally)
    side = contract.side(claimer)
    tally.sides[side].trick_points = ALL_TRICK_POINTS - tally.sides[side.other].trick_points
    for seat, card, is_marriage in rest:
        if is_marriage:
            points = marriage_points(card.suit, contract.trumps)
            tally.sides[contract.side(seat)].marriages.append(points)
    for seat, card, _ in rest[-len(deal.order) :]:
        if card == contract.trump_seven:
            tally.last_seven = LastSeven(contract.side(seat), won=seat == claimer)
    amount = net(played_bill(contract, tally, deal.rules))
    return amount if side is Side.DECLARER else -amount
