"""`--web`: answers each request with a file, a WebSocket or a refusal."""

import functools
from collections import Counter
from collections.abc import Mapping
from typing import Any

from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import Factory
from wsproto.connection import Connection

from marias.frontends.gateway import HallGateway
from marias.frontends.net import sockets
from marias.frontends.web.channel import Channel
from marias.frontends.web.files import page_files
from marias.frontends.web.origins import OriginCheck, Visitor
from marias.frontends.web.page_dialect import PageDialect
from marias.frontends.web.public_tournaments import PublicTournaments
from marias.frontends.web.resources import FileResource, SocketResource, respond, tree
from marias.frontends.web.websocket import LineDialect, WebSocket
from marias.hall.limits.addresses import household_of
from marias.plugin import find_games
from marias.text.catalogues import LANGUAGES, translations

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
        # The games come first, since their plugins bring texts.
        self._games = {name: plugin.game for name, plugin in find_games().items()}
        self._files = {path: FileResource(file) for path, file in page_files().items()}
        for language in LANGUAGES:
            translations(language)  # A first reading would hold up the reactor.
        self._tournaments = PublicTournaments(gateway, self._games)
        self._http: dict[Channel, str] = {}
        """With their households. WebSockets count as players instead."""
        self._upgraded: set[Channel] = set()
        self.reload(settings)

    def reload(self, settings: Mapping[str, Any]) -> None:
        self._origin_check = check = OriginCheck(settings["web-proxy"], settings["web-origin"])
        socket = SocketResource(check, self._upgrade)
        leaves = {**self._files, "ws": socket, "tournament": self._tournaments}
        self._root = tree(settings["web-prefix"], leaves)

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
        request.channel.intake.household = sockets.household_at(*self._visitor(request))
        respond(self._root, request)

    def _visitor(self, request: Any) -> Visitor:
        peer = request.channel.transport.getPeer()
        return self._origin_check.visitor(peer, request.requestHeaders)

    def _upgrade(self, request: Any, frames: Connection) -> None:
        gateway, channel, visitor = self._gateway, request.channel, self._visitor(request)
        self._forget(channel)
        self._upgraded.add(channel)
        hall = gateway.endpoint(visitor.peer, direct=visitor.direct)
        page = functools.partial(PageDialect, gateway, self._games, channel.intake.household)
        # Not a path of its own, since a proxy may pass on WebSockets only at this one.
        dialect = page if request.uri.endswith(b"?page") else LineDialect
        channel.hand_over(WebSocket(gateway.reactor, frames, hall, channel.intake, dialect))

    def _drop(self, channel: Channel) -> None:
        self._forget(channel)
        channel.transport.abortConnection()

    def _forget(self, channel: Channel) -> None:
        self._http.pop(channel, None)
        self._upgraded.discard(channel)
