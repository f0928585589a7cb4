"""Running an administrator's Python without letting it stop or stall the server by accident."""

import ast
import inspect
import io
import sys
import traceback
import types
from collections import defaultdict, deque
from collections.abc import Callable, Coroutine, Generator, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, NoReturn

from twisted.internet.defer import CancelledError, Deferred
from twisted.python.failure import Failure

from marias.games import Refusal
from marias.server.admin.audit import Administrator, log_event, log_source
from marias.server.admin.display import harmless, shown
from marias.server.admin.layout import WindowSize

MAX_HISTORY = 1000

_FILENAME = "<manhole>"
_INTERRUPTED = 130
_PLUMBING = {__file__, ast.__file__, inspect.getfile(Deferred)}


class Evaluation(NamedTuple):
    """How a piece of source ended. `status` is an exit status."""

    status: int = 0
    error: str = ""
    wants_to_leave: bool = False


class Evaluator:
    """The variables of one connection, and the source that it is running."""

    def __init__(
        self, namespace: dict[str, object], who: Administrator, history: deque[str]
    ) -> None:
        self.variables = {"__name__": "__manhole__", **namespace}
        self.history = history
        self.window: WindowSize | None = None
        """That of the terminal which shows the output, if one does."""
        self._who = who
        self._running: Deferred[Evaluation] | None = None

    def run(self, source: str, write: Callable[[str], None]) -> Deferred[Evaluation]:
        """Run the statements in turn, and `write` the value of each that is an expression."""
        log_source(self._who, source)
        self._running = Deferred.fromCoroutine(self._guarded(source, _Output(write)))
        return self._running.addCallback(self._log_failure)

    def interrupt(self) -> None:
        """Stop waiting for a Deferred."""
        if self._running:
            self._running.cancel()

    def _log_failure(self, outcome: Evaluation) -> Evaluation:
        if outcome.status:
            log_event(self._who, f"failed with status {outcome.status}")
        return outcome

    async def _guarded(self, source: str, output: "_Output") -> Evaluation:
        try:
            await _redirected(self._execute(source), output)
        except SystemExit as leaving:
            if isinstance(leaving.code, int | None):
                return Evaluation(leaving.code or 0, wants_to_leave=True)
            return Evaluation(1, harmless(f"{leaving.code}\n"), wants_to_leave=True)
        except CancelledError:
            return Evaluation(_INTERRUPTED, "Interrupted\n")
        except Refusal as refusal:
            return Evaluation(1, harmless(f"Refused: {refusal}\n"))
        except BaseException as error:
            return Evaluation(1, harmless(_explained(error)))
        return Evaluation()

    async def _execute(self, source: str) -> None:
        for statement in ast.parse(source, _FILENAME).body:
            if isinstance(statement, ast.Expr):
                value = await settled(await self._evaluate(ast.Expression(statement.value)))
                if value is not None:
                    self.variables["_"] = value
                    print(shown(value, self.window))
            else:
                await self._evaluate(ast.Module([statement], type_ignores=[]))

    async def _evaluate(self, tree: ast.Expression | ast.Module) -> object:
        mode = "eval" if isinstance(tree, ast.Expression) else "exec"
        code = compile(tree, _FILENAME, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        result = eval(code, self.variables)
        return await result if code.co_flags & inspect.CO_COROUTINE else result


async def settled(value: object) -> Any:
    """The value, or its result if it is still to come."""
    if inspect.iscoroutine(value):
        return await value
    if not isinstance(value, Deferred):
        return value

    # The Deferred may be the server's own, so it is neither cancelled nor robbed of its result.
    def copy_result(result: object) -> object:
        copy.callback(result)
        return None if isinstance(result, Failure) else result

    copy: Deferred[object] = Deferred()
    value.addBoth(copy_result)
    return await copy


def _explained(error: BaseException) -> str:
    """The traceback, without the frames that only got the source to run."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename not in _PLUMBING]
    return "".join(report.format())


@types.coroutine
def _redirected(work: Coroutine[Any, Any, None], output: "_Output") -> Generator[Any, Any, None]:
    """Await `work`. The standard streams are its own while it runs, but not while it waits."""
    resume: Callable[[Any], Any] = work.send
    received = None
    while True:
        try:
            with _standard_streams(output):
                awaited = resume(received)
        except StopIteration:
            return
        try:
            resume, received = work.send, (yield awaited)
        except BaseException as error:
            resume, received = work.throw, error


@contextmanager
def _standard_streams(output: "_Output") -> Iterator[None]:
    servers_own = sys.stdin, sys.stdout, sys.stderr
    sys.stdin, sys.stdout, sys.stderr = _NoInput(), output, output
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = servers_own


class _Output(io.StringIO):
    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self._write = write

    def write(self, text: str) -> int:
        self._write(harmless(text))
        return len(text)


class _NoInput(io.StringIO):
    def read(self, size: int | None = -1) -> NoReturn:
        raise EOFError("the server cannot wait for input")

    readline = read


class Shell:
    """What lies behind one way into the manhole, from one visit to the next.

    Each administrator's history is kept in memory alone, so that no file can give it away.
    """

    def __init__(self, namespace: dict[str, object]) -> None:
        self._namespace = namespace
        self._histories: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=MAX_HISTORY))

    def open(self, who: Administrator) -> Evaluator:
        log_event(who, "opened")
        return Evaluator(self._namespace, who, self._histories[who.identity])
