"""Which cards may go on the pile."""

from typing import NamedTuple

from marias.games import Card, Rule, Suit
from marias.games.maumau.rules import DEBT_RANK, MauMauRules

MATCH = Rule("match", "the card must match the top card's suit or rank", about_card=True)
FOLLOW_WISH = Rule("followWish", "the card must be of the suit wished for", about_card=True)
PENALTY_FIRST = Rule("penaltyFirst", "you must draw the penalty first", about_card=True)
ONLY_SEVEN = Rule("onlySeven", "only a 7 passes a penalty on", about_card=True)
ONLY_SKIP = Rule("onlySkip", "only a card of the same rank passes a skip on", about_card=True)
WILD_ON_WILD = Rule("wildOnWild", "a wild card may not go on another", about_card=True)
WILD_LAST = Rule("wildLast", "your last card may not be a wild card", about_card=True)


class Demand(NamedTuple):
    """What the pile asks of the next player."""

    top: Card
    wish: Suit | None = None
    debt: int = 0
    skip: bool = False

    def objection(self, card: Card, rules: MauMauRules, *, last: bool) -> Rule | None:
        """Why `card` does not fit. `last` says that it is its holder's only one."""
        if self.debt:
            if not rules.seven_stacks:
                return PENALTY_FIRST
            return None if card.rank is DEBT_RANK else ONLY_SEVEN
        if self.skip:
            return None if card.rank is rules.skip_rank else ONLY_SKIP
        if card.rank is rules.wild_rank:
            if last and not rules.wild_last:
                return WILD_LAST
            return WILD_ON_WILD if self.top.rank is card.rank and not rules.wild_on_wild else None
        if self.wish is not None:
            return None if card.suit is self.wish else FOLLOW_WISH
        return None if card.suit is self.top.suit or card.rank is self.top.rank else MATCH
