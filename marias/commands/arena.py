"""`marias arena`: measure one bot against another on duplicate deals."""

import argparse
import json
import sys
from contextlib import closing

from marias.commands import CommandError, Subcommands
from marias.commands._numbers import whole_number
from marias.commands._progress import with_progress
from marias.commands._setup import DEFAULT_GAME, chosen_table, installed_games

_MAX_DEALS = 1_000_000
_MAX_JOBS = 256
_MAX_SEED = 2**64 - 1
_MAX_TIMEOUT = 3600


def add_parser(commands: Subcommands) -> None:
    summary = "measure one bot against another on duplicate deals"
    parser = commands.add_parser("arena", help=summary, description=summary)
    parser.add_argument(
        "a",
        metavar="A",
        help="the bot to measure: easy, normal, strong, timid, loose, random, oracle, or a "
        "command in quotes that speaks the protocol on standard input and output",
    )
    parser.add_argument("b", metavar="B", help="the bot to measure it against")
    parser.add_argument(
        "--deals",
        type=whole_number(1, _MAX_DEALS),
        default=1000,
        metavar="N",
        help="how many deals to play (default: %(default)s)",
    )
    parser.add_argument(
        "--seed",
        type=whole_number(0, _MAX_SEED),
        default=1,
        metavar="S",
        help="the number that decides the cards (default: %(default)s)",
    )
    parser.add_argument(
        "--game", default=DEFAULT_GAME, metavar="G", help="the game (default: %(default)s)"
    )
    parser.add_argument(
        "--rules",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="an option of the game; repeatable",
    )
    parser.add_argument(
        "--jobs",
        type=whole_number(1, _MAX_JOBS),
        metavar="N",
        help="how many processes play (default: one for each core)",
    )
    parser.add_argument(
        "--timeout",
        type=whole_number(1, _MAX_TIMEOUT),
        default=30,
        metavar="SECONDS",
        help="how long a command may take for an answer (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.set_defaults(run=run, players=None)


def run(options: argparse.Namespace) -> int:
    from marias.arena import ArenaError, Duel, Report, entrant_named, play_deals
    from marias.arena.duel import Trials
    from marias.plugin import find_games

    game, settings = chosen_table(options, installed_games())
    plugin, rules = find_games()[game.name], game.rules.parse(settings)
    played: list[Trials] = []

    def report() -> None:
        result = Report(played)
        if options.json:
            match = {"a": options.a, "b": options.b, "game": game.name, "seed": options.seed}
            print(json.dumps({**match, "rules": rules.settings(), **result.to_data()}))
        else:
            print(f"A is {options.a}, B is {options.b}; {game.name}, seed {options.seed}.")
            print(result.to_text())

    try:
        a, b = (entrant_named(name, plugin, options.timeout) for name in (options.a, options.b))
        deals = play_deals(Duel(game, rules, a, b, options.seed), options.deals, options.jobs)
        with closing(deals), closing(with_progress(deals, options.deals)) as shown:
            played.extend(shown)
    except ArenaError as error:
        raise CommandError(str(error)) from None
    except KeyboardInterrupt:
        print(f"Stopped after {len(played):,} of {options.deals:,} deals.", file=sys.stderr)
        if played:
            report()
        raise
    report()
    return 0
