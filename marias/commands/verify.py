"""`marias verify`: check the shuffles of exported deals."""

import argparse
from collections import Counter
from pathlib import Path

from marias.commands import Subcommands
from marias.protocol.content import printable
from marias.text.textfile import BadLine


def add_parser(commands: Subcommands) -> None:
    parser = commands.add_parser(
        "verify",
        help="check that exported deals follow from their secrets",
        description="Deal each exported deal again from its secret, and replay its moves. "
        "The exit status is 1 if any differs or cannot be read.",
    )
    parser.add_argument("file", metavar="FILE", type=Path, help="as `marias export` writes it")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.commands._records import each_record, report
    from marias.plugin import find_games
    from marias.records.fairness import Unfair, verify

    games = find_games()
    verdicts: Counter[str] = Counter()
    bad_lines: list[BadLine] = []
    for record in each_record(options.file, bad_lines):
        if record.prepared:
            verdicts["prepared"] += 1
            continue
        try:
            if record.game not in games:
                raise Unfair(f"the game {record.game:.40} is not installed")
            verify(record, games[record.game].game)
            verdicts["fair"] += 1
        except Unfair as doubt:
            print(printable(f"{record.id:.40}: {doubt}"))
            verdicts["failed"] += 1
    report(options.file, bad_lines)
    unreadable = f", {len(bad_lines)} unreadable" if bad_lines else ""
    prepared = f", {verdicts['prepared']} prepared and not shuffled" if verdicts["prepared"] else ""
    print(f"{verdicts['fair']} fair, {verdicts['failed']} failed{unreadable}{prepared}")
    return 1 if verdicts["failed"] or bad_lines else 0
