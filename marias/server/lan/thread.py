"""Zeroconf speaks asyncio, so it gets a thread and an event loop beside the reactor."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Sequence
from ipaddress import IPv4Interface
from typing import TYPE_CHECKING, TypeAlias

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorFromThreads

if TYPE_CHECKING:
    from zeroconf import Zeroconf

Job: TypeAlias = Callable[["Zeroconf", Sequence[IPv4Interface]], Awaitable[None]]
Choice: TypeAlias = Callable[[], Sequence[IPv4Interface]]


class ZeroconfThread:
    """Runs `job` on the interfaces that `choose` gives, and keeps its zeroconf open until `stop`.

    If anything fails, `on_failure` is told why on the reactor.
    """

    def __init__(
        self,
        reactor: IReactorFromThreads,
        choose: Choice,
        job: Job,
        on_failure: Callable[[str], None],
    ) -> None:
        self._reactor = reactor
        self._on_failure = on_failure
        self._finished: Deferred[None] = Deferred()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._serve(choose, job))
        threading.Thread(target=self._run, name="zeroconf", daemon=True).start()

    def stop(self) -> Deferred[None]:
        """Fires when whatever was announced is withdrawn and the sockets are closed."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._task.cancel)
        return self._finished

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._task)
        except asyncio.CancelledError:
            pass
        except Exception as error:
            self._reactor.callFromThread(self._on_failure, str(error) or type(error).__name__)
        finally:
            self._loop.run_until_complete(_cancel_other_tasks())
            self._reactor.callFromThread(self._finish)

    def _finish(self) -> None:
        # Closed on the reactor, so that `stop` cannot find it open and then post to a closed loop.
        self._loop.close()
        self._finished.callback(None)

    @staticmethod
    async def _serve(choose: Choice, job: Job) -> None:
        from zeroconf.asyncio import AsyncZeroconf

        interfaces = choose()
        async with AsyncZeroconf([str(interface.ip) for interface in interfaces]) as mdns:
            await job(mdns.zeroconf, interfaces)
            await asyncio.Event().wait()


async def _cancel_other_tasks() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)
