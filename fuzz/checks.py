"""What several targets need."""

import functools
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from twisted.logger import LogEvent, LogLevel, formatEvent, globalLogPublisher

from marias.protocol.content import printable

LONGEST_MESSAGE = 1000


def check_message(message: str) -> None:
    """A complaint about an input has to be fit for a terminal, whatever the input held."""
    assert message.strip(), "an empty message"
    assert printable(message) == message, f"control characters in {message!r:.300}"
    assert len(message) <= LONGEST_MESSAGE, f"an endless message: {message:.300}"


@contextmanager
def nothing_logged() -> Iterator[None]:
    """A fault that a safety net has caught and logged is still a fault."""
    events: list[LogEvent] = []
    globalLogPublisher.addObserver(events.append)
    try:
        yield
    finally:
        globalLogPublisher.removeObserver(events.append)
    for event in events:
        if event["log_level"] >= LogLevel.error:
            failure = event.get("log_failure")
            raise AssertionError(formatEvent(event)) from failure and failure.value


def saved(name: str, data: bytes) -> Path:
    path = Path(_scratch().name, name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="marias-fuzz-")
