"""How long the strong bot thinks, and what its parts add.

docs/bot-authors/strong-bot.md has the figures.
"""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any

from harness.moments import moments
from marias.arena.duel import Duel, play_duel
from marias.arena.entrants import InnerBot
from marias.arena.report import Estimate, Report
from marias.bots.solver import _native
from marias.bots.strong import open_hand_values
from marias.bots.strong.cards import CardSearch, card_outlooks
from marias.games import PACK, Answer, Card, Question, Rank, Seat, Suit
from marias.games.state import Hands
from marias.games.voleny import VOLENY
from marias.plugin import GamePlugin, Level, find_games

SEARCHES = {
    "solving worlds that obey the rules": CardSearch(
        open_share=1, reads_bids=False, reads_play=False
    ),
    "and reading the bids": CardSearch(open_share=1, reads_play=False),
    "and reading the play": CardSearch(open_share=1),
    "and playing by habit too": CardSearch(),
}


def speed(plugin: GamePlugin, options: argparse.Namespace) -> None:
    strong, times = plugin.strategy(Level.STRONG), defaultdict(list)
    print("vector instructions:", _native.use_vectors(not options.plain))

    def timed(view: Any, question: Question, random: Random) -> Answer:
        start = time.thread_time()
        answer = strong(view, question, random)
        if len(question.answers) > 1 and question.word != "rotate":
            first = question.word == "put" and not view.tricks
            for kind in ("all", "put, first trick" if first else question.word):
                times[kind].append((time.thread_time() - start) * 1e3)
        return answer

    for number in range(options.deals):
        for _ in moments(plugin.game, plugin.game.rules(), options.seed + number, timed):
            pass
    print(f"{sum(times['all']) / options.deals / 1e3:.2f} s a deal")
    for kind, own in sorted(times.items()):
        own.sort()
        usual, slow = statistics.median(own), own[len(own) * 95 // 100]
        print(
            f"{kind}: {len(own)} answers, median {usual:.0f}, p95 {slow:.0f}, most {own[-1]:.0f} ms"
        )


def questions(plugin: GamePlugin, options: argparse.Namespace) -> None:
    """The gain over `normal` of a bot that is strong only at some questions."""
    game, strong, normal = plugin.game, plugin.strategy(Level.STRONG), plugin.bots[Level.NORMAL]

    def partly_strong(view: Any, question: Question, random: Random) -> Answer:
        return (strong if question.word in options.words else normal)(view, question, random)

    duel = Duel(game, game.rules(), InnerBot.of(partly_strong), InnerBot.of(normal), options.seed)
    print(*options.words, Report(list(play_duel(duel, range(options.deals)))).overall)


def cards(plugin: GamePlugin, options: argparse.Namespace) -> None:
    """Judges each method's card wherever `normal` bots had a choice among themselves."""
    game, rules, normal = plugin.game, plugin.game.rules(), plugin.bots[Level.NORMAL]
    costs: dict[str, list[list[Any]]] = defaultdict(list)
    for seed in range(options.seed, options.seed + options.deals):
        deal_costs = defaultdict(list)
        for moment in moments(game, rules, seed, normal):
            _, view, question = moment
            if question.word != "put" or len(question.answers) == 1:
                continue
            truth = open_hand_values(view, question, moment.hands)
            chosen = {"normal": normal(view, question, Random(seed))}
            for name, search in SEARCHES.items():
                found = card_outlooks(view, question, Random(seed), 1.0, search)
                chosen[name] = max(found, key=lambda a: (found[a].money, a == chosen["normal"]))
            for name, put in chosen.items():
                deal_costs[name].append(max(truth.values()) - truth[put])
        for name, own in deal_costs.items():
            costs[name].append(own)
    print(f"{sum(map(len, costs['normal']))} choices")
    for name, deals in costs.items():
        print(f"{name}: cost {Estimate.of(deals)}, costly cards in 100: {_mistakes(deals)}")


def long_trumps(plugin: GamePlugin, options: argparse.Namespace) -> None:
    """What it plays in volený with six or seven trumps, among its own kind."""
    strong, contracts, paid = find_games()["voleny"].strategy(Level.STRONG), Counter[str](), []
    for seed in range(options.seed, options.seed + options.deals):
        *_, last = moments(VOLENY, VOLENY.rules(), seed, strong, _long_trumps_deal(Random(seed)))
        contracts[last.deal.result.contract] += 1
        paid.append([last.deal.result.payments[Seat(0)]])
    print(dict(contracts.most_common()), "paid", Estimate.of(paid))


def _long_trumps_deal(random: Random) -> Hands:
    """The forhont sees the eso, marriage and seven of a long suit, and holds a side eso too."""
    trumps, side = random.sample(list(Suit), 2)
    ranks = [Rank.ESO, Rank.KRAL, Rank.SVRSEK, Rank.SEVEN]
    ranks += random.sample([rank for rank in Rank if rank not in ranks], random.choice((2, 3)))
    own = [*(Card(trumps, rank) for rank in ranks), Card(side, Rank.ESO)]
    own += random.sample([c for c in PACK if c.suit is not trumps and c not in own], 12 - len(own))
    rest = random.sample([card for card in PACK if card not in own], 20)
    return tuple(own), tuple(rest[:10]), tuple(rest[10:])


def _mistakes(deals: Sequence[Sequence[float]]) -> Estimate:
    return Estimate.of([[100 * (cost > 0) for cost in deal] for deal in deals])


def main() -> None:
    tasks = {task.__name__: task for task in (speed, questions, cards, long_trumps)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("words", nargs="*", help="for questions: those that strong answers")
    parser.add_argument("--game", choices=("voleny", "licitovany", "krizovy"), default="voleny")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=3000)
    parser.add_argument("--plain", action="store_true", help="for speed: no vector instructions")
    options = parser.parse_args()
    if options.deals < 1:
        parser.error("--deals must be at least 1")
    if bool(options.words) != (options.task == "questions"):
        parser.error("name the questions after the task `questions`, and after no other")
    tasks[options.task](find_games()[options.game], options)


if __name__ == "__main__":
    main()
