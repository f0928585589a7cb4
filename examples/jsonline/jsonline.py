"""The protocol for programs that would rather read and write a JSON array of words a line."""

import json

from twisted.internet.endpoints import connectProtocol
from twisted.internet.protocol import Factory
from twisted.protocols.basic import LineReceiver


def build(gateway, settings):
    return Factory.forProtocol(lambda: Player(gateway, settings["json-motto"]))


class Player(LineReceiver):
    """Faces the player's socket."""

    delimiter = b"\n"

    def __init__(self, gateway, motto):
        self.gateway, self.motto = gateway, motto
        self.hall = Hall(self)

    def connectionMade(self):
        self.tell(["motto", self.motto])
        connectProtocol(self.gateway.endpoint(self.transport.getPeer()), self.hall)
        # While the player does not read, neither do we, and the link's limit applies.
        self.transport.registerProducer(self.hall.transport, True)

    def lineReceived(self, line):
        try:
            self.hall.sendLine(" ".join(json.loads(line)).encode())
        except (TypeError, ValueError):
            self.tell(["error", "send an array of strings"])

    def tell(self, words):
        self.sendLine(json.dumps(words).encode())

    def connectionLost(self, reason):
        self.hall.transport.loseConnection()


class Hall(LineReceiver):
    """Faces the server, as any client of the line protocol would."""

    delimiter = b"\n"

    def __init__(self, player):
        self.player = player

    def lineReceived(self, line):
        self.player.tell(line.decode().split(" "))

    def connectionLost(self, reason):
        self.player.transport.unregisterProducer()
        self.player.transport.loseConnection()
