"""Fits the numbers of the Mariáš bots by self-play, and prints them as source to paste in.

`play` adjusts marias/bots/marias_core/values.py. `hands` then fits roles.py to that play.
Run it as `python -m bench.marias_tuning`.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from bench.marias_bots import mean, play
from marias.bots import Strategy
from marias.bots.krizovy import play_krizovy, role_of
from marias.bots.marias_core import roles, values
from marias.bots.marias_core.hand import Features, features, length
from marias.bots.marias_core.prospects import logistic
from marias.bots.marias_core.values import Values
from marias.bots.voleny import play_voleny
from marias.games import Answer, Question
from marias.games.krizovy import KRIZOVY
from marias.games.marias_core.answers import Double, NameGame
from marias.games.marias_core.contract import Flek, GameType, Side
from marias.games.marias_core.events import Item
from marias.games.voleny import VOLENY

SEVENS = (Item.SEDMA, Item.SEDMA_PROTI, Item.QUIET_SEDMA)
POINTS_PER_COIN = 8
"""How many trick points one unit of money won with the seven counts as."""
FIRST_CHANCE = Values._fields.index("unruffed")
STEP = 0.0004
RIDGE = 0.5

Styles = tuple[Values, Values]
"""For playing alone, and with a partner."""
Sample = tuple[Features, float]


def modest(question: Question) -> Question:
    """Keeps a deal a trump game."""
    if question.word in ("gameType", "vys"):
        return question
    return question._replace(answers=tuple(a for a in question.answers if not a.bold))


def styled(styles: Styles) -> Strategy:
    def answer(view: Any, question: Question, random: Random) -> Answer:
        values.ALONE, values.PARTNERED = styles
        if question.word == "vys":
            return Double(Flek.NO)
        return play_voleny(view, modest(question), random)

    return answer


def advantage(number: int, one: Styles, other: Styles) -> tuple[float, float]:
    """The points by which `one` outplays `other` on the same cards, alone and partnered."""
    rules = VOLENY.rules.parse(["play=always"])

    def points(declarer: Styles, defence: Styles) -> float:
        view = play(VOLENY, rules, number, [styled(declarer), *[styled(defence)] * 2]).views[0]
        sevens = sum(item.amount for item in view.bill if item.item in SEVENS)
        return view.trick_points[0] + POINTS_PER_COIN * sevens

    base = points(other, other)
    return points(one, other) - base, base - points(other, one)


def shifted(style: Values, direction: Sequence[float], amount: float) -> Values:
    def shift(index: int, value: float) -> float:
        if index >= FIRST_CHANCE:
            return min(1, max(0, value + 0.12 * amount * direction[index]))
        size = 0.2 if Values._fields[index].endswith(("rank", "suit_lead")) else 1.5
        return value + size * amount * direction[index]

    return Values(*(shift(index, value) for index, value in enumerate(style)))


def tune_play(deals: int) -> None:
    """Each deal is played with all values nudged both ways, and they drift to the better way."""
    random = Random(0)
    start = alone, partnered = values.ALONE, values.PARTNERED
    for number in range(deals):
        way = [random.choice((-1, 1)) for _ in Values._fields]
        up, down = ((shifted(alone, way, s), shifted(partnered, way, s)) for s in (1, -1))
        gains = advantage(-1 - number, up, down)
        alone = shifted(alone, way, STEP * gains[0])
        partnered = shifted(partnered, way, STEP * gains[1])
    trials = [advantage(number, (alone, partnered), start) for number in range(deals // 10)]
    for name, style, gains in zip(
        ("ALONE", "PARTNERED"), (alone, partnered), zip(*trials, strict=True), strict=False
    ):
        print(f"# Points gained a deal: {mean(gains)}")
        print(f"{name} = {Values(*(round(value, 2) for value in style))}")


def samples(deals: int) -> Iterator[tuple[str, str, Sample]]:
    """Hands and how they did. In every other deal, any seven with two more trumps is announced."""
    names = {id(role): name for name, role in vars(roles).items()}
    hands: dict[int, tuple[str, Features]] = {}

    def exploring(strategy: Strategy, sevens: bool) -> Strategy:
        def answer(view: Any, question: Question, random: Random) -> Answer:
            if question.word not in ("gameType", "vys"):
                return strategy(view, modest(question), random)
            own = roles.DECLARER if view.seat == view.leader else roles.DEFENDER
            role = role_of(view) if len(view.order) == 4 else own
            hands[view.seat] = names[id(role)], features(view.hand, view.trumps)
            sedma = NameGame(GameType.SEDMA)
            dares = sevens and sedma in question.answers and length(view.hand, view.trumps) > 2
            return sedma if dares else question.answers[0]

        return answer

    for game, strategy in (VOLENY, play_voleny), (KRIZOVY, play_krizovy):
        rules = game.rules.parse(["play=always"])
        for number in range(deals):
            table = [exploring(strategy, number % 2 == 0)] * rules.seats
            view = play(game, rules, -1 - number, table).views[0]
            side, seven = view.contract.side, view.contract.seven
            for seat, (name, counted) in hands.items():
                points = sum(p for s, p in view.trick_points.items() if side(s) is side(seat))
                yield name, "points", (counted, points)
                if seven and (seat == view.seven_holder or side(seat) is not seven.owner):
                    won = (view.bill[1].amount > 0) == (side(seat) is Side.DECLARER)
                    kind = "seven" if seat == view.seven_holder else "kill"
                    yield f"OF_{rules.seats}", kind, (counted, won)


def regression(data: Sequence[Sample], link: Callable[[float], float] | None) -> Features:
    """Least squares, or logistic regression, by Newton's method."""
    size = len(Features._fields)
    weights = Features(*[0.0] * size)
    for _ in range(8 if link else 1):
        rows = [[RIDGE * (i == j and i > 0) for j in range(size + 1)] for i in range(size)]
        for counted, result in data:
            guess = link(counted.weigh(weights)) if link else 0
            slope = guess * (1 - guess) if link else 1
            terms = [*(slope * count for count in counted), result - guess]
            for row, count in zip(rows, counted, strict=True):
                if count:
                    row[:] = [sum_ + count * term for sum_, term in zip(row, terms, strict=True)]
        for i in range(1, size):
            rows[i][size] -= RIDGE * weights[i]
        weights = Features(*(w + step for w, step in zip(weights, solved(rows), strict=True)))
    return Features(*(round(weight, 2 if link else 1) for weight in weights))


def solved(rows: list[list[float]]) -> list[float]:
    for i, pivot in enumerate(rows):
        pivot[:] = [value / pivot[i] for value in pivot]
        for row in rows:
            if row is not pivot:
                row[:] = [a - row[i] * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def fit_hands(deals: int) -> None:
    groups = defaultdict(list)
    for name, kind, sample in samples(deals):
        groups[name, kind].append(sample)
    for (name, kind), data in sorted(groups.items()):
        weights = regression(data, None if kind == "points" else logistic)
        print(f"{name} {kind}, from {len(data)} hands: Features{tuple(weights)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("play", "hands"))
    parser.add_argument("--deals", type=int, default=8000)
    options = parser.parse_args()
    (tune_play if options.what == "play" else fit_hands)(options.deals)


if __name__ == "__main__":
    main()
