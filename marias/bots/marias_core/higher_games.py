"""How likely a hand is to make a betl or a durch."""

from collections.abc import Collection
from functools import cache
from math import comb, prod

from marias.games import Card, Suit
from marias.games.marias_core.contract import HigherGame
from marias.games.marias_core.tricks import strengths

Ranks = tuple[int, ...]
"""Cards of one suit by their strength without trumps, from the lowest up."""

_STRENGTH = strengths(None)
_RANKS = range(8)

HOLE_FOUND = 0.85
"""The chance that the defence attacks a weak suit before the declarer is rid of it."""


def higher_game_chance(
    game: HigherGame, hand: Collection[Card], discarded: Collection[Card] = (), defenders: int = 2
) -> float:
    """The chance of making `game` with `hand`, leading to the first trick."""
    suits = [
        (own, _missing(own, gone))
        for own, gone in zip(_ranks(hand), _ranks(discarded), strict=True)
    ]
    if game is HigherGame.DURCH:
        return prod(suit_runs(own, out, defenders) for own, out in suits)
    safety = [suit_ducks(own, out, defenders) for own, out in suits]
    best_lead = max(
        _after_lead(own, out, defenders) / safe
        for (own, out), safe in zip(suits, safety, strict=True)
    )
    return prod(safety) * best_lead


def chance_after_discard(game: HigherGame, cards: Collection[Card]) -> float:
    """The chance with the best ten of twelve cards, found by dropping the worst card twice."""
    hand = sorted(cards, key=_STRENGTH.__getitem__, reverse=game is HigherGame.DURCH)
    gone: list[Card] = []
    chance = 0.0
    for _ in range(2):
        ends = {card.suit: card for card in hand}.values()
        chance, worst = max(
            (higher_game_chance(game, [c for c in hand if c != end], [*gone, end]), end)
            for end in ends
        )
        hand.remove(worst)
        gone.append(worst)
    return chance


def is_worth_a_talon(game: HigherGame, hand: Collection[Card]) -> bool:
    """A quick sieve. A talon is no better than being rid of the two worst cards for nothing."""
    return chance_after_discard(game, hand) > 0.5


@cache
def suit_ducks(own: Ranks, out: Ranks, defenders: int) -> float:
    """The chance that a betl is not caught in this suit. It is never quite 0.

    The declarer must beat a lower card, and is saved only if another defender must beat that too.
    """
    chance = 1.0
    elsewhere = 1 / defenders
    for spent, rank in enumerate(reversed(own)):
        lower = sum(other < rank for other in out)
        if lower:
            cover = max(0.0, len(out) - lower - spent - 0.5)
            exposed = 1 - (1 - elsewhere**cover) ** (1 + (lower - 1) / 2)
            chance *= 1 - HOLE_FOUND * exposed
    return chance


@cache
def suit_runs(own: Ranks, out: Ranks, defenders: int) -> float:
    """The chance that every card of this suit wins when it is led from the top."""
    stoppers = [other for other in out if own and other > own[0]]
    if not stoppers:
        return 1.0
    rounds = sum(rank > stoppers[-1] for rank in own)
    share, others = 1 / defenders, len(out) - 1
    return sum(
        comb(others, guards) * share**guards * (1 - share) ** (others - guards)
        for guards in range(min(rounds, others + 1))
    )


@cache
def _after_lead(own: Ranks, out: Ranks, defenders: int) -> float:
    """How safe the suit is after its best opening lead, which somebody must be able to beat."""
    return max(
        (
            suit_ducks(tuple(r for r in own if r != lead), out[:-1], defenders)
            for lead in own
            if out and lead < out[-1]
        ),
        default=0.0,
    )


def _ranks(cards: Collection[Card]) -> list[Ranks]:
    suits: dict[Suit, list[int]] = {suit: [] for suit in Suit}
    for card in cards:
        suits[card.suit].append(_STRENGTH[card])
    return [tuple(sorted(ranks)) for ranks in suits.values()]


@cache
def _missing(own: Ranks, gone: Ranks) -> Ranks:
    return tuple(rank for rank in _RANKS if rank not in own and rank not in gone)
