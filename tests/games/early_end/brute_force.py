"""Laying down decided the slow way, with no reasoning about the cards.

A lie of the unseen cards counts if the real rules, given those cards and the same moves, tell the
seat exactly what it has heard.
"""

from collections import defaultdict
from dataclasses import replace
from itertools import combinations, islice, permutations

from marias.games import Refusal
from marias.games.marias_core.answers import Discard, PickTrump, Put
from marias.games.marias_core.contract import Part
from marias.games.marias_core.duties import Duties
from marias.games.marias_core.tricks import winning_card


def lies_of(course, most):
    """Every course that the seat in turn cannot tell from this one, or `None` if over `most`."""
    deal = course.deal()
    seat = deal.question.seat
    places = {other: hand for other, hand in deal.hands.items() if other != seat}
    if seat != deal.contract.declarer:
        places[None] = deal.face_down
    # This only saves time: whoever did not follow a suit has none of it.
    voids = defaultdict(set)
    for trick in deal.tricks:
        for other, card in zip(trick.seats, trick.cards, strict=True):
            voids[other] |= {trick.cards[0].suit} - {card.suit}
    unseen = [card for cards in places.values() for card in cards]
    swaps = list(islice(_swaps(unseen, list(places.items()), voids), most + 1))
    if len(swaps) > most:
        return None
    heard = course.heard_by(seat)
    return [lie for swap in swaps if _sounds_like(lie := _swapped(course, swap), seat, heard)]


def _swaps(cards, places, voids):
    if not places:
        yield {}
        return
    (owner, old), *others = places
    for new in combinations([card for card in cards if card.suit not in voids[owner]], len(old)):
        swap = dict(zip(sorted({*old} - {*new}), sorted({*new} - {*old}), strict=True))
        for more in _swaps([card for card in cards if card not in new], others, voids):
            yield swap | more


def _swapped(course, swap):
    def moved(move):
        if isinstance(move, PickTrump | Discard):
            return type(move)(*(swap.get(card, card) for card in vars(move).values()))
        return move

    hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in course.hands)
    return replace(course, hands=hands, moves=tuple(map(moved, course.moves)))


def _sounds_like(course, seat, heard):
    try:
        return course.heard_by(seat) == heard
    except Refusal:
        return False


def is_safe(deals, line=None):
    """Whether the seat in turn is sure of every trick in all `deals`, or of none in a betl.

    It follows `line`, or else picks each card by those played before it.
    """
    first = deals[0]
    claimer, trumps, order = first.question.seat, first.contract.trumps, first.order
    wants_tricks = first.contract.main.part is not Part.BETL

    def legal(deal, seat, gone, trick):
        hand = [card for card in deal.hands[seat] if card not in gone]
        held_back = deal.contract.held_back(seat, len(hand))
        return Duties(trumps, held_back, deal.rules.marriage_card == "svrsek").legal(hand, trick)

    def holds(deals, seat, gone, trick):
        if len(trick) == len(order):
            winner = first.starting_with(seat)[trick.index(winning_card(trick, trumps))]
            if (winner == claimer) != wants_tricks:
                return False
            return gone.issuperset(first.hands[claimer]) or holds(deals, winner, gone, [])
        options = defaultdict(list)
        for deal in deals:
            for card in legal(deal, seat, gone, trick):
                options[card].append(deal)
        if seat == claimer and line:
            due = next(card for card in line if card not in gone)
            options = {due: deals} if due in options else {}
        return (any if seat == claimer else all)(
            holds(left, first.left_of(seat)[0], gone | {card}, [*trick, card])
            for card, left in options.items()
        )

    return holds(deals, claimer, frozenset(), first.trick)


def best_pay(course, deals):
    """What the best of the safe orders of the hand pays against the best replies."""
    deal = course.deal()
    claimer = deal.question.seat
    lines = [line for line in permutations(deal.hands[claimer]) if is_safe(deals, line)]
    return max(_pay(course, claimer, line) for line in lines)


def _pay(course, claimer, line):
    deal = course.deal()
    if deal.result:
        return deal.result.payments[claimer]
    seat, _, answers = deal.question
    if seat == claimer:
        return _pay(course.then(Put(line[0])), claimer, line[1:])
    pays = [_pay(course.then(answer), claimer, line) for answer in answers]
    return max(pays) if deal.contract.side(seat) is deal.contract.side(claimer) else min(pays)


def results(course):
    """The result of every way to play on."""
    deal = course.deal()
    if deal.result:
        yield deal.result
    else:
        for answer in deal.question.answers:
            yield from results(course.then(answer))
