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

_HOLE_FOUND = 0.65
"""The chance that the defence attacks a weak suit before the declarer is rid of it."""
_COVER_FAILS = 0.62
"""The chance that a higher card is with the attacker, or thrown away in time."""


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
    safety = [suit_ducks(own, out) for own, out in suits]
    best_lead = max(
        _after_best_lead(own, out) / safe for (own, out), safe in zip(suits, safety, strict=True)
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
def suit_ducks(own: Ranks, out: Ranks) -> float:
    """The chance that a betl is not caught in this suit. It is never quite 0.

    The declarer must beat a lower card, and is saved only if another defender must beat that too.
    """
    chance = 1.0
    for spent, rank in enumerate(reversed(own)):
        lower = sum(other < rank for other in out)
        covers = max(0.0, len(out) - lower - (spent + 1) / 3)
        caught = 1 - (1 - _COVER_FAILS**covers) ** lower
        chance *= 1 - _HOLE_FOUND * caught
    return chance


def suit_ducks_after(lead: int, own: Ranks, out: Ranks) -> float:
    """The same once `lead` is led and beaten."""
    return suit_ducks(tuple(rank for rank in own if rank != lead), out[:-1])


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
def _after_best_lead(own: Ranks, out: Ranks) -> float:
    beatable = (lead for lead in own if out and lead < out[-1])
    return max((suit_ducks_after(lead, own, out) for lead in beatable), default=0.0)


def _ranks(cards: Collection[Card]) -> list[Ranks]:
    suits: dict[Suit, list[int]] = {suit: [] for suit in Suit}
    for card in cards:
        suits[card.suit].append(_STRENGTH[card])
    return [tuple(sorted(ranks)) for ranks in suits.values()]


@cache
def _missing(own: Ranks, gone: Ranks) -> Ranks:
    return tuple(rank for rank in _RANKS if rank not in own and rank not in gone)
