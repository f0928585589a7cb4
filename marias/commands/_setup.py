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
_LENGTHS = ("deals", "minutes", "open")
_MATCH_FLAGS = {
    "deals": ("N", "play a match of so many deals"),
    "minutes": ("N", "play a match whose last round comes after so many minutes"),
    "purse": ("UNITS", "end the match when a player has lost more than this"),
    "stake": ("MONEY", "what a unit is worth, such as 0,20Kč"),
    "laydown": ("no|ask|auto", "whether a hand that cannot lose is laid down (default: ask)"),
    "pace": ("normal|brisk", "brisk has quick bots and short pauses (default: normal)"),
}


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
    for key, (metavar, meaning) in _MATCH_FLAGS.items():
        parser.add_argument(f"--{key}", metavar=metavar, help=meaning)
    parser.add_argument(
        "--open", action="store_true", help="play a match until somebody calls the last round"
    )
    parser.add_argument(
        "--set", metavar="NAME", help="a set of rules that you have saved; other flags override it"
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


def chosen_game(typed: str, games: Mapping[str, AnyGame]) -> AnyGame:
    game = games.get(fold(typed).replace("-", ""))
    if game is None:
        raise CommandError(f"there is no game {typed!r}; choose from {', '.join(games)}")
    return game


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

    game, settings = _typed_table(options, games)
    match = {key: getattr(options, key) for key in _MATCH_FLAGS} | {"open": options.open and "yes"}
    flags = [f"match.{key}={word}" for key, word in match.items() if isinstance(word, str)]
    saved = _saved_rules(game.name, options.set) if options.set else ()
    if any(match[key] for key in _LENGTHS):
        saved = (*saved, "match.deals=none", "match.minutes=none", "match.open=no")
    try:
        request = TableRequest.of(game, (*saved, *settings, *flags), Terms.parse(usual_terms))
    except Refusal as refusal:
        raise CommandError(str(refusal)) from None
    return request._replace(afresh=options.new)


def _saved_rules(game: str, name: str) -> tuple[str, ...]:
    from marias.client.settings.files import config_folder
    from marias.client.settings.settings import SettingsFile

    file = SettingsFile(config_folder() / "settings.json")
    sets = [one for one in file.current.rule_sets if one.game == game]
    if found := next((one for one in sets if one.is_called(name)), None):
        return found.settings
    known = ", ".join(one.name for one in sets) or "none"
    raise CommandError(file.fault or f"you have no set {name!r} for {game}; yours are: {known}")


def _typed_table(
    options: argparse.Namespace, games: Mapping[str, AnyGame]
) -> tuple[AnyGame, tuple[str, ...]]:
    game = chosen_game(options.game, games)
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
