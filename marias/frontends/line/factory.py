"""All connections of the line protocol, and the limits that they share."""

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IAddress, IReactorTime
from twisted.internet.protocol import Factory

from marias.frontends.line.outbox import Postman
from marias.frontends.line.protocol import LineProtocol
from marias.hall.hall import Hall
from marias.hall.rate import RateLimit

LINE_BURST, SECONDS_A_LINE = 100, 0.1
MAX_PER_ADDRESS = 200
MAX_OVER_LIMIT = 100
"""Connections beyond `max_players` that may be trying to resume at one time."""


class LineFactory(Factory):
    noisy = False
    hall: Hall
    """Set before the first connection is accepted. Ports are bound earlier than the hall opens."""

    def __init__(self, clock: IReactorTime, max_players: int) -> None:
        self.postman = Postman(clock)
        self.connections: set[LineProtocol] = set()
        self.max_players, self.max_per_address = max_players, MAX_PER_ADDRESS
        self._lingering: set[LineProtocol] = set()
        self._all_gone: Deferred[None] | None = None
        self._line_rate = RateLimit(clock, LINE_BURST, SECONDS_A_LINE)

    def buildProtocol(self, addr: IAddress | None) -> LineProtocol:
        return LineProtocol(self)

    @property
    def is_full(self) -> bool:
        return len(self.connections) >= self.max_players

    def may_be_resuming(self) -> bool:
        """A half-open connection must not lock its own player out."""
        has_room = len(self.connections) < self.max_players + MAX_OVER_LIMIT
        return has_room and self.hall.has_resumable_seat()

    def allows_line(self, connection: LineProtocol) -> bool:
        return connection.local or self._line_rate.allows(connection)

    def connected(self, connection: LineProtocol) -> None:
        self.connections.add(connection)
        self._lingering.add(connection)

    def closed(self, connection: LineProtocol) -> None:
        self.connections.discard(connection)
        self._line_rate.forget(connection)

    def lost(self, connection: LineProtocol) -> None:
        self._lingering.discard(connection)
        if not self._lingering and self._all_gone is not None:
            all_gone, self._all_gone = self._all_gone, None
            all_gone.callback(None)

    def close_all(self) -> Deferred[None]:
        """Fires when every peer has had its last lines, or its time to read them."""
        for connection in list(self.connections):
            connection.close()
        if not self._lingering:
            return succeed(None)
        self._all_gone = Deferred()
        return self._all_gone
