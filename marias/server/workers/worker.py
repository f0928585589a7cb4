"""A worker: one thread for moves and hints, one for reviews, and a beat that says it is alive."""

import contextlib
import dataclasses
import secrets
import threading
from collections.abc import Callable
from typing import Any

from twisted.logger import Logger

from marias.plugin import Catalog, GamePlugin
from marias.server.workers import client, streams
from marias.server.workers.streams import BEATS, GROUP, Beat, JobAnswer, JobOrder, QueueName
from marias.server.workers.url import ValkeyUrl

_CONSUMER = "any"
"""No entry is ever pending, so all workers share one name, and the dead leave none behind."""


class JobRunner:
    """It uses about one core, since a review stands still while there is a move to find."""

    _log = Logger()

    def __init__(self, url: ValkeyUrl, catalog: Catalog, build: str) -> None:
        self._url, self._catalog, self._build = url, catalog, build
        self._id = secrets.token_hex(8)
        self._valkey = client.connect(url)
        self._keys = {queue: streams.orders_key(self._build, queue) for queue in QueueName}
        self._no_move_waits = threading.Event()
        self._no_move_waits.set()
        self._pausing_catalog = {
            name: _pausing(plugin, self._no_move_waits.wait) for name, plugin in catalog.items()
        }
        self._leaving = threading.Event()
        self._beater = threading.Thread(target=self._keep_beating, daemon=True)

    def start(self) -> None:
        """From now on it outlasts any failure of Valkey."""
        self._beater.start()
        for step in (self._take_moves, self._take_review):
            threading.Thread(target=self._repeat, args=[step], daemon=True).start()
        self._log.info(
            "This worker of build {build} takes jobs from Valkey at {place}",
            build=self._build,
            place=self._url.place,
        )

    def stop(self) -> None:
        """The last beat makes the servers take their jobs back, so no thought is waited for."""
        self._leaving.set()
        self._beater.join()
        with contextlib.suppress(*client.TROUBLE):
            self._beat()

    def _keep_beating(self) -> None:
        has_failed = has_joined = False
        while not self._leaving.is_set():
            try:
                # No server should send a job before there is a stream for it.
                if not has_joined:
                    self._join()
                self._beat()
            except client.TROUBLE as error:
                if not has_failed:
                    cause = client.cause_of(error, self._url)
                    self._log.warn("Valkey has failed, and is tried again: {why}", why=cause)
                has_failed, has_joined = True, False
            else:
                if has_failed:
                    self._log.info("Valkey answers again")
                has_failed, has_joined = False, True
            self._leaving.wait(streams.BEAT_SECONDS)

    def _beat(self) -> None:
        pipeline = self._valkey.pipeline(transaction=False)
        _append(pipeline, BEATS, Beat(self._id, self._build, self._leaving.is_set()))
        for key in self._keys.values():
            pipeline.expire(key, streams.KEY_SECONDS)
        pipeline.execute()

    def _join(self) -> None:
        pipeline = self._valkey.pipeline(transaction=False)
        for key in self._keys.values():
            pipeline.xgroup_create(key, GROUP, "0", mkstream=True)
        for outcome in pipeline.execute(raise_on_error=False):
            if isinstance(outcome, Exception) and not str(outcome).startswith("BUSYGROUP"):
                raise outcome

    def _repeat(self, step: Callable[[], None]) -> None:
        while not self._leaving.is_set():
            try:
                self._join()
                while not self._leaving.is_set():
                    step()
            except client.TROUBLE:
                self._leaving.wait(client.RETRY_SECONDS)

    def _take_moves(self) -> None:
        entry = self._next(QueueName.BOTS, client.BLOCK_MILLISECONDS)
        try:
            while entry is not None:
                self._no_move_waits.clear()
                self._answer(*entry, self._catalog)
                entry = self._next(QueueName.BOTS, None)
        finally:
            self._no_move_waits.set()

    def _take_review(self) -> None:
        self._no_move_waits.wait()
        if entry := self._next(QueueName.REVIEWS, client.BLOCK_MILLISECONDS):
            self._answer(*entry, self._pausing_catalog)

    def _next(self, queue: QueueName, block: int | None) -> tuple[str, bytes, bytes] | None:
        unread = {self._keys[queue]: ">"}
        reply = self._valkey.xreadgroup(GROUP, _CONSUMER, unread, 1, block, noack=True)
        return next(client.entries_of(reply), None)

    def _answer(self, key: str, entry_id: bytes, data: bytes, catalog: Catalog) -> None:
        pipeline = self._valkey.pipeline(transaction=False)
        if order := streams.unpacked(data, JobOrder):
            try:
                lines = order.job.run(catalog[order.game], order.effort)
            except Exception as error:
                self._log.warn("A job has failed, and goes back: {why}", why=f"{error!r:.200}")
                lines = None
            _append(pipeline, streams.answers_key(order.server), JobAnswer(order.id, lines))
        pipeline.xdel(key, entry_id).execute()


def _append(pipeline: Any, key: str, message: Beat | JobAnswer) -> None:
    pipeline.xadd(key, streams.packed(message), maxlen=streams.LONGEST_STREAM)
    pipeline.expire(key, streams.KEY_SECONDS)


def _pausing(plugin: GamePlugin, pause: Callable[[], object]) -> GamePlugin:
    """The same game, with a `pause` before each of its expert's searches."""
    if (expert := plugin.expert) is None:
        return plugin

    def after_pause(search: Callable[..., Any]) -> Any:
        def paused(*arguments: Any) -> Any:
            pause()
            return search(*arguments)

        return paused

    searches = {name: after_pause(search) for name, search in vars(expert).items() if search}
    return GamePlugin(plugin.game, plugin.bots, lambda: dataclasses.replace(expert, **searches))
