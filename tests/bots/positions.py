"""Positions of Mariáš for a bot to answer, reached by playing a real deal.

A hand is four words, for červené, kule, žaludy and zelené, in which X is the 10, J the spodek and
Q the svršek: `AX7 KQ - 98`. A single card is its suit's letter (c, k, z, l) and its rank: `kQ`.
"""

from random import Random

from marias.games import PACK, Card, Rank, Seat, Setup, Shuffle, Suit
from marias.games.marias_core.answers import Put

SUITS = dict(zip("ckzl", Suit, strict=True))
RANKS = dict(zip("789XJQKA", Rank, strict=True))


def card(word):
    return Card(SUITS[word[0]], RANKS[word[1]])


def cards(words):
    return tuple(map(card, words.split()))


def hand(words):
    suits = zip(Suit, words.split(), strict=True)
    return tuple(Card(suit, RANKS[rank]) for suit, ranks in suits for rank in ranks.strip("-"))


class Position:
    """Seat 0 is the forhont. A hand that is `None` or short is filled from the cards left."""

    def __init__(self, game, strategy, hands, settings=()):
        rules, self.strategy = game.rules.parse(settings), strategy
        given = [hand(own) if isinstance(own, str) else own or () for own in hands]
        assert len({c for own in given for c in own}) == sum(map(len, given)), "a card is in twice"
        rest = Shuffle(b"rest")(c for c in PACK if not any(c in own for own in given))
        prepared = tuple(
            (*own, *(rest.pop() for _ in range(size - len(own))))
            for own, size in zip(given, game.prepared_sizes, strict=True)
        )
        seats = tuple(map(Seat, range(rules.seats)))
        self.deal = game.deal(rules, Setup(seats, Shuffle(b""), prepared=prepared))
        self.views = [game.view(rules, seat) for seat in seats]
        self.say(self.deal.question.answers[0])

    def say(self, *answers):
        for answer in answers:
            self.deal.apply(self.deal.question.seat, answer)
            for event, audience in self.deal.take_notices():
                for view in self.views:
                    if audience is None or view.seat in audience:
                        view.see(event)
        return self

    def until(self, word):
        """Everyone gives the first modest answer, until this question is asked."""
        while self.deal.question.word != word:
            self.say(next(answer for answer in self.deal.question.answers if not answer.bold))
        return self

    def put(self, words):
        return self.until("put").say(*map(Put, cards(words)))

    @property
    def view(self):
        return self.views[self.deal.question.seat]

    def choice(self):
        return self.strategy(self.view, self.deal.question, Random(0))

    def bots_finish(self):
        while self.deal.question is not None:
            self.say(self.choice())
        return self.deal.result
