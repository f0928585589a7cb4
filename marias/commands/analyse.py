"""`marias analyse`: review the decisions in exported deals."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from marias.commands import CommandError, Subcommands
from marias.protocol.content import printable
from marias.text.textfile import BadLine


def add_parser(commands: Subcommands) -> None:
    summary = "show what each decision in exported deals cost"
    parser = commands.add_parser("analyse", help=summary, description=summary)
    parser.add_argument("file", type=Path, metavar="FILE", help="what `marias export` wrote")
    parser.add_argument("--player", metavar="NAME", help="review only this player")
    parser.add_argument("--deal", metavar="ID", help="review only the deal whose id starts so")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each deal")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.bots.decisions import CannotReview
    from marias.commands._reviews import as_json, as_text, chosen_records, review_players
    from marias.plugin import find_games

    games, reviewed, failed = find_games(), 0, 0
    uncoached: Counter[str] = Counter()
    bad_lines: list[BadLine] = []
    for record in chosen_records(options.file, options.deal, options.player, bad_lines):
        plugin = games.get(record.game)
        if plugin is None or plugin.expert is None:
            uncoached[f"{record.game:.40}"] += 1
            continue
        try:
            reviews = review_players(record, plugin, options.player)
        except CannotReview as error:
            print(printable(f"marias: deal {record.id:.40}: {error}"), file=sys.stderr)
            failed += 1
            continue
        text = as_json(record, reviews) if options.json else as_text(record, reviews, plugin.game)
        print(text, flush=True)
        reviewed += 1
    if uncoached:
        note = f"there is no coach for {', '.join(uncoached)}; deals left out: {uncoached.total()}"
        if not reviewed:
            raise CommandError(note)
        print(printable(f"marias: {note}"), file=sys.stderr)
    return 1 if failed or bad_lines else 0
