"""Whether the two solvers agree, and how fast they are.

docs/bot-authors/strong-bot.md has the figures.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random

from harness.moments import moments
from harness.random_positions import CONTRACTS, random_position
from marias.bots.solver import Position, compiled, plain
from marias.bots.strong.facts import open_position
from marias.bots.voleny import play_voleny
from marias.games.voleny import VOLENY


def disagreements(positions: int) -> int:
    random, total = Random(1), 0
    for name in CONTRACTS:
        tried = (random_position(name, random.randint(2, 4), random) for _ in range(positions))
        wrong = sum(compiled.solve_cards(each) != plain.solve_cards(each) for each in tried)
        print(f"{name}: {wrong} of {positions} positions differ", flush=True)
        total += wrong
    return total


def trump_deals() -> Iterator[Position]:
    """Whole deals, as the normal bots bid them."""
    for seed in count():
        for moment in moments(VOLENY, VOLENY.rules(play="always"), seed, play_voleny):
            if moment.question.word == "put":
                if moment.view.trumps is not None:
                    yield open_position(moment.view, moment.hands)
                break


def timed(solve: Callable[[Position], int], position: Position) -> tuple[float, int]:
    start, value = time.process_time(), solve(position)
    return time.process_time() - start, value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=2000, help="to compare for each contract")
    parser.add_argument("--deals", type=int, default=300, help="whole deals to time in C")
    parser.add_argument("--python-deals", type=int, default=3, help="and in Python")
    options = parser.parse_args()
    if not 1 <= options.python_deals < options.deals or options.positions < 0:
        parser.error("--python-deals must be from 1 to below --deals, and --positions at least 0")
    wrong, deals = disagreements(options.positions), list(islice(trump_deals(), options.deals))
    in_c = [timed(compiled.solve, deal) for deal in deals]
    times = [seconds * 1e3 for seconds, _ in in_c]
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"A whole deal in C: median {median:.2f} ms, 95th percentile {slow:.1f} ms", flush=True)
    ratios = []
    for deal, (seconds, value) in zip(deals[: options.python_deals], in_c, strict=False):
        python_seconds, python_value = timed(plain.solve, deal)
        ratios.append(python_seconds / seconds)
        wrong += python_value != value
    print(f"C is faster: median {statistics.median(ratios):.0f}×, least {min(ratios):.0f}×")
    sys.exit(f"The solvers differ in {wrong} positions." if wrong else 0)


if __name__ == "__main__":
    main()
