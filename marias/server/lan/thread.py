"""Zeroconf's calls block, so they get a thread beside the reactor."""

import threading
from collections.abc import Callable, Sequence
from ipaddress import IPv4Interface
from typing import TYPE_CHECKING, TypeAlias

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorFromThreads

if TYPE_CHECKING:
    from zeroconf import Zeroconf

ZeroconfJob: TypeAlias = Callable[["Zeroconf", Sequence[IPv4Interface], threading.Event], None]


class ZeroconfThread:
    """Runs `job` on the interfaces that `choose` gives. It must return once its event is set.

    If anything fails, `on_failure` is told why on the reactor.
    """

    def __init__(
        self,
        reactor: IReactorFromThreads,
        choose: Callable[[], Sequence[IPv4Interface]],
        job: ZeroconfJob,
        on_failure: Callable[[str], None],
    ) -> None:
        self._stopping = threading.Event()
        self._finished: Deferred[None] = Deferred()

        def run() -> None:
            try:
                from zeroconf import Zeroconf

                interfaces = choose()
                with Zeroconf([str(interface.ip) for interface in interfaces]) as zeroconf:
                    job(zeroconf, interfaces, self._stopping)
            except Exception as error:
                reactor.callFromThread(on_failure, str(error) or type(error).__name__)
            reactor.callFromThread(self._finished.callback, None)

        threading.Thread(target=run, name="zeroconf", daemon=True).start()

    def stop(self) -> Deferred[None]:
        """Fires when whatever was announced is withdrawn and the sockets are closed."""
        self._stopping.set()
        return self._finished
