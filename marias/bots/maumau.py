"""A Mau-Mau player that counts the cards played and plans its last moves."""

import functools
from random import Random

from marias.games import PACK, Answer, Card, Question, Suit
from marias.games.maumau.demand import Demand
from marias.games.maumau.messages import Put, PutWithMau
from marias.games.maumau.rules import DEBT_CARDS, DEBT_RANK
from marias.games.maumau.scoring import pips
from marias.games.maumau.view import MauMauView
from marias.games.seating import round_from

PLANNED_CARDS = 4
"""From a hand of this size down, every order of playing it is tried."""

# How likely a player is to hold a suit on which they drew, against any other suit.
_AFTER_DRAWING = 0.3

# What a move is worth, in cards that can follow it.
_GOING_OUT = 12.0
_WILD_IN_HAND = 4.0
_HINDERING = 4.0
_PIP = 0.03


def play_maumau(view: MauMauView, question: Question, random: Random) -> Answer:
    """Play a card whenever one fits, and never forget to say MAU."""
    puts = [answer for answer in question.answers if isinstance(answer, Put)]
    if not puts:
        return question.answers[0]
    puts = [put for put in puts if isinstance(put, PutWithMau)] or puts
    if view.stock + len(view.pile) <= DEBT_CARDS:
        # The next player would draw the very sevens that have been played, and play them back.
        puts = [put for put in puts if put.card.rank is not DEBT_RANK] or puts
    outlook = _Outlook(view, question)
    return max(random.sample(puts, len(puts)), key=outlook.worth)


class _Outlook:
    """What follows from one position, as far as its player can tell."""

    def __init__(self, view: MauMauView, question: Question) -> None:
        self._rules, self._hand = view.rules, frozenset(view.hand)
        holders = [seat for seat, size in view.hand_sizes.items() if size]
        rival = round_from(question.seat, holders, view.direction)[0]
        self._rivals = len(holders) - 1
        self._rivals_cards = view.hand_sizes[rival]
        seen = self._hand.union(view.pile)
        weights = {
            card: _AFTER_DRAWING if card.suit is view.drew_on.get(rival) else 1.0
            for card in PACK
            if card not in seen
        }
        scale = self._rivals_cards / (sum(weights.values()) or 1)
        self._held = {card: min(1.0, weight * scale) for card, weight in weights.items()}
        """For each unseen card, the chance that the next player has it."""
        self._replies = functools.cache(self._count_replies)
        self._chance_after = functools.cache(self._plan)

    def worth(self, put: Put) -> float:
        rules, rest, demand = self._rules, self._hand - {put.card}, Demand(put.card, put.wish)
        plain = [card for card in rest if card.rank is not rules.wild_rank]
        worth = sum(not demand.objection(card, rules, last=False) for card in plain) / 2
        worth += _HINDERING * self._hindrance(demand) / self._rivals_cards
        if rules.scoring == "pips":
            worth += _PIP * pips([put.card])
        if put.card.rank is rules.wild_rank:
            worth -= _WILD_IN_HAND
            if not plain and not rules.wild_last:
                return worth
        if len(self._hand) <= PLANNED_CARDS:
            worth += _GOING_OUT * self._chance_after(rest, demand)
        return worth

    def _hindrance(self, demand: Demand) -> float:
        """The chance that the next player gets no nearer to winning."""
        if not self._rivals:
            return 0.0
        if demand.top.rank in (DEBT_RANK, self._rules.skip_rank):
            return 1.0
        return self._replies(demand)[demand]

    def _count_replies(self, demand: Demand) -> dict[Demand, float]:
        """What the pile may ask for after the next player's turn, and how likely each is."""
        rules, rank = self._rules, demand.top.rank
        misses_turn = rank is rules.skip_rank or (
            rank is DEBT_RANK and not rules.play_after_penalty
        )
        if self._rivals <= misses_turn:
            return {demand: 1.0}
        unchanged, replies = 1.0, {}
        for card, held in self._held.items():
            if not demand.objection(card, rules, last=self._rivals_cards == 1):
                unchanged *= 1 - held
                replies[Demand(card)] = held
        scale = (1 - unchanged) / (sum(replies.values()) or 1)
        return {demand: unchanged} | {reply: held * scale for reply, held in replies.items()}

    def _plan(self, hand: frozenset[Card], demand: Demand) -> float:
        """The chance of shedding `hand` without a draw, once the next player has met `demand`."""
        if not hand:
            return 1.0
        prospects = sorted(((self._prospect(hand, card), card) for card in hand), reverse=True)
        chance = 0.0
        for reply, likelihood in self._replies(demand).items():
            for prospect, card in prospects:
                if not reply.objection(card, self._rules, last=len(hand) == 1):
                    chance += likelihood * prospect
                    break
        return chance

    def _prospect(self, hand: frozenset[Card], card: Card) -> float:
        """The chance of shedding `hand` when `card` goes first."""
        rest = hand - {card}
        wishes: set[Suit | None] = {None}
        if card.rank is self._rules.wild_rank and rest:
            wishes = {other.suit for other in rest}
        return max(self._chance_after(rest, Demand(card, wish)) for wish in wishes)
