"""Which of a table's players are away, and which have let a move time out. It is not stored."""

from typing import NamedTuple

from twisted.internet.interfaces import IReactorTime


class Doze(NamedTuple):
    since: float
    deals: int
    """How many a stand-in has started."""


class Presence:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self.away_since: dict[str, float] = {}
        self.dozing: dict[str, Doze] = {}
        """Those whose last move a stand-in made."""

    def is_responsive(self, name: str | None) -> bool:
        return name is not None and name not in self.away_since and name not in self.dozing

    def went_away(self, name: str) -> None:
        self.away_since[name] = self._clock.seconds()

    def stepped_out(self, name: str) -> None:
        """They have left a reserved seat on purpose, so nobody need wait for them."""
        self.away_since.setdefault(name, self._clock.seconds())
        self.stood_in_for(name, starts_deal=False)

    def woke(self, name: str) -> bool:
        """Returns whether they were dozing."""
        return self.dozing.pop(name, None) is not None

    def forget(self, name: str) -> bool:
        """They are back, or gone for good. Returns whether they were away."""
        self.woke(name)
        return self.away_since.pop(name, None) is not None

    def stood_in_for(self, name: str, starts_deal: bool) -> None:
        since, deals = self._doze(name)
        self.dozing[name] = Doze(since, deals + starts_deal)

    def has_missed(self, name: str, deals: int, seconds: float) -> bool:
        doze = self._doze(name)
        return doze.deals >= deals and self._clock.seconds() - doze.since >= seconds

    def _doze(self, name: str) -> Doze:
        return self.dozing.get(name) or Doze(self.away_since.get(name, self._clock.seconds()), 0)
