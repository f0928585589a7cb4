"""What one seat knows for certain: what is at stake, what was played, and where cards can be."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from marias.bots import OpenHands
from marias.bots.solver import Position, Stakes
from marias.games import PACK, Card, Question, Seat, Suit
from marias.games.krizovy.rules import KrizovyRules
from marias.games.krizovy.view import KrizovyView
from marias.games.licitovany.rules import LicitovanyRules
from marias.games.licitovany.view import LicitovanyView
from marias.games.marias_core.contract import Contract, Flek, Part, Side
from marias.games.marias_core.rules import with_raised_limit
from marias.games.marias_core.tricks import SHARP_RANKS, spouse, strengths, winning_card
from marias.games.marias_core.view import MariasView
from marias.games.voleny.rules import VolenyRules
from marias.games.voleny.view import VolenyView

SHARP_CARDS = frozenset(card for card in PACK if card.rank in SHARP_RANKS)


def place_of(view: MariasView, seat: Seat | None) -> Seat:
    """The number by which the solver knows a seat of the table."""
    assert seat is not None
    return Seat(view.order.index(seat))


def sitters_of(view: MariasView) -> int:
    """How many pay and collect without holding cards."""
    rules = view.rules
    assert isinstance(rules, VolenyRules | LicitovanyRules | KrizovyRules)
    return rules.seats - len(view.order) if rules.sitter_pays else 0


def stakes_of(view: MariasView, contract: Contract) -> Stakes:
    rules, declarer = view.rules, place_of(view, contract.declarer)
    doublers = {word.seat for word in view.fleks if word.flek is not Flek.NO} - {contract.declarer}
    if rules.limit_rises and len(doublers) == 2:
        rules = with_raised_limit(rules)
    return Stakes(
        replace(contract, declarer=declarer, partner=None),
        rules,
        players=len(view.order),
        leader=declarer if contract.trumps is None else Seat(0),
        called=view.called if isinstance(view, KrizovyView) else None,
        sitters=sitters_of(view),
    )


def plays_of(view: MariasView) -> list[tuple[Seat, Card]]:
    done = (play for trick in view.tricks for play in zip(trick.seats, trick.cards, strict=True))
    return [*done, *(view.trick or {}).items()]


def open_position(view: MariasView, hands: OpenHands) -> Position:
    assert view.contract is not None
    plays = plays_of(view)
    dealt = [[*hands[seat], *(card for s, card in plays if s == seat)] for seat in view.order]
    return Position(stakes_of(view, view.contract), dealt, [card for _, card in plays])


class Whereabouts:
    """The cards that each seat may have held before the first lead, and that may be the talon."""

    def __init__(self, seats: Iterable[Seat]) -> None:
        self.hands = {seat: set(PACK) for seat in seats}
        self.talon = set(PACK)

    def give(self, seat: Seat | None, cards: Collection[Card]) -> None:
        """The cards are nowhere else. `None` is the talon."""
        for place, possible in (*self.hands.items(), (None, self.talon)):
            if place != seat:
                possible.difference_update(cards)
        if seat is None:
            self.talon = set(cards)


def whereabouts_before_contract(view: MariasView, question: Question) -> Whereabouts:
    """The seat's own place is left open to other cards, since some may be yet to come."""
    known = Whereabouts(view.order)
    known.give(view.seat, view.hand)
    if question.word in ("gameType", "betlType"):
        known.give(None, view.discarded)
    elif question.word == "barva":
        known.talon -= SHARP_CARDS
    return known


def whereabouts_of(view: MariasView) -> Whereabouts:
    """All that follows from the rules, once the contract is public."""
    contract, plays, known = view.contract, plays_of(view), Whereabouts(view.order)
    assert contract is not None
    assert view.seat is not None
    own = [*view.hand, *(card for seat, card in plays if seat == view.seat)]
    known.hands[view.seat] = set(own)
    known.give(view.seat, own)
    gone: set[Card] = set()
    for seat, card, denied in _denials(view, contract):
        gone.add(card)
        known.give(seat, [card])
        known.hands[seat] -= denied - gone
    for card, seat in _located(view, contract):
        known.give(seat, [card])
    if contract.trumps is not None:
        known.talon -= {*SHARP_CARDS, *contract.announced_sevens}
    if view.seat == contract.declarer:
        known.give(None, view.discarded)
    elif view.discarded and (contract.main.part is Part.BETL or view.seat != view.order[0]):
        # The declarer took this seat's discard. Only a forhont's can change hands twice.
        for seat in set(view.order) - {contract.declarer}:
            known.hands[seat] -= set(view.discarded)
    if isinstance(view, KrizovyView) and view.called is not None:
        for seat, side in view.sides.items():
            if side is Side.DEFENCE:
                known.hands[seat].discard(view.called)
    return known


def _located(view: MariasView, contract: Contract) -> Iterator[tuple[Card, Seat]]:
    yield from view.shown.items()
    for marriage in view.marriages:
        yield from ((c, marriage.seat) for c in PACK if c.suit is marriage.suit and spouse(c))
    # From its third rung up, licitovaný lets a declarer announce sevens without having them.
    on_trust = isinstance(view, LicitovanyView) and contract.main.part is not Part.HRA
    if view.seven_holder is not None and contract.trump_seven is not None and not on_trust:
        yield contract.trump_seven, view.seven_holder
    if isinstance(view, KrizovyView):
        yield from ((card, seat) for seat, hand in view.open_hands.items() for card in hand)
        if view.called is not None and contract.partner is not None:
            yield view.called, contract.partner


def declarer_has_marriage(view: MariasView) -> bool:
    main = view.contract.main if view.contract else None
    own_sto = main is not None and (main.part, main.owner) == (Part.STO, Side.DECLARER)
    return own_sto and isinstance(view, VolenyView)


def _denials(view: MariasView, contract: Contract) -> Iterator[tuple[Seat, Card, set[Card]]]:
    """Each card played, with the cards that its player would have had to play or to announce."""
    trumps, married = contract.trumps, {marriage.suit for marriage in view.marriages}
    tricks = [dict(zip(trick.seats, trick.cards, strict=True)) for trick in view.tricks]
    for number, trick in enumerate([*tricks, view.trick or {}]):
        cards, tricks_left = list(trick.values()), len(PACK) // len(view.order) - number
        for at, (seat, card) in enumerate(trick.items()):
            denied = _shirked(cards[: at + 1], trumps)
            if trumps is not None and card.suit not in married and (other := spouse(card)):
                denied.add(other)
            if seat == view.seven_holder and card in contract.held_back(seat, tricks_left):
                denied |= {other for other in PACK if other.suit is card.suit}
            yield seat, card, denied


def _shirked(trick: Sequence[Card], trumps: Suit | None) -> set[Card]:
    """The cards that the duties would have put before the last one of `trick`."""
    card, led, strength = trick[-1], trick[0].suit, strengths(trumps)
    lacking = set() if card.suit is led else {led, trumps} - {card.suit}
    shirked = {other for other in PACK if other.suit in lacking}
    best = winning_card(trick, trumps)
    if best != card and best.suit is card.suit:
        shirked |= {c for c in PACK if c.suit is best.suit and strength[c] > strength[best]}
    return shirked
