"""How many deals it takes to rank players rightly, with and without duplicate play.

Twelve bots play, three of each strength: `normal`, which plays a share of its cards at random.
They play a pool of rounds, seated and dealt as in a duplicate tournament. Tournaments of each
length are then drawn from the pool and scored by the server's own code. For one without
duplicate play, each table of a round is taken from another round that had the same seating.

docs/performance.md has the figures.
"""

import argparse
import operator
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from decimal import Decimal
from itertools import accumulate, combinations
from random import Random

from marias.arena.entrants import InnerBot
from marias.arena.play import play_out
from marias.games import Answer, Question, Seat, Setup, Shuffle, View
from marias.hall.tournaments.scoring import PlayedRound, TableResult, score_round
from marias.hall.tournaments.seating import RoundSeating, TableSizes, seat_round
from marias.plugin import GamePlugin, Level, find_games
from marias.protocol.tournament_terms import SeatingMethod, TournamentTerms

SLIPS = (0.0, 0.2, 0.5, 1.0)
"""The share of its cards that a bot of each strength plays at random."""
FIELD = {f"{slips:.0%} #{number}": slips for slips in SLIPS for number in range(3)}
SEATINGS = 11
ROUNDS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256, 512)
TARGETS = (0.8, 0.9, 0.95)

Pool = list[list[list[TableResult]]]
"""For each seating, its rounds, and for each of those its tables."""


def bot(plugin: GamePlugin, slips: float) -> InnerBot:
    normal = plugin.strategy(Level.NORMAL)

    def choose(view: View, question: Question, random: Random) -> Answer:
        if question.word == "put" and random.random() < slips:
            return random.choice(question.answers)
        return normal(view, question, random)

    return InnerBot.of(choose)


def play_table(plugin: GamePlugin, names: Sequence[str], seed: str) -> TableResult:
    """Everyone is the forhont once."""
    game, rules = plugin.game, plugin.game.rules.parse()
    money, deals = Counter[str](), []
    for first in range(len(names)):
        order = {Seat(seat): name for seat, name in enumerate((*names[first:], *names[:first]))}
        with ExitStack() as stack:
            players = {
                seat: stack.enter_context(bot(plugin, FIELD[name])(game, rules, seat))
                for seat, name in order.items()
            }
            deal = game.deal(rules, Setup(tuple(order), Shuffle(f"{seed} {first}".encode())))
            payments = play_out(deal, players, f"{seed} {first} {names}").result.payments
        deals.append({f"{first}/{seat}": (name, payments[seat]) for seat, name in order.items()})
        money.update(dict(deals[-1].values()))
    return TableResult({name: Decimal(money[name]) for name in names}, deals)


def play_pool(plugin: GamePlugin, seconds: float, random: Random) -> Pool:
    sizes = TableSizes.of(plugin.game, plugin.game.rules.parse())
    seatings: list[RoundSeating] = []
    for _ in range(SEATINGS):
        seatings.append(seat_round(list(FIELD), sizes, SeatingMethod.FRESH, seatings, random))
    pool: Pool = [[] for _ in seatings]
    end = time.process_time() + seconds
    while time.process_time() < end:
        for seating, rounds in zip(seatings, pool, strict=True):
            seed = str(random.random())
            rounds.append([play_table(plugin, names, seed) for names in seating.tables])
    return pool


def scores_of(tables: list[TableResult], duplicate: bool) -> list[float]:
    scores = score_round(PlayedRound(tables), TournamentTerms(duplicate=duplicate)).scores
    return [float(scores[name].score) for name in FIELD]


def scored(pool: Pool, duplicate: bool, random: Random) -> list[list[list[float]]]:
    """The pool with each round as the players' scores."""
    result = []
    for rounds in pool:
        tables = zip(*rounds, strict=True)
        mixed = zip(*(random.sample(table, len(table)) for table in tables), strict=True)
        result.append([scores_of(list(one), duplicate) for one in (rounds if duplicate else mixed)])
    return result


def centred(pool: list[list[list[float]]]) -> list[list[list[float]]]:
    """Bots of one strength get one mean, so that luck in the pool is not taken for skill."""
    rounds = [one for seating in pool for one in seating]
    means = dict(zip(FIELD, map(statistics.fmean, zip(*rounds, strict=True)), strict=True))
    luck = [
        means[name] - statistics.fmean(means[one] for one in FIELD if FIELD[one] == FIELD[name])
        for name in FIELD
    ]
    return [[list(map(operator.sub, one, luck)) for one in seating] for seating in pool]


def rightly_ordered(totals: Sequence[float]) -> float:
    """The share of the pairs of unlike strength in which the stronger is ahead."""
    pairs = combinations(zip(FIELD.values(), totals, strict=True), 2)
    return statistics.fmean(
        (ahead > behind) + (ahead == behind) / 2
        for (stronger, ahead), (weaker, behind) in pairs
        if stronger != weaker
    )


def shares_by_length(pool: list[list[list[float]]], trials: int, random: Random) -> list[float]:
    """`rightly_ordered` after each number of `ROUNDS`, on average."""
    shares = []
    for _ in range(trials):
        start = random.randrange(SEATINGS)
        drawn = [random.choice(pool[(start + one) % SEATINGS]) for one in range(ROUNDS[-1])]
        running = [list(accumulate(scores)) for scores in zip(*drawn, strict=True)]
        shares.append([rightly_ordered([one[n - 1] for one in running]) for n in ROUNDS])
    return [statistics.fmean(column) for column in zip(*shares, strict=True)]


def deals_needed(deals: Sequence[int], shares: Sequence[float], target: float) -> str:
    if shares[0] >= target:
        return f"at most {deals[0]}"
    for index in range(1, len(deals)):
        if shares[index] >= target:
            part = (target - shares[index - 1]) / (shares[index] - shares[index - 1])
            return f"{deals[index - 1] * (deals[index] / deals[index - 1]) ** part:.0f}"
    return f"over {deals[-1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=("voleny", "licitovany", "krizovy"), default="voleny")
    parser.add_argument("--seconds", type=float, default=100, help="of CPU, for playing the pool")
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random = Random(options.seed)
    pool = play_pool(find_games()[options.game], options.seconds, random)
    in_round = len(pool[0][0][0].deals)
    print(f"Each bot played {SEATINGS * len(pool[0]) * in_round:,} deals of {options.game}.")

    plain, duplicate = (centred(scored(pool, flag, random)) for flag in (False, True))
    for slips in SLIPS:
        alike = [index for index, name in enumerate(FIELD) if FIELD[name] == slips]
        gains = [one[index] / in_round for rounds in plain for one in rounds for index in alike]
        print(f"{slips:4.0%} of cards at random: {statistics.fmean(gains):+.2f} units a deal")

    deals = [rounds * in_round for rounds in ROUNDS]
    shares = [shares_by_length(one, options.trials, random) for one in (plain, duplicate)]
    print("Pairs of unlike strength in the right order:\ndeals  plain  duplicate")
    for length, without, with_duplicate in zip(deals, *shares, strict=True):
        print(f"{length:5}  {without:5.1%}  {with_duplicate:9.1%}")
    for target in TARGETS:
        without, with_duplicate = (deals_needed(deals, one, target) for one in shares)
        print(f"Deals for {target:.0%}: {without} plain, {with_duplicate} duplicate")


if __name__ == "__main__":
    main()
