"""Putting a price on bids, by playing the deal out in many worlds."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

from marias.bots import OpenHands
from marias.bots.solver import _native
from marias.bots.solver.encoding import NUMBERINGS, Draw, Knowledge
from marias.bots.strong.facts import place_of, stakes_of
from marias.bots.strong.knowledge import knowing_only
from marias.bots.strong.offers import Offer
from marias.games import PACK, Card
from marias.games.marias_core.contract import Contract, Part
from marias.games.marias_core.view import MariasView

K = TypeVar("K", bound=Hashable)
Pair = tuple[Card, ...]

_FEWEST_WORLDS = 6
_ALL_TRICKS = 10
_COST_OF_SOLVING = 8
"""How many worlds can be played by habit in the time that one takes with open hands."""
_WHOLE_PACK = (1 << len(PACK)) - 1


class Judge:
    """Serves one decision. Counts of worlds are those at full effort.

    The oracle's judge has the real `hands`, so it needs one world, and plays that one perfectly.
    """

    def __init__(
        self, view: MariasView, random: Random, effort: float, hands: OpenHands | None = None
    ) -> None:
        self.view, self.hands, self._effort = view, hands, effort
        self.place = place_of(view, view.seat)
        self.seed = random.getrandbits(64)

    def opening(self, contract: Contract, called: Card | None = None) -> Offer:
        return Offer.opening(stakes_of(self.view, contract, called))

    def values(
        self, offers: Mapping[K, Offer], knowledge: Knowledge, worlds: int, salt: int = 0
    ) -> dict[K, float]:
        """The same `salt` gives the same worlds, in which options are best compared."""
        alike = defaultdict(list)
        for key, offer in offers.items():
            feat = offer.terms.feat
            alike[feat.kind, feat.owner, offer.terms.points.kind if self.hands else 0].append(key)
        values = {}
        for keys in alike.values():
            first, bets = offers[keys[0]], tuple(offers[key].bet for key in keys)
            told = knowledge._replace(terms=first.terms)
            drawn, open_tricks = self._depth(first, worlds)
            results = _native.weigh_bets(told, Draw(self.seed ^ salt, drawn), open_tricks, bets)
            for key, branches in zip(keys, results, strict=True):
                values[key] = offers[key].value(branches, first.terms.feat.price)
        return values

    def own_values(
        self,
        offers: Mapping[K, Offer],
        cards: Iterable[Card],
        talon: Pair,
        worlds: int,
        salt: int = 0,
    ) -> dict[K, float]:
        """Of declaring these offers, which have the same trumps, with `cards` less `talon`."""
        first = next(iter(offers.values()))
        stakes = first.stakes
        numbering = NUMBERINGS[stakes.contract.trumps]
        gone, held = numbering.mask(talon), numbering.mask({*cards, *talon})
        others = [_WHOLE_PACK & ~held] * 4
        if self.hands:
            others[: stakes.players] = [numbering.mask(self.hands[s]) for s in self.view.order]
        others[self.place] = held & ~gone
        knowledge = knowing_only(first.terms, first.habits, self.place, (*others, gone))
        return self.values(offers, knowledge, worlds, salt)

    def likely_discards(
        self, offer: Offer, cards: Collection[Card], most: int = 1, keep: Iterable[Card] = ()
    ) -> list[Pair]:
        """The legal ones that players usually make for this contract, the most usual first."""
        numbering = NUMBERINGS[offer.stakes.contract.trumps]
        held, spare = numbering.mask(cards), _WHOLE_PACK & ~(offer.kept | numbering.mask(keep))
        pairs = _native.rank_discards(offer.terms, offer.declaration, held, spare, most)
        return [(numbering.cards[low], numbering.cards[high]) for low, high in pairs]

    def cards_to_come(
        self, size: int, samples: int, weight: Callable[[Card], float] = lambda card: 1
    ) -> list[list[Card]]:
        """Guesses at the talon, or at the rest of the deal. The oracle has one, and it is right."""
        unseen = [card for card in PACK if card not in self.view.hand]
        if self.hands:
            return [[c for c in unseen if not any(c in hand for hand in self.hands.values())]]
        random = Random(self.seed)
        weights = {card: odds for card in unseen if (odds := weight(card))}
        return [
            sorted(weights, key=lambda card: random.expovariate(weights[card]))[:size]
            for _ in range(max(2, self._scaled(samples)))
        ]

    def _scaled(self, count: int) -> int:
        return round(count * self._effort)

    def _depth(self, offer: Offer, worlds: int) -> tuple[int, int]:
        """How many worlds to play, and how many of their last tricks with open hands."""
        if self.hands:
            return 1, _ALL_TRICKS
        open_tricks = 0
        # The hands of a betl among four are turned up after the first trick.
        if offer.stakes.players == 4 and offer.stakes.contract.main.part is Part.BETL:
            worlds, open_tricks = worlds // _COST_OF_SOLVING, len(self.view.hand) - 1
        return max(_FEWEST_WORLDS, self._scaled(worlds)), open_tricks


def race(
    candidates: Iterable[K], stages: Sequence[tuple[int, Callable[[K], float]]]
) -> dict[K, float]:
    """Value the best few of each stage again in the next, which is slower and more exact.

    A stage is how many may enter, and how to value one. A loser never ends above a finalist.
    """
    values = dict.fromkeys(candidates, 0.0)
    entrants = list(values)
    for size, appraise in stages:
        entrants = sorted(entrants, key=lambda key: -values[key])[:size]
        fresh = {key: appraise(key) for key in entrants}
        shift = min(fresh.values()) - min(values[key] for key in entrants)
        values = {key: fresh.get(key, value + min(shift, 0)) for key, value in values.items()}
    return values
