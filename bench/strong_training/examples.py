"""Examples for the nets, from deals that the `normal` bots play among themselves."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from marias.bots import OpenHands
from marias.bots.solver import Stakes, _native
from marias.bots.solver.encoding import NUMBERINGS, encode_position, encode_terms
from marias.bots.strong.facts import SHARP_CARDS, open_position, stakes_of
from marias.bots.strong.nets import net_name
from marias.bots.strong.tells import ANNOUNCING, circumstances
from marias.games import PACK, Answer, Card, Question, Seat, Setup, Shuffle
from marias.games.marias_core.answers import Double, NameGame, Put
from marias.games.marias_core.contract import Flek, Part, Stake
from marias.games.marias_core.tricks import strengths
from marias.games.state import Hands
from marias.plugin import GamePlugin, Level

Choice = list[list[int]]
"""The active inputs of each alternative. The first is the one that was chosen."""

_RIVALS = 5


class Examples:
    def __init__(self, random: Random) -> None:
        self.by_net: dict[str, list[Choice]] = defaultdict(list)
        self._random = random

    def watch(self, plugin: GamePlugin, prepared: Hands | None, play_out: bool) -> None:
        """Learn from one deal. The cards of a trump game are played only if `play_out`."""
        game, rules, bot = plugin.game, plugin.game.rules(), plugin.bots[Level.NORMAL]
        seats = tuple(map(Seat, range(rules.seats)))
        deal = game.deal(rules, Setup(seats, Shuffle(self._random.randbytes(8)), prepared=prepared))
        views: list[Any] = [game.view(rules, seat) for seat in seats]
        while (question := deal.question) is not None:
            for event, audience in deal.take_notices():
                for seat in audience or seats:
                    views[seat].see(event)
            view = views[question.seat]
            if question.word == "put" and view.trumps and not play_out:
                return
            answer = bot(view, question, self._random)
            # A slanted deal would teach nothing true about the hands that play with trumps.
            if view.contract is not None and not (prepared and view.trumps):
                self._learn(view, question, answer, deal.layout().hands)
            deal.apply(question.seat, answer)

    def _learn(self, view: Any, question: Question, answer: Answer, hands: OpenHands) -> None:
        if isinstance(answer, Put) and len(question.answers) > 1:
            self._card(view, answer.card, hands)
        elif question.word == "vys":
            stakes = stakes_of(view, view.contract)
            if not view.fleks:
                talon = [card for card in PACK if not any(card in own for own in hands.values())]
                self._declaration(stakes, hands[view.contract.declarer], talon)
            self._raises(view, stakes, question, answer)

    def _card(self, view: Any, card: Card, hands: OpenHands) -> None:
        position, chosen = open_position(view, hands), NUMBERINGS[view.trumps].bits[card]
        options = _native.card_features(encode_position(position))
        options.sort(key=lambda option: option[0] != chosen)
        name = net_name("following" if view.trick else "leading", position.stakes)
        self.by_net[name].append([turn + own for _, turn, own in options])

    def _raises(self, view: Any, stakes: Stakes, question: Question, answer: Answer) -> None:
        """To pass is the alternative with no inputs, so that the net gives the odds of a raise."""
        contract, side = stakes.contract, view.contract.side(view.seat)
        deeds = [
            (Stake(Part(option.game), side, ANNOUNCING), answer == option)
            for option in question.answers
            if isinstance(option, NameGame)
        ]
        for stake, flek in zip(contract.stakes, (Flek.HRA, Flek.SEDMA), strict=False):
            if isinstance(answer, Double) and Double(flek) in question.answers:
                deeds.append((stake, answer.flek in (flek, Flek.BOTH)))
        for stake, raised in deeds:
            inputs = _hand_inputs(stakes, stake, view.hand, ())
            self.by_net[net_name("raising", stakes)].append(
                [inputs, []] if raised else [[], inputs]
            )

    def _declaration(self, stakes: Stakes, hand: Sequence[Card], talon: Sequence[Card]) -> None:
        """The real hand against random ones, against other discards, and against near misses."""
        random, held = self._random, [*hand, *talon]
        barred = SHARP_CARDS if stakes.contract.trumps else frozenset()

        def split(cards: Sequence[Card]) -> list[Card]:
            return sorted(random.sample(cards, len(cards)), key=barred.__contains__)[::-1]

        def near_miss() -> list[Card]:
            cards = list(held)
            cards[random.randrange(len(hand))] = random.choice([c for c in PACK if c not in held])
            return cards

        groups = [[split(random.sample(PACK, len(held))) for _ in range(_RIVALS)]]
        groups += [[near_miss()] for _ in range(3)]
        if talon:
            groups.append([split(held) for _ in range(_RIVALS)])
        for rivals in groups:
            self.by_net[net_name("declaring", stakes)].append(
                [
                    _hand_inputs(stakes, None, cards[: len(hand)], cards[len(hand) :])
                    for cards in (held, *rivals)
                ]
            )


def _hand_inputs(
    stakes: Stakes, stake: Stake | None, hand: Collection[Card], talon: Collection[Card]
) -> list[int]:
    mask = NUMBERINGS[stakes.contract.trumps].mask
    terms, bits = encode_terms(stakes), circumstances(stakes, stake)
    return _native.hand_features(terms, bits, mask(hand), mask(talon))


def slanted_deal(sizes: Sequence[int], random: Random) -> Hands:
    """One seat has low cards, or high ones: fair deals have too few betls and durchs."""
    slant = random.choice((-0.09, 0.2, 0.2))
    pack = sorted(PACK, key=lambda card: random.random() + slant * strengths(None)[card])
    lucky = random.randrange(3)
    own = [pack.pop() for _ in range(sizes[lucky])]
    random.shuffle(own)
    random.shuffle(pack)
    return tuple(
        tuple(own if seat == lucky else [pack.pop() for _ in range(size)])
        for seat, size in enumerate(sizes)
    )
