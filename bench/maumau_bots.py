"""How the bots of Mau-Mau and of 17 und 4 do against a player who answers at random.

    python bench/maumau_bots.py [--deals 10000] [--game 17und4] [--eager] [KEY=VALUE ...]

Two players play every shuffle twice, with seats swapped. The two deals of a shuffle are not
independent, so the 95% interval is taken over the means of such pairs.
"""

import argparse
import statistics
import time
from random import Random

from marias.bots import Strategy, play_at_random
from marias.games import Answer, Question, Refusal, Rules, Seat, Setup, Shuffle, View
from marias.games.game import AnyGame
from marias.games.maumau.messages import Put
from marias.plugin import Level, find_games

SEATS = (Seat(0), Seat(1))


def play_eagerly(view: View, question: Question, random: Random) -> Answer:
    """At random, but never drawing or passing in Mau-Mau while a card fits."""
    puts = [answer for answer in question.answers if isinstance(answer, Put)]
    return random.choice(puts or question.answers)


def score(
    game: AnyGame, rules: Rules, bot: Strategy, rival: Strategy, seat: Seat, seed: int
) -> int:
    """What the bot in `seat` scores in one deal."""
    deal = game.deal(rules, Setup(SEATS, Shuffle(str(seed).encode())))
    view, random = game.view(rules, seat), Random(f"{seed} {seat}")
    while (question := deal.question) is not None:
        for event, audience in deal.take_notices():
            if audience is None or seat in audience:
                view.see(event)
        strategy = bot if question.seat == seat else rival
        deal.apply(question.seat, strategy(view, question, random))
    assert deal.result is not None
    return deal.result.payments[seat]


def timed(strategy: Strategy, seconds: list[float]) -> Strategy:
    def play(*arguments):
        start = time.process_time()
        answer = strategy(*arguments)
        seconds.append(time.process_time() - start)
        return answer

    return play


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--game", choices=("maumau", "17und4"), default="maumau")
    parser.add_argument("--level", choices=(Level.EASY, Level.NORMAL), default=Level.NORMAL)
    parser.add_argument("--eager", action="store_true", help="the rival plays a card if it can")
    parser.add_argument("rules", nargs="*", metavar="KEY=VALUE")
    arguments = parser.parse_args()
    if arguments.deals < 4:
        parser.error("an interval takes at least 4 deals")
    plugin = find_games()[arguments.game]
    try:
        rules = plugin.game.rules.parse([*arguments.rules, "seats=2"])
    except Refusal as refusal:
        parser.error(str(refusal))
    seconds: list[float] = []
    bot = timed(plugin.bots[arguments.level], seconds)
    rival = play_eagerly if arguments.eager else play_at_random
    pairs = [
        statistics.fmean(score(plugin.game, rules, bot, rival, seat, seed) for seat in SEATS)
        for seed in range(arguments.deals // 2)
    ]
    mean, margin = statistics.fmean(pairs), 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5
    print(f"score a deal: {mean:.3f} ({mean - margin:.3f} to {mean + margin:.3f})")
    print(
        f"CPU a move: mean {1000 * statistics.fmean(seconds):.2f} ms, "
        f"99th percentile {1000 * statistics.quantiles(seconds, n=100)[-1]:.2f} ms"
    )


if __name__ == "__main__":
    main()
