"""`--metrics`: answers one request on each connection, and never costs the players much."""

import math
from collections.abc import Callable, Iterator, Mapping
from http import HTTPStatus
from typing import Any

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import Factory
from twisted.web.resource import Resource, getChildForRequest

from marias.clock import Timer
from marias.frontends.gateway import HallGateway, ServerRole
from marias.frontends.web.channel import Channel
from marias.plugin import find_games
from marias.server.monitor import metrics
from marias.server.monitor.health import Health
from marias.server.monitor.vitals import Faults, Lag, process_metrics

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
        self._health = Health(gateway)
        self._deadlines: dict[Channel, Timer] = {}
        self._scrape, self._scraped_at = b"", -math.inf
        self._root = _MonitorPage(_not_found)
        self._root.putChild(b"metrics", _MonitorPage(self._recent_scrape, _EXPOSITION))
        self._root.putChild(b"health", _MonitorPage(self._state_of_health))

    def startService(self) -> None:
        self._started_at = self._clock.seconds()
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
        self._deadlines[channel] = Timer(self._clock, lambda: self._cut_off(channel))
        self._deadlines[channel].start(CONNECTION_SECONDS)
        channel.lost.addCallback(lambda _: self._clear_deadline(channel))
        return channel

    def collect(self) -> Iterator[Metric]:
        is_standby = self._gateway.role() is ServerRole.STANDBY
        yield GaugeMetricFamily("marias_standby", "1 while it waits to take over.", is_standby)
        if not is_standby:
            yield from self._hall_metrics()
        yield from self._lag.collect()
        yield from self._faults.collect()
        yield from process_metrics(self._started_at)

    def _hall_metrics(self) -> Iterator[Metric]:
        hall = self._gateway.lines.hall
        yield from metrics.server_metrics(self._gateway.lines)
        yield from metrics.strain_metrics(self._gateway.lines)
        yield from metrics.session_metrics(hall)
        yield from metrics.table_metrics(hall, self._games)
        yield from metrics.store_metrics(hall.store, self._gateway.data)

    def _answer(self, request: Any) -> None:
        request.prepath, request.postpath = [], request.path.split(b"/")[1:]
        request.channel.persistent = False
        request.setHeader("Connection", "close")
        request.write(getChildForRequest(self._root, request).render(request))
        request.finish()

    def _recent_scrape(self) -> tuple[HTTPStatus, bytes]:
        if (now := self._clock.seconds()) - self._scraped_at >= FRESH_SECONDS:
            self._scrape, self._scraped_at = generate_latest(self), now
        return HTTPStatus.OK, self._scrape

    def _state_of_health(self) -> tuple[HTTPStatus, bytes]:
        if complaint := self._health.complaint():
            return HTTPStatus.SERVICE_UNAVAILABLE, f"{complaint}\n".encode()
        return HTTPStatus.OK, b"ok\n"

    def _cut_off(self, channel: Channel) -> None:
        self._clear_deadline(channel)
        channel.transport.abortConnection()

    def _clear_deadline(self, channel: Channel) -> None:
        if deadline := self._deadlines.pop(channel, None):
            deadline.stop()


class _MonitorPage(Resource):
    def __init__(self, content: Callable[[], tuple[HTTPStatus, bytes]], kind: str = _TEXT) -> None:
        super().__init__()
        self._content, self._kind = content, kind

    def getChild(self, path: bytes, request: Any) -> "_MonitorPage":
        return _MonitorPage(_not_found)

    def render(self, request: Any) -> bytes:
        if request.method in (b"GET", b"HEAD"):
            (status, body), kind = self._content(), self._kind
        else:
            status, body, kind = HTTPStatus.METHOD_NOT_ALLOWED, b"only GET and HEAD\n", _TEXT
            request.setHeader("Allow", "GET, HEAD")
        request.setResponseCode(status.value)
        request.setHeader("Cache-Control", "no-store")
        request.setHeader("Content-Type", kind)
        request.setHeader("Content-Length", str(len(body)))
        return body


def _not_found() -> tuple[HTTPStatus, bytes]:
    return HTTPStatus.NOT_FOUND, b"only /metrics and /health\n"
