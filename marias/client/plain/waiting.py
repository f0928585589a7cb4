"""Requests whose replies a conversation waits for."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from marias.client.plain.console import Console

T = TypeVar("T")


class PendingReplies:
    """No question is asked while one is due. `go_on` is called when it has come."""

    def __init__(self, console: Console, go_on: Callable[[], None]) -> None:
        self._console, self._go_on = console, go_on
        self.count = 0

    def expect(
        self, then: Callable[[T], object], after_failure: Callable[[], object] = lambda: None
    ) -> tuple[Callable[[T], None], Callable[[str], None]]:
        """What to call with a request's outcome, and what with its failure."""

        def finish(*steps: Callable[[], object]) -> None:
            self.count -= 1
            for step in steps:
                step()
            self._go_on()

        self.count += 1
        return (
            lambda outcome: finish(partial(then, outcome)),
            lambda why: finish(partial(self._console.say, why), after_failure),
        )
