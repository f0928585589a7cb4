"""`marias export`: finished deals or matches as JSON Lines or CSV, or a tournament's standings."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from marias.commands import CommandError, Subcommands
from marias.commands._period import Period, date_argument, zone_argument
from marias.commands._stores import (
    add_data_folder,
    add_database,
    readable_store,
    working_on_a_store,
)
from marias.protocol.content import printable
from marias.text.i18n import LANGUAGES, Locale, language_of, using_locale

if TYPE_CHECKING:
    from marias.store.connection import Database


def add_parser(commands: Subcommands) -> None:
    parser = commands.add_parser(
        "export",
        help="write a server's finished deals or matches, or a tournament's standings",
        description="Write finished deals to standard output, the oldest first. "
        "The server may be running. A damaged deal is named and left out, and makes the status 1.",
    )
    add_data_folder(parser)
    add_database(parser, "the server's PostgreSQL database, in place of its folder")
    add = parser.add_argument
    add("--player", metavar="NAME", help="only this player's deals")
    add("--game", metavar="GAME", help="only deals of this game")
    add(
        "--from",
        dest="first",
        metavar="DATE",
        type=date_argument,
        help="only those that ended on this day or later: 2026-12-24 or 24.12.2026",
    )
    add("--to", dest="last", metavar="DATE", type=date_argument, help="the last such day")
    add(
        "--time-zone",
        metavar="ZONE",
        type=zone_argument,
        help="of the dates, such as Europe/Prague; by default this machine's",
    )
    add("--matches", action="store_true", help="finished matches in place of deals")
    add("--tournament", metavar="ID", help="this tournament's standings, as CSV")
    add(
        "--format",
        type=str.lower,
        choices=("jsonl", "csv"),
        help="whole records, which is the default, or results for a spreadsheet",
    )
    add(
        "--language",
        type=str.lower,
        choices=list(LANGUAGES),
        help="that of the spreadsheet, which decides the separators; by default the locale's",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.games.spelling import fold
    from marias.store.export import Damaged, Sealed, exported, exported_matches

    locale = Locale(options.language or language_of(os.environ))
    if options.tournament is not None:
        return _export_standings(options, locale)
    period = Period(options.first, options.last, options.time_zone)
    game = fold(options.game) if options.game else None
    kind, source = ("match", exported_matches) if options.matches else ("deal", exported)
    counts: Counter[type] = Counter()
    failure: OSError | None = None
    with working_on_a_store(), readable_store(options) as database, using_locale(locale):
        try:
            write = _writer(options, database, period)
            for record in source(database, options.player, game, period.seconds):
                counts[type(record)] += 1
                if isinstance(record, bytes):
                    write(record)
                elif isinstance(record, Damaged):
                    fault = f"marias: {kind} {record.id:.40} cannot be read: {record.cause:.200}"
                    print(printable(fault), file=sys.stderr)
            sys.stdout.buffer.flush()
        except OSError as error:
            # This is the output's, and must not be blamed on the database.
            failure = error
    if failure is not None:
        raise failure if isinstance(failure, BrokenPipeError) else CommandError(str(failure))
    if period.first or period.last:
        print(f"The export runs {period}.", file=sys.stderr)
    if sealed := counts[Sealed]:
        print(f"Deals left out, as they could give a later one away: {sealed}", file=sys.stderr)
    elif not counts:
        empty = (
            "There is no such finished match." if options.matches else "No finished deal matches."
        )
        print(empty, file=sys.stderr)
    return 1 if counts[Damaged] else 0


def _export_standings(options: argparse.Namespace, locale: Locale) -> int:
    from marias.hall.tournaments.report import standings
    from marias.hall.tournaments.state import TournamentState
    from marias.presenters.standings_sheet import write_standings
    from marias.store.tournaments import tournament

    if any((options.player, options.game, options.first, options.last, options.matches)):
        raise CommandError(
            "--tournament goes with none of --player, --game, --from, --to, --matches"
        )
    if options.format == "jsonl":
        raise CommandError("a tournament's standings are written only as CSV")
    wanted = options.tournament.strip().lower()
    with working_on_a_store(), readable_store(options) as database:
        parts = tournament(database, wanted)
    if parts is None:
        raise CommandError(printable(f"there is no tournament {wanted!r:.40}"))
    with using_locale(locale):
        write_standings(sys.stdout.buffer, standings(TournamentState.decode(wanted, parts)))
    return 0


def _writer(
    options: argparse.Namespace, database: "Database", period: Period
) -> Callable[[bytes], object]:
    """It takes each record's JSON."""
    from marias.commands import _results

    output = sys.stdout.buffer
    if options.format != "csv":
        return lambda record: output.write(record + b"\n")
    if options.matches:
        return _results.match_writer(output, period)
    return _results.deal_writer(output, period, database)
