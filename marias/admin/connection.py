"""One administrator's connection, which runs a script or becomes a terminal."""

import json

from twisted.conch.insults.insults import ServerProtocol
from twisted.internet.protocol import Protocol, connectionDone
from twisted.protocols.basic import LineReceiver
from twisted.python.failure import Failure

from marias.admin import MAX_SCRIPT
from marias.admin.evaluator import Evaluator, Outcome
from marias.admin.prompt import Prompt

_LONGEST_JSON_ESCAPE = len(r"\ud83c\udca1")


class AdminConnection(LineReceiver):
    delimiter = b"\n"
    MAX_LENGTH = (MAX_SCRIPT + 2) * _LONGEST_JSON_ESCAPE

    def __init__(self, namespace: dict[str, object], connections: set[Protocol]) -> None:
        self._evaluator = Evaluator(namespace)
        self._connections = connections
        self._terminal: ServerProtocol | None = None

    def connectionMade(self) -> None:
        self._connections.add(self)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._connections.discard(self)
        if self._terminal:
            self._terminal.connectionLost(reason)
        self._evaluator.interrupt()

    def lineReceived(self, line: bytes) -> None:
        self.setRawMode()
        try:
            request = json.loads(line)
        except ValueError:
            request = None
        match request:
            case {"script": str(source)}:
                self._evaluator.run(source, self._send_output).addCallback(self._finish)
            case dict() if not request:
                self._terminal = ServerProtocol(Prompt, self._evaluator)
                self._terminal.makeConnection(self.transport)
            case _:
                self._finish(Outcome(2, "open this socket with `marias admin`\n"))

    def rawDataReceived(self, data: bytes) -> None:
        if self._terminal:
            self._terminal.dataReceived(data)

    def _send_output(self, text: str) -> None:
        self._send(out=text)

    def _finish(self, outcome: Outcome) -> None:
        self._send(status=outcome.status, error=outcome.error)
        assert self.transport
        self.transport.loseConnection()

    def _send(self, **message: object) -> None:
        self.sendLine(json.dumps(message).encode())
