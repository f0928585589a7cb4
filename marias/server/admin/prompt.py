"""The interactive manhole: it reads a statement, runs it, and waits for its result."""

import ast
import os.path
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from twisted.conch.manhole import CTRL_C, ManholeInterpreter
from twisted.python.failure import Failure

from marias import __version__
from marias.server.admin.completion import complete
from marias.server.admin.display import harmless
from marias.server.admin.editor import LineEditor
from marias.server.admin.evaluator import Evaluation, Evaluator
from marias.server.admin.layout import WindowSize, side_by_side
from marias.server.admin.redaction import without_secrets

_GREETING = f"marias {__version__}. help() lists the commands, Tab completes, Ctrl-D leaves.\n"
MAX_CHOICES = 100


class Prompt(LineEditor):
    def __init__(self, evaluator: Evaluator, leave: Callable[[], None]) -> None:
        super().__init__()
        self._evaluator, self._leave = evaluator, leave
        self._input_ended = False
        self._accepts_keys = True
        self._typed_ahead: deque[tuple[object, object]] = deque()
        self._previous_key: object = None

    @property
    def window(self) -> WindowSize:
        return self._evaluator.window or WindowSize()

    def connectionMade(self) -> None:
        super().connectionMade()
        self.historyLines = [line.encode() for line in self._evaluator.history]
        self.historyPosition = len(self.historyLines)
        self.interpreter = _StatementReader(self, self._run)
        self.addOutput(_GREETING)
        self.drawInputLine()

    def connectionLost(self, reason: Failure | None = None) -> None:
        self._typed_ahead.clear()

    def terminalSize(self, width: int, height: int) -> None:
        self._evaluator.window = WindowSize.reported(width, height)
        self.drawInputLine()

    def input_ended(self) -> None:
        """Leave once all that was typed has run."""
        self._input_ended = True
        self._catch_up()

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
        typed = line.decode()
        if typed.strip() and without_secrets(typed.lstrip()) == typed.lstrip():
            self._evaluator.history.append(typed)
        self.pn = int(self.interpreter.push(line))

    def handle_TAB(self) -> None:
        before = b"".join(self.lineBuffer[: self.lineBufferIndex]).decode()
        if not before.strip() and (before or self.pn):
            super().handle_TAB()
            return
        typed, choices = complete(before, self._evaluator.variables)
        shared = os.path.commonprefix(choices)  # noqa: RUF071
        if len(shared) > len(typed):
            self.replace_before_cursor(typed, shared)
        elif len(choices) > 1:
            self._offer(choices)

    def handle_QUIT(self) -> None:
        self._accepts_keys = False
        self._end_line()
        # The terminal's own `loseConnection` would wipe the administrator's screen.
        self._leave()

    def _offer(self, choices: list[str]) -> None:
        lines = side_by_side(
            [choice.rstrip("'\"") for choice in choices[:MAX_CHOICES]], self.window
        )
        if len(choices) > MAX_CHOICES:
            lines.append(f"and {len(choices) - MAX_CHOICES:,} more")
        self.addOutput(harmless("\n".join(["", *lines, ""])))

    def _catch_up(self) -> None:
        while self._accepts_keys and self._typed_ahead:
            super().keystrokeReceived(*self._typed_ahead.popleft())
        if self._accepts_keys and self._input_ended:
            self.handle_QUIT()

    def _run(self, source: str) -> None:
        self._accepts_keys = False
        running = self._evaluator.run(source, self.addOutput)
        has_to_wait = not running.called
        running.addCallback(self._report)
        if has_to_wait:
            running.addCallback(lambda _: self._catch_up())

    def _report(self, outcome: Evaluation) -> None:
        self._end_line()
        self.addOutput(outcome.error)
        if outcome.wants_to_leave:
            self.handle_QUIT()
        else:
            self._accepts_keys = True
            self.drawInputLine()

    def _end_line(self) -> None:
        if not self.terminal.lastWrite.endswith((b"\n", b"\x1bE")):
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
