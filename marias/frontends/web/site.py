"""`--web`: answers each request with a file, a WebSocket or a refusal."""

import re
from collections import Counter
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import h11
from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import Factory
from twisted.web.http import CACHED
from wsproto import ConnectionType, events
from wsproto.handshake import H11Handshake
from wsproto.utilities import RemoteProtocolError

from marias.frontends.gateway import HallGateway
from marias.frontends.net import sockets
from marias.frontends.web.channel import Channel
from marias.frontends.web.files import File, page_files
from marias.frontends.web.origins import OriginCheck, Visitor
from marias.frontends.web.websocket import WebSocket
from marias.hall.limits.addresses import household_of

_VERSION = "13"
_TAKES_GZIP = re.compile(rb"gzip(?! *; *q=0(?![.0]*[1-9]))")
_POLICY = (
    "default-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "object-src 'none'",
    "require-trusted-types-for 'script'",
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "; ".join(_POLICY),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Site(Factory, Service):
    noisy = False

    def __init__(self, gateway: HallGateway, settings: Mapping[str, Any]) -> None:
        self._gateway = gateway
        self._files = page_files()
        self._http: dict[Channel, str] = {}
        """With their households. WebSockets count as players instead."""
        self._upgraded: set[Channel] = set()
        self.reload(settings)

    def reload(self, settings: Mapping[str, Any]) -> None:
        self._prefix: str = settings["web-prefix"]
        self._origin_check = OriginCheck(settings["web-proxy"], settings["web-origin"])

    def buildProtocol(self, addr: IAddress | None) -> Channel:
        """When there are too many, the address with the most loses its oldest."""
        if len(self._http) >= self._gateway.most_http:
            ((busiest, _),) = Counter(self._http.values()).most_common(1)
            self._drop(next(each for each, household in self._http.items() if household == busiest))
        channel = Channel(self._gateway.reactor, self._gateway.lines, self._answer)
        channel.lost.addCallback(lambda _: self._forget(channel))
        self._http[channel] = household_of(sockets.address_of(addr))
        return channel

    def stopService(self) -> Deferred[Any]:
        """The hall closes the WebSockets, once it has said goodbye on them."""
        super().stopService()
        remaining = [channel.lost for channel in (*self._http, *self._upgraded)]
        for channel in list(self._http):
            self._drop(channel)
        return gatherResults(remaining)

    def _answer(self, request: Any) -> None:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        visitor = self._origin_check.visitor(
            request.channel.transport.getPeer(), request.requestHeaders
        )
        request.channel.intake.household = sockets.household_at(*visitor)
        path = request.path.decode("latin-1")
        inner = path.removeprefix(self._prefix) if path.startswith(self._prefix) else None
        methods = (b"GET",) if inner == "ws" else (b"GET", b"HEAD")
        if request.method not in methods:
            request.setHeader("Allow", b", ".join(methods))
            _finish(request, HTTPStatus.METHOD_NOT_ALLOWED)
        elif f"{path}/" == self._prefix:
            request.setHeader("Location", self._prefix)
            _finish(request, HTTPStatus.FOUND)
        elif inner == "ws":
            self._upgrade(request, visitor)
        elif inner in self._files:
            _send_file(request, self._files[inner])
        else:
            _finish(request, HTTPStatus.NOT_FOUND)

    def _upgrade(self, request: Any, visitor: Visitor) -> None:
        channel, headers = request.channel, request.requestHeaders
        peer = channel.transport.getPeer()
        if not self._origin_check.allows_origin(peer, headers):
            _finish(request, HTTPStatus.FORBIDDEN, "this origin is not allowed")
            return
        if request.clientproto != b"HTTP/1.1":
            _finish(request, HTTPStatus.BAD_REQUEST, "a WebSocket needs HTTP/1.1")
            return
        if request.getHeader("Sec-WebSocket-Version") not in (None, _VERSION):
            request.setHeader("Sec-WebSocket-Version", _VERSION)
            _finish(request, HTTPStatus.UPGRADE_REQUIRED, f"only WebSocket version {_VERSION}")
            return
        handshake = H11Handshake(ConnectionType.SERVER)
        pairs = [(name, value) for name, values in headers.getAllRawHeaders() for value in values]
        try:
            handshake.initiate_upgrade_connection(pairs, "/")
            acceptance = handshake.send(events.AcceptConnection())
        except (RemoteProtocolError, h11.ProtocolError, ValueError):
            _finish(request, HTTPStatus.BAD_REQUEST, "this is for WebSockets")
            return
        assert handshake.connection is not None
        self._forget(channel)
        self._upgraded.add(channel)
        channel.transport.write(acceptance)
        hall = self._gateway.endpoint(visitor.peer, direct=visitor.direct)
        channel.hand_over(
            WebSocket(self._gateway.reactor, handshake.connection, hall, channel.intake)
        )

    def _drop(self, channel: Channel) -> None:
        self._forget(channel)
        channel.transport.abortConnection()

    def _forget(self, channel: Channel) -> None:
        self._http.pop(channel, None)
        self._upgraded.discard(channel)


def _send_file(request: Any, file: File) -> None:
    request.setHeader("Vary", "Accept-Encoding")
    if request.setETag(file.etag.encode()) is CACHED:
        request.finish()
    elif _TAKES_GZIP.search(request.getHeader(b"accept-encoding") or b""):
        request.setHeader("Content-Encoding", "gzip")
        _send(request, file.content_type, file.gzipped)
    else:
        _send(request, file.content_type, file.plain)


def _finish(request: Any, status: HTTPStatus, why: str = "") -> None:
    request.setResponseCode(status.value)
    _send(request, "text/plain", f"{why or status.phrase}\n".encode())


def _send(request: Any, content_type: str, body: bytes) -> None:
    request.setHeader("Content-Type", content_type)
    request.setHeader("Content-Length", str(len(body)))
    request.write(body)
    request.finish()
