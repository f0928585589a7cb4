"""`twistd marias`: options in, service tree out."""

import codecs
import os
import pwd
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from twisted.python import usage

from marias.clock import make_steady
from marias.frontends import Flag
from marias.frontends.flags import flags_of, installed_front_ends
from marias.plugin import find_games
from marias.protocol.content import printable
from marias.server import jsonlog
from marias.server.config import ServerConfig, StartError, server_config
from marias.server.flags import FLAGS
from marias.server.folder import Owner
from marias.server.lifecycle import Lifecycle
from marias.server.service import ServerService
from marias.server.settings import FlagValues, Switch
from marias.text.paths import expanded

__all__ = ["Options", "StartError", "makeService"]

_CODECS = ("ascii", "idna", "latin-1", "utf-8-sig")
"""Python imports a codec at its first use."""


class Options(usage.Options):
    """The server's own flags, and those of every installed front end."""

    synopsis = "[options]"
    longdesc = "Serve Mariáš, Mau-Mau and other card games. See marias-server(8)."

    optFlags: ClassVar = [["check", None, "Check the settings and their files, and do not start."]]
    optParameters: ClassVar = [
        ["config", None, None, "A TOML file whose keys are these flags. A flag overrides its key."]
    ]

    def __init__(self) -> None:
        super().__init__()
        self._front_ends = installed_front_ends()
        self._flags: dict[str, Flag] = {}
        self._typed: dict[str, list[str]] = {}
        self._clashes: list[str] = []
        for flag in FLAGS:
            default = f" [default: {flag.default}]" if flag.default else ""
            self._declare(flag, flag.help + default)
        for front_end in self._front_ends:
            for flag in flags_of(front_end):
                self._declare(flag, flag.help)

    def parseOptions(self, options: Sequence[str] | None = None) -> None:
        try:
            super().parseOptions(options)
        except usage.UsageError as error:
            # twistd would bury the cause under its whole help text.
            if self.parent is None:
                raise
            raise _exit(error) from None

    def parseArgs(self, *arguments: str) -> None:
        if arguments:
            # A URL whose flag was forgotten may hold a password.
            shown = re.sub("(?s)://.+", "://...", arguments[0])
            raise usage.UsageError(f"unexpected argument {shown}")

    def postOptions(self) -> None:
        if self._clashes:
            raise usage.UsageError(f"a front end claims --{self._clashes[0]}, which is taken")
        self._catalog, self._folder = find_games(), _working_directory()
        self.config = self.read_config()
        if self["check"]:
            self._check()

    def read_config(self) -> ServerConfig:
        """With the files as they are now. Raises `UsageError`."""
        file = None if self["config"] is None else self._folder / expanded(self["config"])
        settings = FlagValues(self._flags, self._typed, self._folder, file)
        return server_config(settings, self._catalog, self._front_ends)

    def _declare(self, flag: Flag, description: str) -> None:
        """Twisted finds flags on the class alone, so its tables are filled in by hand."""
        if flag.name in self.synonyms:
            self._clashes.append(flag.name)
            return
        self._flags[flag.name] = flag
        self.longOpt.append(flag.name if isinstance(flag, Switch) else f"{flag.name}=")
        self.docs[flag.name] = description
        self.synonyms[flag.name] = flag.name
        self._dispatch[flag.name] = lambda name, word: self._typed.setdefault(name, []).append(word)

    def _check(self) -> None:
        """This ends the process before twistd can object to the running server's pid file."""
        try:
            ServerService(_reactor(), self.config).check()
        except StartError as error:
            raise usage.UsageError(error) from None
        print("The settings are in order.")
        raise SystemExit


def makeService(options: Options) -> ServerService:
    reactor = _reactor()
    make_steady(reactor)
    server = ServerService(reactor, options.config)
    # Inside the client, signals and the process belong to the client.
    if options.parent is not None:
        # Loading these on demand would hold up every table, and may fail after --uid.
        for plugin in options.config.catalog.values():
            _ = plugin.expert
        for codec in _CODECS:
            codecs.lookup(codec)
        try:
            if options.config.json_log:
                server.log_observer = jsonlog.observer(reactor, options.parent)
            server.claim(_future_owner(options.parent))
        except StartError as error:
            raise _exit(error) from None
        server.addService(Lifecycle(reactor, server, options.read_config))
    return server


def _reactor() -> Any:
    """Not imported earlier, because twistd's `--reactor` may choose one."""
    from twisted.internet import reactor

    return reactor


def _working_directory() -> Path:
    try:
        return Path.cwd()
    except FileNotFoundError:
        # It has been deleted, which harms no absolute path.
        return Path()


def _future_owner(twistd: Any) -> Owner | None:
    """The user and group that twistd is going to switch to."""
    user, group = twistd.get("uid"), twistd.get("gid")
    if user is None or user == os.geteuid():
        return None
    if os.geteuid() != 0:
        raise StartError("only root can use --uid")
    try:
        return user, pwd.getpwuid(user).pw_gid if group is None else group
    except KeyError:
        raise StartError(f"no user has --uid {user}, so --gid is needed too") from None


def _exit(cause: Exception) -> SystemExit:
    return SystemExit(f"twistd marias: {printable(str(cause))}")
