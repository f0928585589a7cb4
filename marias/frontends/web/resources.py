"""What the site serves, as a tree of `twisted.web` resources."""

import re
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any

import h11
from twisted.web.error import UnsupportedMethod
from twisted.web.http import CACHED
from twisted.web.resource import Resource, getChildForRequest
from twisted.web.server import NOT_DONE_YET
from wsproto import ConnectionType, events
from wsproto.connection import Connection
from wsproto.handshake import H11Handshake
from wsproto.utilities import RemoteProtocolError

from marias.frontends.web.files import File
from marias.frontends.web.origins import OriginCheck

_VERSION = "13"
_TAKES_GZIP = re.compile(rb"gzip(?! *; *q=0(?![.0]*[1-9]))")


class Folder(Resource):
    """It lists nothing, and what it does not hold is another such folder."""

    def getChild(self, path: bytes, request: Any) -> Resource:
        return Folder()

    def render_GET(self, request: Any) -> bytes:
        return refusal(request, HTTPStatus.NOT_FOUND)


class PrefixFolder(Folder):
    """The page's links are relative, so its address must end in a slash."""

    def render_GET(self, request: Any) -> bytes:
        request.setHeader("Location", request.path + b"/")
        return refusal(request, HTTPStatus.FOUND)


class FileResource(Folder):
    def __init__(self, file: File) -> None:
        super().__init__()
        self._file = file

    def render_GET(self, request: Any) -> bytes:
        request.setHeader("Vary", "Accept-Encoding")
        if request.setETag(self._file.etag.encode()) is CACHED:
            return b""
        request.setHeader("Content-Type", self._file.content_type)
        if not takes_gzip(request):
            return self._file.plain
        request.setHeader("Content-Encoding", "gzip")
        return self._file.gzipped


class SocketResource(Folder):
    """Shakes hands, and passes the request and its WebSocket to `take_over`."""

    allowedMethods = (b"GET",)

    def __init__(self, check: OriginCheck, take_over: Callable[[Any, Connection], None]) -> None:
        super().__init__()
        self._check, self._take_over = check, take_over

    def render_HEAD(self, request: Any) -> bytes:
        raise UnsupportedMethod(self.allowedMethods)

    def render_GET(self, request: Any) -> Any:
        transport, headers = request.channel.transport, request.requestHeaders
        if not self._check.allows_origin(transport.getPeer(), headers):
            return refusal(request, HTTPStatus.FORBIDDEN, "this origin is not allowed")
        if request.clientproto != b"HTTP/1.1":
            return refusal(request, HTTPStatus.BAD_REQUEST, "a WebSocket needs HTTP/1.1")
        if request.getHeader("Sec-WebSocket-Version") not in (None, _VERSION):
            request.setHeader("Sec-WebSocket-Version", _VERSION)
            why = f"only WebSocket version {_VERSION}"
            return refusal(request, HTTPStatus.UPGRADE_REQUIRED, why)
        handshake = H11Handshake(ConnectionType.SERVER)
        pairs = [(name, value) for name, values in headers.getAllRawHeaders() for value in values]
        try:
            handshake.initiate_upgrade_connection(pairs, "/")
            acceptance = handshake.send(events.AcceptConnection())
        except (RemoteProtocolError, h11.ProtocolError, ValueError):
            return refusal(request, HTTPStatus.BAD_REQUEST, "this is for WebSockets")
        assert handshake.connection is not None
        transport.write(acceptance)
        self._take_over(request, handshake.connection)
        return NOT_DONE_YET


def tree(prefix: str, leaves: Mapping[str, Resource]) -> Resource:
    """`leaves` are by their paths below the prefix."""
    root, below = Folder(), {prefix + path: leaf for path, leaf in leaves.items()}
    for path, leaf in {prefix[:-1]: PrefixFolder(), **below}.items():
        *folders, name = path.encode().split(b"/")
        parent: Any = root
        for folder in folders:
            parent = parent.children.setdefault(folder, Folder())
        parent.putChild(name, leaf)
    return root


def respond(root: Resource, request: Any) -> None:
    request.prepath, request.postpath = [], request.path.split(b"/")
    try:
        body = getChildForRequest(root, request).render(request)
    except UnsupportedMethod as error:
        request.setHeader("Allow", b", ".join(sorted(error.allowedMethods)))
        body = refusal(request, HTTPStatus.METHOD_NOT_ALLOWED)
    if body is not NOT_DONE_YET:
        finish(request, body)


def finish(request: Any, body: bytes) -> None:
    if body:
        request.setHeader("Content-Length", str(len(body)))
        request.write(body)
    request.finish()


def takes_gzip(request: Any) -> bool:
    return bool(_TAKES_GZIP.search(request.getHeader(b"accept-encoding") or b""))


def refusal(request: Any, status: HTTPStatus, why: str = "") -> bytes:
    request.setResponseCode(status.value)
    request.setHeader("Content-Type", "text/plain; charset=utf-8")
    return f"{why or status.phrase}\n".encode()
