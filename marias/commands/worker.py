"""`marias worker`: think for the servers that share a Valkey."""

import argparse
import os
import signal
import sys

from marias.commands import CommandError, Subcommands

URL_VARIABLE = "MARIAS_VALKEY"


def add_parser(commands: Subcommands) -> None:
    summary = "find bots' moves, hints and reviews for servers, on one core"
    parser = commands.add_parser("worker", help=summary, description=summary)
    parser.add_argument(
        "--valkey",
        metavar="URL",
        help=f"the servers' Valkey, as valkey://:PASSWORD@HOST:PORT (default: ${URL_VARIABLE})",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from twisted.logger import globalLogPublisher, textFileLogObserver

    from marias.plugin import find_games
    from marias.server.threads import SWITCH_SECONDS
    from marias.server.workers.build import build_of
    from marias.server.workers.url import ValkeyUnusable, ValkeyUrl

    typed = os.environ.get(URL_VARIABLE) if options.valkey is None else options.valkey
    if typed is None:
        raise CommandError(f"a worker needs --valkey URL, or the URL in {URL_VARIABLE}")
    try:
        url = ValkeyUrl.parse(typed)
        # Only now is it known that the client is installed.
        from marias.server.workers.client import require_usable
        from marias.server.workers.worker import JobRunner

        require_usable(url)
    except (ValueError, ValkeyUnusable) as error:
        raise CommandError(f"--valkey: {error}") from None
    globalLogPublisher.addObserver(textFileLogObserver(sys.stdout))
    sys.setswitchinterval(SWITCH_SECONDS)
    # A service manager's stop tells the servers, as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    catalog = find_games()
    runner = JobRunner(url, catalog, build_of(catalog))
    runner.start()
    try:
        while True:
            signal.pause()
    finally:
        runner.stop()
