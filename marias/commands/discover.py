"""`marias discover`: list the servers on the local network."""

import argparse
import math
from typing import Any

from marias.commands import CommandError, Subcommands

_DEFAULT_SECONDS = 2
_MAX_SECONDS = 3600


def add_parser(commands: Subcommands) -> None:
    summary = "list the servers on the local network"
    parser = commands.add_parser("discover", help=summary, description=summary)
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=_DEFAULT_SECONDS,
        metavar="S",
        help="how many seconds to listen (default: %(default)s)",
    )
    parser.set_defaults(run=run)


def _seconds(typed: str) -> float:
    try:
        seconds = float(typed.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _MAX_SECONDS:
        raise argparse.ArgumentTypeError(
            f"{typed!r} is not a number of seconds above 0 and up to {_MAX_SECONDS}"
        )
    return seconds


def run(options: argparse.Namespace) -> int:
    from twisted.internet import reactor as installed_reactor

    from marias.clock import make_steady
    from marias.server.lan.browse import Browser, FoundServer

    reactor: Any = installed_reactor
    make_steady(reactor)
    servers: list[FoundServer] = []
    failures: list[str] = []

    def found(latest: list[FoundServer]) -> None:
        servers[:] = latest

    def failed(reason: str) -> None:
        failures.append(reason)
        timeout.reset(0)

    browser = Browser(reactor, found, failed)
    timeout = reactor.callLater(options.timeout, reactor.stop)
    reactor.callWhenRunning(browser.start)
    reactor.addSystemEventTrigger("before", "shutdown", browser.stop)
    reactor.run()

    if failures:
        raise CommandError(f"cannot search the local network: {failures[0]}")
    if not servers:
        raise CommandError("no server found on the local network; `marias host` starts one")
    for server in servers:
        columns = f"{server.host}:{server.port}".ljust(21), server.name, server.player, server.game
        print("  ".join(filter(None, columns)))
    return 0
