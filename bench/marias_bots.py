"""How the bots of Mariáš bid, how strong they are and how fast.

docs/bot-authors/bots.md has the figures.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from marias.bots import Strategy, play_at_random
from marias.games import Refusal, Result, Seat, Setup, Shuffle
from marias.games.game import AnyGame
from marias.games.marias_core.contract import Side
from marias.plugin import GamePlugin, Level, find_games

GAMES = ("voleny", "licitovany", "krizovy")


class Played(NamedTuple):
    result: Result
    views: list[Any]
    thinking: dict[str, list[float]]
    """The CPU seconds of each answer, by the question's word."""


def play(game: AnyGame, rules: Any, number: int, strategies: Sequence[Strategy]) -> Played:
    """One deal. The same `number` gives the same cards, whoever plays them."""
    seats = tuple(map(Seat, range(rules.seats)))
    deal = game.deal(rules, Setup(seats, Shuffle(str(number).encode())))
    views = [game.view(rules, seat) for seat in seats]
    randoms = [Random(f"{number} {seat}") for seat in seats]
    thinking = defaultdict(list)
    while True:
        for event, audience in deal.take_notices():
            for seat in audience or seats:
                views[seat].see(event)
        if (question := deal.question) is None:
            assert deal.result is not None
            return Played(deal.result, views, thinking)
        seat, start = question.seat, time.process_time()
        # Always the same cut, or the cards would depend on who makes it.
        if question.word == "rotate":
            answer = question.answers[0]
        else:
            answer = strategies[seat](views[seat], question, randoms[seat])
        thinking[question.word].append(time.process_time() - start)
        deal.apply(seat, answer)


def mean(values: Sequence[float]) -> str:
    """With its 95% interval."""
    if len(values) < 2:
        return f"{values[0]:+.2f}" if values else "-"
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):+.2f} ± {margin:.2f}"


def report_contracts(deals: Sequence[Played]) -> None:
    groups = defaultdict(list)
    for result, views, _ in deals:
        declarer = result.declarers[0]
        made = views[declarer].outcome == "won"
        alone = len(views[declarer].order) == 4 and len(result.declarers) == 1
        name = result.contract + (" alone" if alone and views[declarer].trumps else "")
        row = views[declarer].played_out, made, result.payments[declarer]
        groups[name].append(row)
        groups["~all"].append(row)
    print("| Contract | Deals | Played out | Made | Declarer's net |\n|---|--:|--:|--:|--:|")
    for name, rows in sorted(groups.items()):
        played, made, nets = zip(*rows, strict=True)
        shares = f"{statistics.fmean(played):.0%} | {statistics.fmean(made):.0%}"
        print(f"| {name.lstrip('~')} | {len(rows)} | {shares} | {mean(nets)} |")


def report_fleks(deals: Sequence[Played]) -> None:
    """What a part brought in the end to a side that raised it, from each opponent."""
    gains = defaultdict(list)
    for result, views, _ in deals:
        view = views[result.declarers[0]]
        stakes = view.contract.stakes if view.contract else ()
        for stake, item in zip(stakes, view.bill, strict=False):
            owners = item.amount if stake.owner is Side.DECLARER else -item.amount
            if stake.owner is Side.DEFENCE:
                gains["proti"].append(owners)
            if stake.fleks >= 1:
                gains["flek"].append(-owners)
            if stake.fleks >= 2:
                gains["re"].append(owners)
    print("\n| Raise | Times | Gain on that part |\n|---|--:|--:|")
    for name, values in sorted(gains.items()):
        print(f"| {name} | {len(values)} | {mean(values)} |")


def report_speed(deals: Sequence[Played]) -> None:
    times = defaultdict(list)
    for deal in deals:
        for word, seconds in deal.thinking.items():
            times["card" if word == "put" else "other answer"] += seconds
    print()
    for kind, seconds in sorted(times.items()):
        usual, slow = statistics.fmean(seconds), statistics.quantiles(seconds, n=100)[-1]
        print(f"CPU per {kind}: mean {usual * 1e3:.2f} ms, 99th percentile {slow * 1e3:.2f} ms")


def gains_over(
    game: AnyGame, rules: Any, strategy: Strategy, rival: Strategy, deals: int
) -> list[float]:
    """The mean of what `strategy` wins in each seat of the same cards, against rivals only."""
    seats = range(rules.seats)

    def won(number: int, seat: int) -> int:
        table = [strategy if other == seat else rival for other in seats]
        return play(game, rules, number, table).result.payments[Seat(seat)]

    return [statistics.fmean(won(number, seat) for seat in seats) for number in range(deals)]


def report(plugin: GamePlugin, rules: Any, deals: int, duplicates: int) -> None:
    game, normal = plugin.game, plugin.bots[Level.NORMAL]
    print(f"\n## {game.title}\n")
    played = [play(game, rules, number, [normal] * rules.seats) for number in range(deals)]
    report_contracts(played)
    report_fleks(played)
    report_speed(played)
    for name, rival in (("easy", plugin.bots[Level.EASY]), ("random", play_at_random)):
        print(
            f"Gain a deal over {name}: {mean(gains_over(game, rules, normal, rival, duplicates))}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--rules", nargs="+", default=[], metavar="KEY=VALUE")
    parser.add_argument("--deals", type=int, default=5000, help="deals among normal bots")
    parser.add_argument("--duplicates", type=int, default=1000, help="deals against each rival")
    options = parser.parse_args()
    if options.deals < 1 or options.duplicates < 0:
        parser.error("--deals must be at least 1, and --duplicates at least 0")
    catalog = find_games()
    for name in [options.game] if options.game else GAMES:
        try:
            rules = catalog[name].game.rules.parse(options.rules)
        except Refusal as refusal:
            parser.error(f"{name}: {refusal}")
        report(catalog[name], rules, options.deals, options.duplicates)


if __name__ == "__main__":
    main()
