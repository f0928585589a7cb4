"""The process's file descriptors: how many there are, and who may have them."""

import contextlib
import os
import resource
from typing import Any, NamedTuple

from twisted.internet.selectreactor import SelectReactor

from marias.frontends.gateway import MAX_HTTP_CONNECTIONS

RESERVED = 32
"""No connection gets these. They are for the store, the log, the manhole and a reload."""
SPARE = 200
"""No player gets these: the reserved, those always open, and connections being turned away."""
SELECT_LIMIT = 1024
"""`select`, which twistd uses on macOS unless it is told otherwise, takes no higher descriptor."""
_INSTEAD_OF_INFINITY = (2**20, 2**16, 10240)
"""macOS calls the hard limit infinite, and may refuse anything above its `OPEN_MAX`, the last."""


class Descriptors(NamedTuple):
    limit: int

    @classmethod
    def raised(cls, reactor: Any) -> "Descriptors":
        """Raise the limit on open files as far as the system and the reactor allow."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if soft == resource.RLIM_INFINITY:
            soft = _INSTEAD_OF_INFINITY[0]
        for wanted in _INSTEAD_OF_INFINITY if hard == resource.RLIM_INFINITY else (hard,):
            with contextlib.suppress(ValueError, OSError):
                if wanted > soft:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    soft = wanted
        return cls(min(soft, SELECT_LIMIT) if isinstance(reactor, SelectReactor) else soft)

    @property
    def for_http(self) -> int:
        return min(MAX_HTTP_CONNECTIONS, self.limit // 8)

    @property
    def for_players(self) -> int:
        return max(self.limit // 4, self.limit - SPARE - self.for_http)

    def only_reserve_is_left(self) -> bool:
        """The system gives out the lowest free descriptor, so all below that one are in use."""
        try:
            lowest_free = os.open(os.devnull, os.O_RDONLY)
        except OSError:
            return True
        os.close(lowest_free)
        return lowest_free > self.limit - RESERVED
