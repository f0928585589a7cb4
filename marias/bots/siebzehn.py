"""A player of Siebzehn und Vier that works out its odds from the cards not yet seen."""

import functools
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from random import Random

from marias.games import PACK, Answer, Card, Question, Rank
from marias.games.siebzehn.messages import Draw, Stake, Stand
from marias.games.siebzehn.rules import TARGET
from marias.games.siebzehn.view import SiebzehnView

_ACE = 11
_TWO_ACES = TARGET + 1
"""In place of a total: better than any."""
_BUST = 0
"""In place of a total: worse than any."""

# The share of its chips that the bot stakes for each chip of expected gain on a chip.
_DARING = 0.3

Chances = Mapping[int, float]
Payoff = Callable[[int], float]
"""The expected gain from ending on a total."""


def play_siebzehn(view: SiebzehnView, question: Question, random: Random) -> Answer:
    odds = _Odds(view)
    payoff = odds.bankers_payoff() if question.seat == view.banker else odds.players_payoff()
    by_drawing = odds.gain_by_drawing(payoff)
    stakes = [answer for answer in question.answers if isinstance(answer, Stake)]
    if stakes:
        wanted = _DARING * by_drawing * view.chips[question.seat]
        return min(stakes, key=lambda stake: abs(stake.chips - wanted))
    return Draw() if by_drawing > payoff(view.total) else Stand()


def _stands_on(total: int) -> float:
    """How likely another player is to stop: hardly ever up to 12, and always from 18."""
    return min(max((total - 12) / 6, 0.02), 1.0)


class _Odds:
    """Every draw is reckoned from the cards unseen now, as if each were put back."""

    def __init__(self, view: SiebzehnView) -> None:
        self._view, self._rules = view, view.rules
        unseen = [card for card in PACK if card not in view.seen and card not in view.hand]
        counts = Counter(view.rules.total([card]) for card in unseen)
        self._next_card = {value: count / len(unseen) for value, count in counts.items()}

    def gain_by_drawing(self, payoff: Payoff) -> float:
        """The expected gain from taking a card and then playing on as well as possible."""

        def draw(total: int, lone_ace: bool = False) -> float:
            outcomes = self._after_a_card(total, lone_ace)
            return sum(chance * best(outcome) for outcome, chance in outcomes.items())

        @functools.cache
        def best(total: int) -> float:
            return max(payoff(total), draw(total)) if _BUST < total < TARGET else payoff(total)

        return draw(self._view.total, [card.rank for card in self._view.hand] == [Rank.ESO])

    def players_payoff(self) -> Payoff:
        """For each chip staked."""
        assert self._view.banker is not None
        bankers: dict[int, float] = defaultdict(float)
        for endings in self._endings(self._view.shown.get(self._view.banker, ())).values():
            for total, chance in endings.items():
                bankers[total] += chance

        def payoff(total: int) -> float:
            if total in (_BUST, _TWO_ACES):
                return -1 if total == _BUST else self._rules.two_aces_pay
            return sum(chance * self._duel(total, banker) for banker, chance in bankers.items())

        return payoff

    def bankers_payoff(self) -> Payoff:
        """Against all waiting stakes, each hand judged by how many cards it stood on."""
        endings = self._endings(())
        at_stake: dict[int, float] = defaultdict(float)
        for seat, stake in self._view.stakes.items():
            possible = endings.get(self._view.hand_sizes[seat], {})
            standing = {t: chance for t, chance in possible.items() if _BUST < t <= TARGET}
            for total, chance in (standing or {TARGET: 1.0}).items():
                at_stake[total] += stake * chance / (sum(standing.values()) or 1)
        return lambda own: -sum(chips * self._duel(t, own) for t, chips in at_stake.items())

    def _duel(self, player: int, banker: int) -> int:
        """What a standing player gains on a chip."""
        if player == banker and self._rules.ties == "push":
            return 0
        return 1 if player > banker else -1

    def _after_a_card(self, total: int, lone_ace: bool) -> Chances:
        outcomes: dict[int, float] = defaultdict(float)
        for value, chance in self._next_card.items():
            if lone_ace and value == _ACE:
                outcomes[_TWO_ACES] += chance
            else:
                outcomes[total + value if total + value <= TARGET else _BUST] += chance
        return outcomes

    def _endings(self, first: Sequence[Card]) -> dict[int, Chances]:
        """How another's hand may end, by its number of cards. `first` is its open card, if any."""
        endings: dict[int, Chances] = {}
        drawing: Chances = {self._rules.total(first): 1.0} if first else self._next_card
        size = 1
        while sum(drawing.values()) > 1e-4:
            reached: dict[int, float] = defaultdict(float)
            for total, chance in drawing.items():
                for outcome, odds in self._after_a_card(total, size == 1 and total == _ACE).items():
                    reached[outcome] += chance * odds
            size += 1
            ended = {t: p * (1 if t == _BUST else _stands_on(t)) for t, p in reached.items()}
            endings[size] = ended
            drawing = {t: p - ended[t] for t, p in reached.items() if p > ended[t]}
        return endings
