"""What the hall is given from outside: its settings, time, chance, the store and threads."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from twisted.internet.interfaces import IReactorTime

from marias.hall.config import HallConfig
from marias.hall.limits.shares import Shares
from marias.hall.storage import Store
from marias.hall.thinking import OffReactor, Thinking
from marias.plugin import Catalog


@dataclass
class Services:
    catalog: Catalog
    config: HallConfig
    """A reload replaces it, so it is read at each use."""
    clock: IReactorTime
    """For timers and durations. Its seconds are no date."""
    random: Random
    store: Store
    hashing: OffReactor
    """For passwords."""
    thinking: Thinking
    """For the moves of strong bots, and for hints."""
    reviewing: Thinking
    """For reviews, which take seconds and must not hold a move up."""
    shares: Shares
    """For work on the reactor that no line has asked for, such as a quick bot's move."""
    wall_time: Callable[[], float] = time.time
    """For dates, in seconds since 1970. It may step either way."""
