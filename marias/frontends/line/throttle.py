"""How fast a connection may send anything but accepted moves."""

from enum import Enum, auto

from twisted.internet.interfaces import IReactorTime

from marias.games import Refusal, Rule
from marias.hall.limits.quotas import ADDRESS_BUSY, LOOKING_UP, SEATING, Quotas
from marias.hall.limits.rate import RateLimit
from marias.hall.limits.shares import Shares
from marias.hall.players.session import Connection
from marias.protocol import commands as c

LINE_BURST, SECONDS_A_LINE = 100, 0.1
WASTE_BURST, SECONDS_A_WASTED_LINE = 300, 0.5
SEATING_BURST, SECONDS_A_SEATING = 60, 1

TOO_FAST = Rule("tooFast", "you are sending too fast")
FLOOD = Rule("flood", "too many of your lines were refused")


class Cost(Enum):
    """The quota that a command is counted against."""

    MOVE = auto()
    """None, since the game sets its pace. A refused one is waste."""
    LINE = auto()
    """Only the connection's rate of lines, which also counts each of the following."""
    SEATING = auto()
    """It is stored, or tells a whole deal."""
    LOOK_UP = auto()
    """It has a long reply, or takes a thread's time."""
    QUERY = auto()
    """A look-up that reads the store."""


class Throttle:
    def __init__(self, clock: IReactorTime, shares: Shares) -> None:
        self._shares = shares
        self._lines = RateLimit(clock, LINE_BURST, SECONDS_A_LINE)
        self._waste = RateLimit(clock, WASTE_BURST, SECONDS_A_WASTED_LINE)
        self._seatings = RateLimit(clock, SEATING_BURST, SECONDS_A_SEATING)

    def check(self, connection: Connection, cost: Cost, quotas: Quotas) -> None:
        """Count a command before it is carried out."""
        if cost is Cost.MOVE or (household := connection.household) is None:
            return
        if not self._lines.allows(connection):
            raise Refusal(TOO_FAST)
        if cost is Cost.QUERY and not self._shares.may_read(household):
            raise Refusal(ADDRESS_BUSY)
        if cost in (Cost.LOOK_UP, Cost.QUERY):
            quotas.spend(LOOKING_UP, household)
        elif cost is Cost.SEATING and connection.session is not None:
            if not self._seatings.allows(connection.session.key):
                raise Refusal(TOO_FAST)
            quotas.spend(SEATING, household)

    def tolerates_waste(self, connection: Connection, command: c.Command | None) -> bool:
        """Count a line that was blank, malformed or refused."""
        if connection.household is None:
            return True
        if command is None or isinstance(command, c.Move):
            self._lines.allows(connection)
        return self._waste.allows(connection)

    def forget(self, connection: Connection) -> None:
        self._lines.forget(connection)
        self._waste.forget(connection)
