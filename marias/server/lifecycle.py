"""The server as a process of its own: it reloads on SIGHUP, and tells systemd how it is."""

import os
import signal
from collections.abc import Callable, Collection
from typing import Any, Protocol

from twisted.application.service import Service
from twisted.logger import Logger
from twisted.python.usage import UsageError

from marias.protocol.content import printable
from marias.server import systemd
from marias.server.config import ServerConfig, StartError

_STANDARD_OUTPUT = 1

_log = Logger()


class Reloadable(Protocol):
    config: ServerConfig
    """As it was at the start."""

    def reload(self, config: ServerConfig) -> Collection[str]:
        """Apply what can change while people play, and name the flags that this covers."""


class Lifecycle(Service):
    """`reread` raises `UsageError` if anything is wrong with the settings."""

    def __init__(
        self, reactor: Any, server: Reloadable, reread: Callable[[], ServerConfig]
    ) -> None:
        self._reactor, self._server, self._reread = reactor, server, reread
        self._in_effect = dict(server.config.by_flag)

    def privilegedStartService(self) -> None:
        """twistd has set its own handlers by now, and restoring the tables may take a while."""
        self._catch_signals()

    def startService(self) -> None:
        Service.startService(self)
        self._had_terminal = os.isatty(_STANDARD_OUTPUT)
        # `twist` has no privileged start.
        self._catch_signals()
        self._reactor.callWhenRunning(systemd.notify, "READY=1")

    def stopService(self) -> None:
        Service.stopService(self)
        systemd.notify("STOPPING=1")

    def _catch_signals(self) -> None:
        signal.signal(signal.SIGHUP, lambda *_: self._reactor.callFromThread(self._hung_up))
        # twistd catches these only with a log file to rotate, and with --debug.
        for number in (signal.SIGUSR1, signal.SIGUSR2):
            if signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, lambda *_: None)

    def _hung_up(self) -> None:
        if not self.running:
            return
        if self._had_terminal and not os.isatty(_STANDARD_OUTPUT):
            # The signal has its old meaning: the window that the server ran in was closed.
            signal.raise_signal(signal.SIGTERM)
        else:
            self._reload()

    def _reload(self) -> None:
        try:
            config = self._reread()
            covered = self._server.reload(config)
        except (UsageError, StartError) as error:
            _log.error(
                "Not reloaded, and nothing has changed: {cause}", cause=printable(str(error))
            )
            return
        differing = [name for name, old in self._in_effect.items() if config.by_flag[name] != old]
        changed = [name for name in differing if name in covered]
        self._in_effect.update((name, config.by_flag[name]) for name in changed)
        if waiting := [name for name in differing if name not in covered]:
            _log.warn("A restart is needed to change: {waiting}", waiting=", ".join(waiting))
        _log.info("Reloaded, with changes to: {changed}", changed=", ".join(changed) or "nothing")
