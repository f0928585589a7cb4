"""Running the client on this process's terminal, with the user's files and network."""

import codecs
import contextlib
import getpass
import locale
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import urwid
from twisted.internet import reactor as _reactor
from twisted.logger import LogEvent, LogLevel, eventAsText, globalLogBeginner
from twisted.python.failure import Failure

from marias.client.address import Address
from marias.client.environment import Environment
from marias.client.i18n import _
from marias.client.launch import Opening, launch
from marias.client.look import load_library
from marias.client.look.cells import to_ascii
from marias.client.session.place import Unavailable, remote_place
from marias.client.storage.files import config_folder, state_folder
from marias.client.storage.settings import SavedServer, SettingsFile
from marias.client.storage.tickets import TicketFiles
from marias.commands import CommandError
from marias.commands._embedded import EmbeddedServers
from marias.games import Refusal
from marias.games.game import AnyGame
from marias.wire.text import checked_name, printable

reactor: Any = _reactor

_KEPT_ERRORS = 5
_ESCAPE_WAIT = 0.05
"""Seconds within which Esc and the next key count as one, so a quick typist needs it short."""


def run_client(
    games: Mapping[str, AnyGame],
    opening: Opening | None = None,
    servers: EmbeddedServers | None = None,
) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise CommandError("this needs a terminal that can move its cursor")
    environment = _environment(games, servers or EmbeddedServers(reactor))
    errors = _collect_errors()
    outcomes: list[str | Failure] = []

    def begin() -> None:
        screen = urwid.display.raw.Screen(bracketed_paste_mode=True, focus_reporting=False)
        screen.set_input_timeouts(complete_wait=_ESCAPE_WAIT)
        app = launch(screen, environment, opening)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            signal.signal(number, lambda *_: reactor.callFromThread(app.quit))
        app.finished.addBoth(outcomes.append).addCallback(lambda _: reactor.stop())

    reactor.callWhenRunning(begin)
    reactor.run()
    with contextlib.suppress(OSError):
        for error in errors:
            print(error, file=sys.stderr)
    return _report(outcomes[0] if outcomes else "", environment.ascii_terminal)


def _report(outcome: str | Failure, ascii_only: bool) -> int:
    if isinstance(outcome, Failure):
        if outcome.check(Unavailable):
            raise CommandError(outcome.getErrorMessage())
        outcome.raiseException()
    if outcome:
        with contextlib.suppress(OSError):
            print(to_ascii(outcome) if ascii_only else outcome, flush=True)
    return 0


def _environment(games: Mapping[str, AnyGame], servers: EmbeddedServers) -> Environment:
    return Environment(
        reactor,
        games,
        SettingsFile(config_folder() / "settings.json"),
        TicketFiles(state_folder() / "tickets"),
        load_library(config_folder()),
        ascii_terminal=codecs.lookup(locale.getencoding()).name != "utf-8",
        default_name=_login_name(),
        reach=lambda address: remote_place(reactor, address),
        own_servers=servers,
        search=_search,
    )


def _login_name() -> str:
    try:
        return checked_name(getpass.getuser())
    except (Refusal, KeyError, OSError):
        return _("Player")


def _search(report: Callable[[Sequence[SavedServer]], None]) -> Callable[[], object]:
    from marias.lan.browse import Browser

    browser = Browser(
        reactor,
        lambda found: report(
            [SavedServer(name, Address(host, port)) for name, host, port in found]
        ),
    )
    browser.start()
    return browser.stop


def _collect_errors() -> deque[str]:
    """Twisted's log would print over the screen, so its errors wait until that is restored."""
    errors: deque[str] = deque(maxlen=_KEPT_ERRORS)

    def observe(event: LogEvent) -> None:
        if event.get("log_level", LogLevel.info) >= LogLevel.error:
            lines = eventAsText(event, includeTimestamp=False).splitlines()
            errors.append("\n".join(map(printable, lines)))

    observer: Any = observe
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)
    return errors
