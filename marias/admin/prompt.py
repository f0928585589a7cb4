"""The interactive manhole: it reads a statement, runs it, and waits for its result."""

import ast
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from twisted.conch.manhole import CTRL_C, ManholeInterpreter
from twisted.python.failure import Failure

from marias import __version__
from marias.admin.editor import LineEditor
from marias.admin.evaluator import Evaluator, Outcome

_GREETING = f"marias {__version__}. help() lists the commands, and Ctrl-D leaves.\n"


class Prompt(LineEditor):
    def __init__(self, evaluator: Evaluator) -> None:
        super().__init__()
        self._evaluator = evaluator
        self._accepts_keys = True
        self._typed_ahead: deque[tuple[object, object]] = deque()
        self._previous_key: object = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self.interpreter = _StatementReader(self, self._run)
        self.addOutput(_GREETING)
        self.drawInputLine()

    def connectionLost(self, reason: Failure) -> None:
        self._typed_ahead.clear()

    def keystrokeReceived(self, keyID: object, modifier: object) -> None:
        previous, self._previous_key = self._previous_key, keyID
        if keyID == CTRL_C and not self._accepts_keys:
            self._typed_ahead.clear()
            self._evaluator.interrupt()
        elif (previous, keyID) != (b"\r", b"\n"):
            self._typed_ahead.append((keyID, modifier))
            self._catch_up()

    def drawInputLine(self) -> None:
        if self._accepts_keys:
            super().drawInputLine()

    def lineReceived(self, line: bytes) -> None:
        self.pn = int(self.interpreter.push(line))

    def handle_QUIT(self) -> None:
        self._accepts_keys = False
        self._end_line()
        # The terminal's own `loseConnection` would wipe the administrator's screen.
        assert self.terminal.transport
        self.terminal.transport.loseConnection()

    def _catch_up(self) -> None:
        while self._accepts_keys and self._typed_ahead:
            super().keystrokeReceived(*self._typed_ahead.popleft())

    def _run(self, source: str) -> None:
        self._accepts_keys = False
        running = self._evaluator.run(source, self.addOutput)
        has_to_wait = not running.called
        running.addCallback(self._report)
        if has_to_wait:
            running.addCallback(lambda _: self._catch_up())

    def _report(self, outcome: Outcome) -> None:
        self._end_line()
        self.addOutput(outcome.error)
        if outcome.wants_to_leave:
            self.handle_QUIT()
        else:
            self._accepts_keys = True
            self.drawInputLine()

    def _end_line(self) -> None:
        if self._needsNewline():
            self.terminal.nextLine()


class _StatementReader(ManholeInterpreter):
    """Gathers lines until they are a whole statement, or cannot become one."""

    def __init__(self, prompt: Prompt, run: Callable[[str], None]) -> None:
        super().__init__(prompt)
        self._run = run
        self.compile.compiler.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

    def runsource(self, source: str, filename: str = "", symbol: str = "single") -> bool:
        source = source.lstrip()
        # The evaluator meets the same fault in the source, and reports it.
        with suppress(SyntaxError, ValueError, OverflowError, MemoryError, RecursionError):
            if self.compile(source, filename, symbol) is None:
                return True
        self._run(source)
        return False
