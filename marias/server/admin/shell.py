"""What lies behind one way into the manhole, from one visit to the next."""

from collections import defaultdict, deque

from marias.server.admin.audit import Administrator, log_event
from marias.server.admin.evaluator import Evaluator

MAX_HISTORY = 1000


class Shell:
    """Each administrator's history is kept in memory alone, so that no file can give it away."""

    def __init__(self, namespace: dict[str, object]) -> None:
        self._namespace = namespace
        self._histories: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=MAX_HISTORY))

    def open(self, who: Administrator) -> Evaluator:
        log_event(who, "opened")
        return Evaluator(self._namespace, who, self._histories[who.identity])
