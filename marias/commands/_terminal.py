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
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from twisted.internet import reactor as _reactor
from twisted.internet.defer import Deferred, execute
from twisted.logger import LogEvent, LogLevel, eventAsText, globalLogBeginner
from twisted.python.failure import Failure

from marias.client.connection.address import Address
from marias.client.connection.target import ServerTarget, Unavailable, remote_target
from marias.client.environment import ClientEnvironment, NearbyServer
from marias.client.look import load_library
from marias.client.look.cells import to_ascii
from marias.client.settings.files import config_folder, data_folder, state_folder
from marias.client.settings.learning import LearningStore
from marias.client.settings.saved_sessions import SavedSessionFiles
from marias.client.settings.settings import SavedServer, SettingsFile
from marias.clock import make_steady
from marias.commands import CommandError
from marias.commands._embedded import EmbeddedServers
from marias.commands._setup import has_full_screen
from marias.games import Refusal
from marias.games.game import AnyGame
from marias.plugin import GamePlugin, find_games
from marias.protocol.commands import Level
from marias.protocol.content import checked_name, printable
from marias.protocol.table_model import Bots
from marias.protocol.terms import Terms
from marias.text.i18n import Locale, _, current_locale, language_of, using_locale

if TYPE_CHECKING:
    from marias.client.plain.client import PlainClient
    from marias.client.plain.course import PlainCourse
    from marias.client.terminal.app import App
    from marias.client.terminal.course.screens import CourseScreens

Client: TypeAlias = "App | PlainClient"
Course: TypeAlias = "CourseScreens | PlainCourse"

reactor: Any = _reactor
make_steady(reactor)

_KEPT_ERRORS = 5


def run_client(
    games: Mapping[str, AnyGame],
    opening: "Callable[[App], object] | None" = None,
    servers: EmbeddedServers | None = None,
) -> int:
    if not has_full_screen():
        raise CommandError("this needs a terminal that can move its cursor")

    from marias.client.terminal.launch import launch
    from marias.commands._screen import LocalScreen

    def begin(environment: ClientEnvironment) -> "App":
        screen = LocalScreen()
        return launch(screen, replace(environment, suspend=screen.request_suspend), opening)

    return _run(begin, _environment(games, servers or EmbeddedServers(reactor)))


def run_plain(
    games: Mapping[str, AnyGame],
    opening: "Callable[[PlainClient], object] | None" = None,
    servers: EmbeddedServers | None = None,
) -> int:
    from marias.client.plain.client import PlainClient
    from marias.client.plain.start import StartMenu
    from marias.commands._streams import StandardStreams

    own_servers = servers or EmbeddedServers(reactor)

    def show_start(client: PlainClient) -> None:
        StartMenu(client, own_servers, _reach).show()

    def begin(environment: ClientEnvironment) -> PlainClient:
        streams = StandardStreams(reactor)
        client = PlainClient(streams, environment)
        streams.broken = client.quit
        client.start(opening or show_start)
        return client

    return _run(begin, _environment(games, own_servers))


def run_course(
    games: Mapping[str, AnyGame],
    begin: Callable[[Course], object],
    plain: bool,
    servers: EmbeddedServers,
    name: str = "",
) -> int:
    """The way back from the course leads to the start screen."""

    def on_the_screen(app: "App") -> None:
        from marias.client.terminal.course.screens import CourseScreens

        app.go_home()
        begin(CourseScreens(app, name))

    def in_plain_mode(client: "PlainClient") -> None:
        from marias.client.plain.course import PlainCourse
        from marias.client.plain.start import StartMenu

        StartMenu(client, servers, _reach)
        begin(PlainCourse(client, name))

    if plain:
        return run_plain(games, in_plain_mode, servers)
    return run_client(games, on_the_screen, servers)


def _run(begin: Callable[[ClientEnvironment], Client], environment: ClientEnvironment) -> int:
    errors = _collect_errors()
    outcomes: list[str | Failure] = []

    def attend(client: Client) -> Deferred[str]:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            signal.signal(number, lambda *_: reactor.callFromThread(client.quit))
        return client.finished

    def start() -> None:
        finished = execute(begin, environment).addCallback(attend)
        finished.addBoth(outcomes.append).addCallback(lambda _: reactor.stop())

    reactor.callWhenRunning(start)
    reactor.run()
    with contextlib.suppress(OSError):
        for error in errors:
            print(error, file=sys.stderr)
    return _report(outcomes[0] if outcomes else "", environment.ascii_terminal)


def _report(outcome: str | Failure, ascii_only: bool) -> int:
    if isinstance(outcome, Failure):
        if outcome.check(Unavailable):
            lines = map(printable, outcome.getErrorMessage().splitlines())
            print("marias:", "\n".join(lines), file=sys.stderr)
            return 1
        outcome.raiseException()
    if outcome:
        with contextlib.suppress(OSError):
            print(to_ascii(outcome) if ascii_only else outcome, flush=True)
    return 0


def _environment(games: Mapping[str, AnyGame], servers: EmbeddedServers) -> ClientEnvironment:
    language = current_locale().language = language_of(os.environ)
    settings = SettingsFile(config_folder() / "settings.json")
    # The faults of a deck or a skin are worded as it is read.
    with using_locale(Locale(settings.current.language_or(language))):
        library = load_library(config_folder())
    return ClientEnvironment(
        reactor,
        games,
        settings,
        SavedSessionFiles(state_folder() / "tickets"),
        LearningStore(data_folder()),
        library,
        ascii_terminal=codecs.lookup(locale.getencoding()).name != "utf-8",
        default_name=_login_name(),
        reach=_reach,
        own_servers=servers,
        own_bots={name: _bots_of(plugin) for name, plugin in find_games().items()},
        search=_search,
        terms=Terms,
    )


def _bots_of(plugin: GamePlugin) -> Bots:
    levels = tuple(level for level in Level if plugin.nearest_level(level) is level)
    # Only loading the expert would tell for sure, and that takes a while.
    return Bots(levels, coach=Level.STRONG in levels)


def _reach(address: Address) -> ServerTarget:
    return remote_target(reactor, address)


def _login_name() -> str:
    try:
        return checked_name(getpass.getuser())
    except (Refusal, KeyError, OSError):
        return _("Player")


def _search(report: Callable[[Sequence[NearbyServer]], None]) -> Callable[[], object]:
    from marias.server.lan.browse import Browser

    browser = Browser(
        reactor,
        lambda found: report(
            [
                NearbyServer(
                    SavedServer(each.name, Address(each.host, each.port)), each.player, each.game
                )
                for each in found
            ]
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
