"""A contract as it would stand after a bid, and what it brings once the others have replied."""

import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from marias.bots.solver import Stakes
from marias.bots.solver.encoding import NUMBERINGS, Bet, Tell, encode_terms, points_price, split
from marias.bots.strong.facts import SHARP_CARDS
from marias.bots.strong.nets import habits_for
from marias.bots.strong.tells import declaring, raising
from marias.games.marias_core.bill import is_played, net, unplayed_bill
from marias.games.marias_core.contract import Part, Side, Stake

Raises = tuple[int, ...]
"""How often the points and the feat are doubled from here on."""

_REPLIES = ((0, 0), (1, 0), (0, 1), (1, 1))


class _Outcome(NamedTuple):
    on_points: float
    on_feat: float
    unplayed: float = 0


class Offer:
    """`repliers` are the places that may still double each part. `side` is the bidder's."""

    def __init__(
        self, stakes: Stakes, side: Side, repliers: Mapping[Part, Collection[int]]
    ) -> None:
        self.stakes, self.terms = stakes, encode_terms(stakes)
        self.habits, self.declaration = habits_for(stakes), declaring(stakes)
        self.sevens = stakes.contract.announced_sevens
        self.kept = NUMBERINGS[stakes.contract.trumps].mask(
            (*self.sevens, *(SHARP_CARDS if stakes.contract.trumps else ()))
        )
        """The cards that may not be discarded."""
        self._side = side
        self._parts = split(stakes.contract)

        def reply_to(stake: Stake | None) -> Tell:
            if stake is None or stake.fleks >= stakes.rules.max_flek:
                return raising(stakes, stakes.contract.main, places=())
            return raising(stakes, stake, repliers[stake.part])

        self.bet = Bet(points_price(self._parts[0]), *map(reply_to, self._parts))
        self._choices = [list(map(self._outcome, self._answers(reply))) for reply in _REPLIES]

    @classmethod
    def opening(cls, stakes: Stakes) -> "Offer":
        """A contract just declared, which anyone on the other side may double."""
        return cls(stakes, Side.DECLARER, dict.fromkeys(Part, range(stakes.players)))

    def value(self, branches: Sequence[Sequence[float]], feat_price: float) -> float:
        """`feat_price` is the one at which the branches were counted."""
        total, feat_scale, limit = 0.0, self.terms.feat.price / feat_price, self.terms.limit
        for (_, share, points, feat), choices in zip(branches, self._choices, strict=True):
            if not share:
                continue
            best, most = -inf, limit * abs(share)
            for on_points, on_feat, unplayed in choices:
                best = max(
                    best, on_points * points + on_feat * feat * feat_scale + unplayed * share
                )
            total += min(max(best, -most), most)
        return total

    def _answers(self, reply: Raises) -> list[Raises]:
        """The bidder may let each doubling by the other side stand, or double once more."""

        def levels(stake: Stake | None, raised: int) -> Raises:
            if stake is None or not raised or stake.doubler is self._side:
                return (raised,)
            return (1, 2) if stake.fleks + 2 <= self.stakes.rules.max_flek else (1,)

        return list(itertools.product(*map(levels, self._parts, reply)))

    def _outcome(self, raises: Raises) -> _Outcome:
        main, *seven = (
            replace(stake, fleks=stake.fleks + times)
            for stake, times in zip(self._parts, raises, strict=True)
            if stake is not None
        )
        contract = replace(self.stakes.contract, main=main, seven=seven[0] if seven else None)
        if not is_played(contract, self.stakes.rules):
            return _Outcome(0, 0, net(unplayed_bill(contract, self.stakes.rules)))
        return _Outcome(self.terms.red * 2 ** raises[0], self.terms.red * 2 ** raises[1])
