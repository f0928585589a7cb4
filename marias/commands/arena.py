"""`marias arena`: measure one bot against another on duplicate deals."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from marias.commands import CommandError, Subcommands
from marias.commands._numbers import whole_number
from marias.commands._progress import with_progress
from marias.commands._setup import DEFAULT_GAME, chosen_table, installed_games
from marias.games.spelling import fold
from marias.text.paths import expanded

if TYPE_CHECKING:
    from marias.arena.duel import Duel, Trials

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
    parser.add_argument(
        "--grace",
        type=whole_number(0, _MAX_TIMEOUT),
        default=10,
        metavar="SECONDS",
        help="how long a command may take to save and exit at the end (default: %(default)s)",
    )
    parser.add_argument(
        "--sharp",
        action=argparse.BooleanOptionalAction,
        help="spare slow bots moves and take out luck; a command is then not asked for all its "
        "moves (default: only when strong meets a built-in bot)",
    )
    parser.add_argument(
        "--calibration",
        action="store_true",
        help="compare what the coach promises for A's bids with what they pay",
    )
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="write A's plays to this new file, as an export"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.set_defaults(run=run, players=None)


def run(options: argparse.Namespace) -> int:
    from marias.arena import ArenaError, play_deals

    played: list[Trials] = []
    try:
        duel = _duel(options)
        deals = play_deals(duel, options.deals, options.jobs)
        shown = with_progress(deals, options.deals)
        with _saving(options.save) as file, closing(deals), closing(shown):
            for trials in shown:
                if file is not None:
                    file.write("".join(f"{trial.record}\n" for trial in trials))
                played.append(tuple(trial._replace(record="") for trial in trials))
    except ArenaError as error:
        raise CommandError(str(error)) from None
    except KeyboardInterrupt:
        print(f"Stopped after {len(played):,} of {options.deals:,} deals.", file=sys.stderr)
        if played:
            _report(options, duel, played)
        raise
    _report(options, duel, played)
    return 0


def _duel(options: argparse.Namespace) -> "Duel":
    from marias.arena import Duel, InnerBot, entrant_named
    from marias.plugin import Level, find_games

    game, settings = chosen_table(options, installed_games())
    plugin = find_games()[game.name]
    entrants = {
        name: entrant_named(name, plugin, options.timeout, options.grace, bool(options.sharp))
        for name in (options.a, options.b)
    }
    sharp = options.sharp
    if sharp is None:
        built_in = all(isinstance(entrant, InnerBot) for entrant in entrants.values())
        sharp = built_in and any(fold(name.strip()) == Level.STRONG for name in entrants)
    expert = plugin.expert if sharp or options.calibration else None
    if options.calibration and expert is None:
        raise CommandError(f"there is no coach for {game.name}, so nothing is promised")
    return Duel(
        game,
        game.rules.parse(settings),
        entrants[options.a],
        entrants[options.b],
        options.seed,
        hindsight=expert.hindsight if expert and sharp else None,
        advise=expert.advise if expert and options.calibration else None,
        keeps_records=options.save is not None,
    )


@contextmanager
def _saving(path: Path | None) -> Iterator[TextIO | None]:
    if path is None:
        yield None
        return
    try:
        with expanded(path).open("x", encoding="utf-8") as file:
            try:
                yield file
            finally:
                if not file.tell():
                    expanded(path).unlink()
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from None


def _report(options: argparse.Namespace, duel: "Duel", played: "list[Trials]") -> None:
    from marias.arena import Report

    report, game = Report(played), duel.game.name
    if options.json:
        match = {"a": options.a, "b": options.b, "game": game, "seed": options.seed}
        method = {"rules": duel.rules.settings(), "sharp": duel.hindsight is not None}
        print(json.dumps({**match, **method, **report.to_data()}))
    else:
        print(f"A is {options.a}, B is {options.b}; {game}, seed {options.seed}.")
        print(report.to_text())
