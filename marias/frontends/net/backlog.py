"""Output that waits for slow readers. Every front end counts it here, against one total."""

from collections import Counter
from collections.abc import Callable

MAX_UNSENT_BYTES = 2**20
MAX_UNSENT_IN_ALL = 2**25
"""Beyond this, the household with the most loses the connection that has been behind longest."""


class Backlogs:
    def __init__(self) -> None:
        self.total = 0
        self._bytes: Counter[str | None] = Counter()
        self._behind: dict[str | None, dict[Backlog, None]] = {}
        """By household, in the order in which they fell behind."""

    def count(self, backlog: "Backlog", household: str | None, growth: int) -> None:
        self.total += growth
        self._bytes[household] += growth
        behind = self._behind.setdefault(household, {})
        if backlog.size:
            behind[backlog] = None
        else:
            del behind[backlog]
            if not behind:
                del self._behind[household], self._bytes[household]
        while growth > 0 and self.total > MAX_UNSENT_IN_ALL:
            ((greediest, _),) = self._bytes.most_common(1)
            next(iter(self._behind[greediest])).cut()


class Backlog:
    """One connection's. `household` is asked when it falls behind, and `abort` must end it."""

    def __init__(
        self,
        backlogs: Backlogs,
        household: Callable[[], str | None],
        abort: Callable[[], None],
        most: int = MAX_UNSENT_BYTES,
    ) -> None:
        self._backlogs, self._most = backlogs, most
        self._ask_household, self._abort = household, abort
        self._closed = False
        self._household: str | None = None
        self.size = 0

    def resize(self, size: int) -> None:
        if self._closed or size == self.size:
            return
        if size > self._most:
            self.cut()
            return
        if not self.size:
            self._household = self._ask_household()
        growth, self.size = size - self.size, size
        self._backlogs.count(self, self._household, growth)

    def close(self) -> None:
        self.resize(0)
        self._closed = True

    def cut(self) -> None:
        self.close()
        self._abort()
