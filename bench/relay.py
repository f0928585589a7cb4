"""The baseline: a bare Twisted relay with no rules and no storage.

Connections form tables of three. A move is one line in, three out, and a question to the next.
"""

from twisted.internet import reactor
from twisted.internet.protocol import Factory
from twisted.protocols.basic import LineReceiver


class Relay(LineReceiver):
    delimiter = b"\n"
    filling = None

    def connectionMade(self):
        self.transport.setTcpNoDelay(True)
        if Relay.filling is None or len(Relay.filling) == 3:
            Relay.filling = []
        self.table, self.seat = Relay.filling, len(Relay.filling)
        self.table.append(self)
        self.sendLine(b"serv connAccepted")
        if len(self.table) == 3:
            self.table[0].sendLine(b"game put")

    def lineReceived(self, line):
        for player in self.table:
            player.sendLine(b"ginf player " + line[5:])
        self.table[(self.seat + 1) % 3].sendLine(b"game put")


if __name__ == "__main__":
    port = reactor.listenTCP(0, Factory.forProtocol(Relay), backlog=1024, interface="127.0.0.1")
    print(port.getHost().port, flush=True)
    reactor.run()
