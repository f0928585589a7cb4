"""What all the players behind one address may do together.

docs/operators/limits.md lists the figures.

A household is an IPv4 address or an IPv6 /64, and `None` for those who are exempt.
"""

from dataclasses import dataclass

from twisted.internet.interfaces import IReactorTime

from marias.games import Refusal, Rule
from marias.hall.limits.rate import RateLimit

USUAL_CONNECTIONS = 200
"""The figures here suit so many connections from one address. They grow if more are allowed."""

ADDRESS_BUSY = Rule("addressBusy", "too much is being asked from your address, so wait a little")
TOO_MANY_NAMES = Rule("tooManyNames", "too many players have come from your address")
TOO_MANY_ACCOUNTS = Rule("tooManyAccounts", "too many names were registered from your address")
TOO_MANY_TRIES = Rule("tooManyTries", "too many tries, so wait a minute")


@dataclass(frozen=True, eq=False)
class Quota:
    """`burst` at once, and then one every `seconds`."""

    burst: int
    seconds: float
    rule: Rule = ADDRESS_BUSY


CONNECTING = Quota(1000, 1 / 5)
NAMING = Quota(600, 1, TOO_MANY_NAMES)
SEATING = Quota(1000, 1 / 5)
LOOKING_UP = Quota(1000, 1 / 30)
LEARNING = Quota(300, 1 / 10)
LOBBY_CHAT = Quota(200, 1)
HASHING = Quota(150, 2, TOO_MANY_TRIES)
REGISTERING = Quota(100, 600, TOO_MANY_ACCOUNTS)
ORGANISING = Quota(30, 120)


class Quotas:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._rates: dict[Quota, RateLimit] = {}
        self.scale = 1.0

    def fit(self, connections_an_address: int) -> None:
        self.scale = max(1.0, connections_an_address / USUAL_CONNECTIONS)

    def allows(self, quota: Quota, household: str | None) -> bool:
        if household is None:
            return True
        if quota not in self._rates:
            self._rates[quota] = RateLimit(self._clock, quota.burst, quota.seconds)
        return self._rates[quota].allows(household, 1 / self.scale)

    def spend(self, quota: Quota, household: str | None) -> None:
        if not self.allows(quota, household):
            raise Refusal(quota.rule)
