"""All connections of the line protocol, and the limits that they share."""

from collections import Counter
from collections.abc import Callable

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IAddress, IReactorTime
from twisted.internet.protocol import Factory

from marias.clock import Timer
from marias.frontends.line.outbox import Flusher
from marias.frontends.line.protocol import LineProtocol
from marias.frontends.line.throttle import Throttle
from marias.frontends.net.sockets import innermost
from marias.hall.hall import Hall
from marias.hall.limits.groups import Groups
from marias.hall.limits.quotas import CONNECTING, USUAL_CONNECTIONS
from marias.hall.limits.shares import Shares

MAX_PER_ADDRESS = USUAL_CONNECTIONS
MAX_OVER_LIMIT = 100
"""Connections beyond a limit that may be trying to resume at one time."""
MAX_LEAVING = 30
"""Closed connections without a name that may still be reading their last lines."""
SWEEP_SECONDS = 0.05


class LineFactory(Factory):
    noisy = False
    hall: Hall
    """Set before the first connection is accepted. Ports are bound earlier than the hall opens."""

    def __init__(
        self, clock: IReactorTime, max_players: int, meter: Callable[[], float] | None = None
    ) -> None:
        """Work is measured by the `meter`, or else by the clock."""
        self.shares = Shares(clock, meter or clock.seconds)
        self.flusher, self.throttle = Flusher(clock), Throttle(clock, self.shares)
        self.backlogs = self.flusher.backlogs
        self.connections: set[LineProtocol] = set()
        self.max_players, self.max_per_address = max_players, MAX_PER_ADDRESS
        self.refusals: Counter[str] = Counter()
        """By the rule's code, since the start."""
        self._lingering: set[LineProtocol] = set()
        self._leaving: dict[LineProtocol, None] = {}
        self._sweep = Timer(clock, self._cut_off_leaving)
        self._all_gone: Deferred[None] | None = None
        self._by_household: Groups[LineProtocol] = Groups()
        self._over_limit: list[LineProtocol] = []

    def buildProtocol(self, addr: IAddress | None) -> LineProtocol:
        return LineProtocol(self)

    @property
    def is_full(self) -> bool:
        return len(self.connections) >= self.max_players

    def count_at_address(self, connection: LineProtocol) -> bool:
        """Returns whether its address had room for it."""
        quotas, household = self.hall.quotas, connection.household
        quotas.fit(self.max_per_address)
        self.shares.scale = quotas.scale
        has_room = len(self._by_household.of(household)) < self.max_per_address
        self._by_household.add(household, connection)
        return has_room and quotas.allows(CONNECTING, household)

    def lets_try_resuming(self, connection: LineProtocol) -> bool:
        """A half-open connection must not lock its own player out, and nor may strangers.

        So when too many are trying, the address with the most of them loses its oldest.
        """
        if not self.hall.lobby.has_resumable_seat:
            return False
        trying = [other for other in self._over_limit if not (other.closed or other.session)]
        if len(trying) >= MAX_OVER_LIMIT:
            ((busiest, _),) = Counter(other.household for other in trying).most_common(1)
            next(other for other in trying if other.household == busiest).turn_away()
        self._over_limit = [*trying, connection]
        return True

    def count_in_total(self, connection: LineProtocol) -> bool:
        """Returns whether the server had room for it."""
        has_room = not self.is_full
        self.connections.add(connection)
        self._lingering.add(connection)
        if len(self._leaving) > MAX_LEAVING and not self._sweep.running:
            # In a later turn, when those that could close at once have done so.
            self._sweep.start(SWEEP_SECONDS)
        return has_room

    def closed(self, connection: LineProtocol) -> None:
        self.connections.discard(connection)
        self._by_household.remove(connection.household, connection)
        self.throttle.forget(connection)
        if connection.session is None and not self.hall.closing:
            self._leaving[connection] = None

    def lost(self, connection: LineProtocol) -> None:
        self._lingering.discard(connection)
        self._leaving.pop(connection, None)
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

    def _cut_off_leaving(self) -> None:
        """Behind TLS, a peer that never answers would hold its descriptor for seconds."""
        for connection in list(self._leaving)[:-MAX_LEAVING]:
            del self._leaving[connection]
            innermost(connection.transport).abortConnection()
