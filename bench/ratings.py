"""The simulation by which the rating model was chosen. It needs the `bench` extra.

    python -m bench.ratings [--runs 20] [--deals 2000] [--skip-games]

It prints the tables of docs/players/ratings.md, with a column for each model.
"""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random
from unittest.mock import patch

from openskill.models import PlackettLuce

from marias.bots.easy import careless
from marias.games import Seat, Setup, Shuffle
from marias.hall import ratings
from marias.plugin import GamePlugin, Level, find_games

Payments = dict[str, int]
Deal = tuple[str, Payments]
"""The table's rules, and what each player won."""
Ratings = dict[str, float]
Scenario = Callable[[Random], Iterable[Deal]]

PLAYERS = ("subject", "second", "third")
LAPSES = (0, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8)


def plackett_luce(deals: Iterable[Deal]) -> Ratings:
    model = PlackettLuce()
    skills = defaultdict(model.rating)
    for _, payments in deals:
        amounts = sorted(set(payments.values()), reverse=True)
        ranks = [amounts.index(amount) for amount in payments.values()]
        rated = model.rate([[skills[name]] for name in payments], ranks=ranks)
        skills.update((name, skill) for name, (skill,) in zip(payments, rated, strict=True))
    return {name: 1000 + 20 * skill.ordinal() for name, skill in skills.items()}


def chosen(deals: Iterable[Deal]) -> Ratings:
    skills, stakes = {}, defaultdict(ratings.UsualStake)
    for rules, payments in deals:
        moved, stakes[rules] = ratings.after_deal(payments, skills, stakes[rules])
        skills |= moved
    return {name: skill.points for name, skill in skills.items()}


def chosen_with(deals: Iterable[Deal], **constants: float) -> Ratings:
    with patch.multiple(ratings, **constants):
        return chosen(deals)


def wins_only(deals: Iterable[Deal]) -> Ratings:
    """Every deal is made the same size."""
    return chosen((str(number), payments) for number, (_, payments) in enumerate(deals))


def plain_money(deals: Iterable[Deal]) -> Ratings:
    """One usual stake for all tables, and no bounds."""
    unbounded = {"MOST_STAKES_A_DEAL": 1e9, "WIDEST_LEAD": 1e9}
    return chosen_with((("", payments) for _, payments in deals), **unbounded)


MODELS = {
    "Plackett-Luce": plackett_luce,
    "Wins only": wins_only,
    "Plain money": plain_money,
    "Cap of 2": partial(chosen_with, MOST_STAKES_A_DEAL=2),
    "Chosen": chosen,
}


def declared(declarer: str, amount: int, rules: str = "usual") -> Deal:
    return rules, {name: 2 * amount if name == declarer else -amount for name in PLAYERS}


def even_deals(random: Random, count: int) -> Iterator[Deal]:
    for _ in range(count):
        yield declared(random.choice(PLAYERS), random.choice((-1, 1)) * random.choice((1, 2, 4, 8)))


def declaring(chance: float, gain: int, loss: int, random: Random) -> Iterator[Deal]:
    """The subject declares 500 deals of these odds, among 250 even deals of anybody."""
    for even in even_deals(random, 250):
        yield even
        for _ in range(2):
            yield declared("subject", gain if random.random() < chance else -loss)


def with_favours(count: int, amount: int, rules: str, random: Random) -> Iterator[Deal]:
    """After 300 even deals, friends let the subject win."""
    yield from even_deals(random, 300)
    yield from [declared("subject", amount, rules)] * count


SCENARIOS: dict[str, Scenario] = {
    "even money: wins 50%": partial(declaring, 0.5, 4, 4),
    "even money: wins 20%, four times the loss": partial(declaring, 0.2, 16, 4),
    "even money: wins 95%, loses 19 times the gain": partial(declaring, 0.95, 1, 19),
    "loses money: wins 40%": partial(declaring, 0.4, 4, 4),
    "loses money: wins 90%, loses 20 times the gain": partial(declaring, 0.9, 1, 20),
    "wins money: wins 30%, four times the loss": partial(declaring, 0.3, 16, 4),
    "is given nothing": partial(with_favours, 0, 0, "usual"),
    "is given one deal of 500": partial(with_favours, 1, 500, "usual"),
    "is given 20 deals of 5": partial(with_favours, 20, 5, "usual"),
    "is given 20 deals of 1,000 at a table with that price": partial(with_favours, 20, 1000, "own"),
    "is given 2,000 deals of 5": partial(with_favours, 2000, 5, "usual"),
}


def lead(found: Ratings) -> float:
    return found["subject"] - statistics.fmean((found["second"], found["third"]))


def played(plugin: GamePlugin, count: int) -> Iterator[Deal]:
    """Real deals among bots that lapse more or less often, seated at random."""
    game, random = plugin.game, Random(plugin.game.name)
    rules = game.rules.parse()
    bots = {str(share): careless(plugin.bots[Level.NORMAL], share) for share in LAPSES}
    seats = tuple(map(Seat, range(rules.seats)))
    for _ in range(count):
        names = random.sample(sorted(bots), len(seats))
        deal = game.deal(rules, Setup(seats, Shuffle(random.randbytes(8))))
        views = [game.view(rules, seat) for seat in seats]
        while (question := deal.question) is not None:
            for event, audience in deal.take_notices():
                for seat in seats if audience is None else audience:
                    views[seat].see(event)
            bot = bots[names[question.seat]]
            deal.apply(question.seat, bot(views[question.seat], question, random))
        yield "usual", {names[seat]: deal.result.payments.get(seat, 0) for seat in seats}


def money_a_deal(deals: Iterable[Deal]) -> Ratings:
    won = defaultdict(list)
    for _, payments in deals:
        for name, amount in payments.items():
            won[name].append(amount)
    return {name: statistics.fmean(amounts) for name, amounts in won.items()}


def rank_correlation(first: Ratings, second: Ratings) -> float:
    places = [sorted(each, key=each.get) for each in (first, second)]
    return statistics.correlation(*([order.index(name) for name in first] for order in places))


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=20, help="of each scenario")
    parser.add_argument("--deals", type=int, default=2000, help="of each game")
    parser.add_argument("--skip-games", action="store_true")
    options = parser.parse_args()

    print_row("The lead of a player who", *MODELS)
    for title, scenario in SCENARIOS.items():
        runs = [list(scenario(Random(seed))) for seed in range(options.runs)]
        leads = ([lead(model(deals)) for deals in runs] for model in MODELS.values())
        margin = 2 / options.runs**0.5
        cells = (f"{statistics.fmean(x):+.0f} ± {margin * statistics.stdev(x):.0f}" for x in leads)
        print_row(title, *cells)
    if options.skip_games:
        return
    print()
    print_row("Rank correlation with money, and with skill", *MODELS, "Range")
    skill = {str(share): -share for share in LAPSES}
    for name, plugin in find_games().items():
        deals = list(played(plugin, options.deals))
        money, found = money_a_deal(deals), [model(deals) for model in MODELS.values()]
        cells = (
            f"{rank_correlation(x, money):.2f}, {rank_correlation(x, skill):.2f}" for x in found
        )
        print_row(name, *cells, f"{min(found[-1].values()):.0f} to {max(found[-1].values()):.0f}")


if __name__ == "__main__":
    main()
