"""The server's end of Valkey: one thread sends orders, and one listens for answers and beats."""

import contextlib
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, partial
from typing import Any

from twisted.logger import Logger

from marias.hall.limits.shares import Shares
from marias.server.workers import client, streams
from marias.server.workers.queue import JobEnd, WorkerQueue
from marias.server.workers.roster import Roster
from marias.server.workers.streams import BEATS, Beat, JobAnswer, JobOrder, QueueName
from marias.server.workers.url import ValkeyUrl

PATIENCE_SECONDS = {QueueName.BOTS: 1.0, QueueName.REVIEWS: 30.0}
"""After a second, the server still has one to find the move itself."""
_ENTRIES_A_READ, _READS_AHEAD = 20, 2


class Dispatcher:
    _log = Logger()

    def __init__(self, reactor: Any, shares: Shares, url: ValkeyUrl, build: str) -> None:
        self._reactor, self._url, self._build = reactor, url, build
        self._id = secrets.token_hex(8)
        self._valkey = client.connect(url)
        self._sender = ThreadPoolExecutor(1, "orders")
        self._listener = threading.Thread(target=self._listen, name="answers", daemon=True)
        self._stopping = threading.Event()
        self._reads_ahead = threading.Semaphore(_READS_AHEAD)
        self._trouble: str | None = None
        self._roster = Roster(reactor, build, self._workers_changed)
        self.queues = {
            name: WorkerQueue(reactor, shares, self._roster, partial(self._send, name), patience)
            for name, patience in PATIENCE_SECONDS.items()
        }

    def start(self) -> None:
        self._log.info(
            "Workers of build {build} can think through Valkey at {place}",
            build=self._build,
            place=self._url.place,
        )
        self._listener.start()

    def stop(self) -> None:
        """It does not wait for Valkey, which may hang."""
        self._stopping.set()
        self._roster.clear()
        self._sender.shutdown(wait=False, cancel_futures=True)

    def _workers_changed(self) -> None:
        for queue in self.queues.values():
            queue.follow_roster()

    def _send(
        self, queue: QueueName, job_id: str, game: str, effort: float, job: Any
    ) -> Callable[[], None]:
        order = JobOrder(job_id, self._id, game, effort, job)
        return partial(self._withdraw, queue, self._sender.submit(self._add, queue, order))

    def _withdraw(self, queue: QueueName, adding: Future[bytes | None]) -> None:
        if not adding.cancel():
            self._sender.submit(self._delete, queue, adding)

    def _hear(self, messages: list[Beat | JobAnswer]) -> None:
        self._reads_ahead.release()
        if self._stopping.is_set():
            return
        if self._trouble is not None:
            self._log.info("Valkey answers again")
        self._roster.is_connected, self._trouble = True, None
        for message in messages:
            if isinstance(message, Beat):
                self._roster.hear(message)
            else:
                for queue in self.queues.values():
                    queue.hear(message)

    def _lose(self, cause: str) -> None:
        if self._trouble is None and not self._stopping.is_set():
            self._log.warn("Valkey has failed, so the server thinks by itself: {why}", why=cause)
        self._roster.is_connected, self._trouble = False, cause
        self._roster.clear()

    # The rest runs in the two threads.

    @cached_property
    def _senders_connection(self) -> Any:
        """Taking one from the pool for each order would cost several more system calls."""
        return self._valkey.client()

    def _add(self, queue: QueueName, order: JobOrder) -> bytes | None:
        """Only workers make the stream, so no order is left where nobody reads."""
        key, entry_id = streams.orders_key(self._build, queue), None
        with contextlib.suppress(*client.TROUBLE):
            entry_id = self._senders_connection.xadd(
                key, streams.packed(order), maxlen=streams.LONGEST_STREAM, nomkstream=True
            )
        if entry_id is None:
            self._reactor.callFromThread(self.queues[queue].take_back, order.id, JobEnd.LOST)
        return entry_id

    def _delete(self, queue: QueueName, adding: Future[bytes | None]) -> None:
        if (entry_id := adding.result()) is not None:
            with contextlib.suppress(*client.TROUBLE):
                self._senders_connection.xdel(streams.orders_key(self._build, queue), entry_id)

    def _listen(self) -> None:
        while not self._stopping.is_set():
            try:
                with self._valkey.client() as connection:
                    self._read_on(connection)
            except client.TROUBLE as error:
                self._reactor.callFromThread(self._lose, client.cause_of(error, self._url))
                self._stopping.wait(client.RETRY_SECONDS)

    def _read_on(self, connection: Any) -> None:
        last_ids = {streams.answers_key(self._id): b"0", BEATS: b"$"}
        while not self._stopping.is_set():
            reply = connection.xread(last_ids, _ENTRIES_A_READ, client.BLOCK_MILLISECONDS)
            messages: list[Beat | JobAnswer | None] = []
            for key, entry_id, data in client.entries_of(reply):
                last_ids[key] = entry_id
                kind: type[Any] = Beat if key == BEATS else JobAnswer
                messages.append(streams.unpacked(data, kind))
            # A flood stays in Valkey, where streams are bounded, until the reactor is ready for it.
            self._reads_ahead.acquire()
            self._reactor.callFromThread(self._hear, list(filter(None, messages)))
