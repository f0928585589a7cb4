"""`--metrics`: answers one request on each connection, and never costs the players much."""

import math
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from typing import Any

from prometheus_client import generate_latest
from prometheus_client.core import Metric
from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.interfaces import IAddress, IDelayedCall
from twisted.internet.protocol import Factory

from marias.frontends.gateway import HallGateway
from marias.frontends.web.channel import Channel
from marias.plugin import find_games
from marias.server.monitor import metrics
from marias.server.monitor.health import Health
from marias.server.monitor.process import process_metrics
from marias.server.monitor.vitals import Faults, Lag
from marias.store.sqlite.store import SqliteStore

MOST_CONNECTIONS = 20
"""Beyond these the oldest is dropped, so idle ones cannot keep a scraper out."""
CONNECTION_SECONDS = 10
FRESH_SECONDS = 1
"""Scrapes that follow each other faster get the same answer."""

_TEXT = "text/plain; charset=utf-8"
_EXPOSITION = "text/plain; version=0.0.4; charset=utf-8"


class Monitor(Factory, Service):
    noisy = False

    def __init__(self, gateway: HallGateway, settings: Mapping[str, Any]) -> None:
        self._gateway, self._clock = gateway, gateway.reactor
        self._games = list(find_games())
        self._lag, self._faults = Lag(self._clock), Faults()
        self._deadlines: dict[Channel, IDelayedCall] = {}
        self._scrape, self._scraped_at = b"", -math.inf

    def startService(self) -> None:
        self._hall = hall = self._gateway.lines.hall
        assert isinstance(hall.store, SqliteStore)
        self._health = Health(self._clock, hall, hall.store)
        self._lag.start()
        self._faults.start()
        super().startService()

    def stopService(self) -> Deferred[Any]:
        super().stopService()
        self._lag.stop()
        self._faults.stop()
        channels = list(self._deadlines)
        for channel in channels:
            self._cut_off(channel)
        return gatherResults([channel.lost for channel in channels])

    def buildProtocol(self, addr: IAddress | None) -> Channel:
        if len(self._deadlines) >= MOST_CONNECTIONS:
            self._cut_off(next(iter(self._deadlines)))
        channel = Channel(self._clock, self._gateway.lines, self._answer)
        self._deadlines[channel] = self._clock.callLater(CONNECTION_SECONDS, self._cut_off, channel)
        channel.lost.addCallback(lambda _: self._clear_deadline(channel))
        return channel

    def collect(self) -> Iterator[Metric]:
        yield from metrics.server_metrics(self._gateway.lines)
        yield from metrics.strain_metrics(self._gateway.lines)
        yield from metrics.session_metrics(self._hall)
        yield from metrics.table_metrics(self._hall, self._games)
        yield from metrics.store_metrics(self._hall.store, self._gateway.data)
        yield from self._lag.collect()
        yield from self._faults.collect()
        yield from process_metrics(self._hall.opened_at)

    def _answer(self, request: Any) -> None:
        if request.method not in (b"GET", b"HEAD"):
            request.setHeader("Allow", "GET, HEAD")
            _reply(request, HTTPStatus.METHOD_NOT_ALLOWED, b"only GET and HEAD\n")
        elif request.path == b"/metrics":
            _reply(request, HTTPStatus.OK, self._recent_scrape(), _EXPOSITION)
        elif request.path != b"/health":
            _reply(request, HTTPStatus.NOT_FOUND, b"only /metrics and /health\n")
        elif complaint := self._health.complaint():
            _reply(request, HTTPStatus.SERVICE_UNAVAILABLE, f"{complaint}\n".encode())
        else:
            _reply(request, HTTPStatus.OK, b"ok\n")

    def _recent_scrape(self) -> bytes:
        if (now := self._clock.seconds()) - self._scraped_at >= FRESH_SECONDS:
            self._scrape, self._scraped_at = generate_latest(self), now
        return self._scrape

    def _cut_off(self, channel: Channel) -> None:
        self._clear_deadline(channel)
        channel.transport.abortConnection()

    def _clear_deadline(self, channel: Channel) -> None:
        if (deadline := self._deadlines.pop(channel, None)) and deadline.active():
            deadline.cancel()


def _reply(request: Any, status: HTTPStatus, body: bytes, content_type: str = _TEXT) -> None:
    request.channel.persistent = False
    request.setResponseCode(status.value)
    request.setHeader("Connection", "close")
    request.setHeader("Cache-Control", "no-store")
    request.setHeader("Content-Type", content_type)
    request.setHeader("Content-Length", str(len(body)))
    request.write(body)
    request.finish()
