"""One administrator's connection, which runs a script or becomes a terminal."""

import json
import socket
import struct
from typing import Any

from twisted.conch.insults.insults import ServerProtocol
from twisted.internet.protocol import Protocol, connectionDone
from twisted.protocols.basic import LineReceiver
from twisted.python.failure import Failure

from marias.server.admin import MAX_SCRIPT
from marias.server.admin.audit import Administrator
from marias.server.admin.evaluator import Evaluation, Shell
from marias.server.admin.layout import WindowSize
from marias.server.admin.prompt import Prompt

_LONGEST_JSON_ESCAPE = len(r"\ud83c\udca1")
_ROOM_FOR_THE_REST = 100
_CREDENTIALS = struct.Struct("iII")


class AdminConnection(LineReceiver):
    delimiter = b"\n"
    MAX_LENGTH = MAX_SCRIPT * _LONGEST_JSON_ESCAPE + _ROOM_FOR_THE_REST

    def __init__(self, shell: Shell, connections: set[Protocol]) -> None:
        self._shell = shell
        self._connections = connections
        self._terminal: ServerProtocol | None = None

    def connectionMade(self) -> None:
        self._connections.add(self)
        self._evaluator = self._shell.open(_peer_of(self.transport))

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._connections.discard(self)
        if self._terminal:
            self._terminal.connectionLost(reason)
        self._evaluator.interrupt()

    def lineReceived(self, line: bytes) -> None:
        self.setRawMode()
        try:
            request = json.loads(line)
        except (ValueError, RecursionError):
            request = None
        match request:
            case {"script": str(source)}:
                match request.get("window"):
                    case [int(columns), int(rows)]:
                        self._evaluator.window = WindowSize.reported(columns, rows)
                self._evaluator.run(source, self._send_output).addCallback(self._finish)
            case dict() if not request:
                self._terminal = ServerProtocol(Prompt, self._evaluator, self._leave)
                self._terminal.makeConnection(self.transport)
            case _:
                self._finish(Evaluation(2, "open this socket with `marias admin`\n"))

    def rawDataReceived(self, data: bytes) -> None:
        if self._terminal:
            self._terminal.dataReceived(data)

    def _send_output(self, text: str) -> None:
        self._send(out=text)

    def _finish(self, outcome: Evaluation) -> None:
        self._send(status=outcome.status, error=outcome.error)
        self._leave()

    def _leave(self) -> None:
        assert self.transport
        self.transport.loseConnection()

    def _send(self, **message: object) -> None:
        self.sendLine(json.dumps(message).encode())


def _peer_of(transport: Any) -> Administrator:
    try:
        peer = transport.getHandle().getsockopt(
            socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size
        )
    except AttributeError:  # Only Linux tells in this way.
        return Administrator("a local user", "on the socket")
    process, user, _group = _CREDENTIALS.unpack(peer)
    return Administrator(f"uid {user}", f"pid {process}")
