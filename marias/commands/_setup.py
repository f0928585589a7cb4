"""The arguments that the client's commands share."""

import argparse
import math
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from marias.commands import CommandError
from marias.games import Refusal
from marias.games.game import AnyGame
from marias.games.spelling import fold
from marias.protocol.content import checked_name

if TYPE_CHECKING:
    from marias.client.connection.table_request import TableRequest

DEFAULT_GAME = "voleny"
_LONGEST_DELAY = 60


def add_name(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=_name, help="your name at the table")


def add_plain(parser: argparse.ArgumentParser) -> None:
    # With a default, a command's parser would undo a flag that stands before the command.
    parser.add_argument(
        "--plain",
        action="store_true",
        default=argparse.SUPPRESS,
        help="lines of text and numbered choices, for screen readers and pipes",
    )


def is_plain(options: argparse.Namespace) -> bool:
    return "plain" in options or not has_full_screen()


def has_full_screen() -> bool:
    return os.isatty(0) and os.isatty(1) and os.environ.get("TERM") != "dumb"


def add_bot_delay(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bot-delay", type=_seconds, metavar="SECONDS", help="the pause before a bot's move"
    )


def add_table(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game",
        nargs="?",
        default=DEFAULT_GAME,
        metavar="GAME",
        help=f"voleny, licitovany, krizovy, maumau or 17und4 (default: {DEFAULT_GAME})",
    )
    parser.add_argument("--players", type=int, metavar="N", help="how many seats the table has")
    parser.add_argument(
        "--rules",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="an option of the game or table, such as preset=club or clock=30; repeatable",
    )
    add_name(parser)
    add_plain(parser)
    add_bot_delay(parser)
    parser.add_argument(
        "--new", action="store_true", help="start afresh, even if such a game is unfinished"
    )


def installed_games() -> dict[str, AnyGame]:
    from marias.plugin import find_games

    return {name: plugin.game for name, plugin in find_games().items()}


def chosen_table(
    options: argparse.Namespace, games: Mapping[str, AnyGame]
) -> tuple[AnyGame, tuple[str, ...]]:
    """The game and its settings, each as one word."""
    game, settings = _typed_table(options, games)
    try:
        game.rules.parse(settings)
    except Refusal as refusal:
        raise CommandError(str(refusal)) from None
    return game, settings


def chosen_request(
    options: argparse.Namespace, games: Mapping[str, AnyGame], usual_terms: Sequence[str] = ()
) -> "TableRequest":
    """A table without bots. Here `--rules` also takes the terms that every table has."""
    from marias.client.connection.table_request import TableRequest
    from marias.protocol.terms import Terms

    try:
        request = TableRequest.of(*_typed_table(options, games), Terms.parse(usual_terms))
    except Refusal as refusal:
        raise CommandError(str(refusal)) from None
    return request._replace(afresh=options.new)


def _typed_table(
    options: argparse.Namespace, games: Mapping[str, AnyGame]
) -> tuple[AnyGame, tuple[str, ...]]:
    game = games.get(fold(options.game).replace("-", ""))
    if game is None:
        raise CommandError(f"there is no game {options.game!r}; choose from {', '.join(games)}")
    settings = ["".join(setting.split()) for setting in options.rules]
    if options.players is not None:
        settings.append(f"seats={options.players}")
    return game, tuple(settings)


def _name(typed: str) -> str:
    try:
        return checked_name(typed.strip())
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def _seconds(typed: str) -> float:
    try:
        seconds = float(typed.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= _LONGEST_DELAY:
        raise argparse.ArgumentTypeError(f"{typed!r} is not a number from 0 to {_LONGEST_DELAY}")
    return seconds
