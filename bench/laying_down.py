"""How often the normal bots could lay down, and what deciding it costs.

docs/performance.md has the figures.
"""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any

from marias.games import Deal, Seat, Setup, Shuffle
from marias.games.marias_core.contract import Part
from marias.plugin import GamePlugin, Level, find_games

GAMES = ("voleny", "licitovany", "krizovy")


def card_turns(
    plugin: GamePlugin, number: int, bot_times: list[float]
) -> Iterator[tuple[Deal, Any]]:
    """The deal and the asked seat's view before each card. The bots' time is the baseline."""
    game, random = plugin.game, Random(number)
    rules = game.rules.parse([])
    seats = tuple(map(Seat, range(rules.seats)))
    deal = game.deal(rules, Setup(seats, Shuffle(str(number).encode())))
    views = [game.view(rules, seat) for seat in seats]
    while question := deal.question:
        for event, audience in deal.take_notices():
            for seat in audience or seats:
                views[seat].see(event)
        if question.word == "put":
            yield deal, views[question.seat]
        start = time.thread_time()
        answer = plugin.bots[Level.NORMAL](views[question.seat], question, random)
        if question.word == "put":
            bot_times.append(time.thread_time() - start)
        deal.apply(question.seat, answer)


def summary(seconds: list[float]) -> str:
    if len(seconds) < 2:
        return "too few"
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    figures = (f"{1000 * each:.2f}" for each in (cuts[49], cuts[98], max(seconds)))
    return "p50 {}, p99 {}, most {} ms".format(*figures) + f" ({len(seconds)} times)"


def measure(plugin: GamePlugin, deals: int) -> None:
    """As at a table, a deal ends with its first offer."""
    hook = plugin.game.early_end
    assert hook is not None
    times: dict[str, list[float]] = defaultdict(list)
    played, offered, tricks_saved = Counter[Part](), Counter[Part](), []
    for number in range(deals):
        for turn, (deal, view) in enumerate(card_turns(plugin, number, times["a bot's card"])):
            part = view.contract.main.part
            played[part] += not turn
            start = time.thread_time()
            may_claim = hook.may_claim(view)
            decided = time.thread_time()
            times["deciding"].append(decided - start)
            if part is Part.BETL and view.seat == view.contract.declarer:
                times["deciding, the declarer of a betl"].append(decided - start)
            if may_claim:
                hook.moves_after_claim(deal, view)
                times["the rest of the deal"].append(time.thread_time() - decided)
                offered[part] += 1
                tricks_saved.append(len(view.hand))
                break
    print(f"{plugin.game.name}: offered in {offered.total()} of {played.total()} played deals")
    print("  " + ", ".join(f"{part} {offered[part]} of {played[part]}" for part in played))
    print(f"  with {statistics.fmean(tricks_saved or [0]):.1f} cards in hand on average")
    for what, seconds in times.items():
        print(f"  {what}: {summary(seconds)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="of each game")
    deals, games = parser.parse_args().deals, find_games()
    for name in GAMES:
        measure(games[name], deals)


if __name__ == "__main__":
    main()
