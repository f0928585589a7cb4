"""Takes out the luck of the cards that the forhont had not seen when A and B chose differently.

Until another seat has had a say, those cards lie at random. So whatever is computed from them, less
its mean over new shuffles of them, has the expectation 0 and can be subtracted from a gain without
bias. What is computed here is a cheap guess at how much better A's opening does than B's.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from marias.bots import Hindsight, Strategy
from marias.games import Answer, Question, Rules, Seat, Setup, Shuffle
from marias.games.game import AnyGame
from marias.games.marias_core.answers import Discard, PickTrump
from marias.games.state import Hands

FORHONT = Seat(0)
FIRST_PACKETS = {"voleny": 7, "krizovy": 4}
"""The games whose forhont chooses before the others speak, and on how many cards."""

_PICKING = ("trumf", "call")
_OPENING = (*_PICKING, "talon", "gameType", "betlType")
_TAKEOVERS = ("rotate", "barva", "higher")
_SHUFFLES = 10
_TRUST = 0.75
"""The guess is rough, so subtracting all of it would add more noise than it takes out."""

Opening = Sequence[tuple[Question, Answer]]
"""The forhont's choices up to the contract, at a table where nobody takes the game over."""


def is_opening(question: Question) -> bool:
    return question.seat == FORHONT and question.word in _OPENING


def quiet_answer(question: Question) -> Answer:
    return next((answer for answer in question.answers if not answer.bold), question.answers[0])


@dataclass(frozen=True)
class Luck:
    game: AnyGame
    rules: Rules
    by_rule: Strategy
    hindsight: Hindsight

    def of(self, a: Opening, b: Opening, hands: Hands, random: Random) -> float:
        """What the unseen cards gave the forhont of A beyond that of B. On average it is 0."""
        picks = [[move for move in opening if move[0].word in _PICKING] for opening in (a, b)]
        if _gist(picks[0]) != _gist(picks[1]):
            (a, b), seen = picks, FIRST_PACKETS[self.game.name]
        elif _gist(a) != _gist(b):
            seen = len(hands[FORHONT])
        else:
            return 0.0

        def lead(dealt: Hands) -> float:
            return self._guess(a, dealt) - self._guess(b, dealt)

        usual = fmean(lead(_reshuffled(hands, seen, random)) for _ in range(_SHUFFLES))
        return _TRUST * (lead(hands) - usual)

    def _guess(self, opening: Opening, hands: Hands) -> float:
        """The forhont's money if rule-based bots bid on, and the cards are played open."""
        seats = tuple(map(Seat, range(self.rules.seats)))
        deal = self.game.deal(self.rules, Setup(seats, Shuffle(b""), prepared=hands))
        views = {seat: self.game.view(self.rules, seat) for seat in seats}
        chosen, random = [answer for _, answer in opening], Random(0)
        while (question := deal.question) is not None:
            for event, audience in deal.take_notices():
                for seat in audience or seats:
                    views[seat].see(event)
            view = views[question.seat]
            if question.word == "put":
                return max(self.hindsight(view, question, deal.layout().hands).values(), default=0)
            if question.word in _TAKEOVERS:
                answer = quiet_answer(question)
            else:
                answer = chosen.pop(0) if chosen else self.by_rule(view, question, random)
            deal.apply(question.seat, answer)
        assert deal.result is not None
        return deal.result.payments[FORHONT]


def _gist(opening: Opening) -> list[object]:
    """Openings that differ only in the card shown or in the discard have much the same luck."""
    return [
        answer.card.suit if isinstance(answer, PickTrump) else answer
        for _, answer in opening
        if not isinstance(answer, Discard)
    ]


def _reshuffled(hands: Hands, seen: int, random: Random) -> Hands:
    cards = [card for hand in hands for card in hand]
    pack = iter(cards[:seen] + random.sample(cards[seen:], len(cards) - seen))
    return tuple(tuple(next(pack) for _ in hand) for hand in hands)
