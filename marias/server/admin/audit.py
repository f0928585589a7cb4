"""The log's record of what administrators do. It never holds a result or an error's message."""

from typing import NamedTuple

from twisted.logger import Logger

from marias.server.admin.redaction import without_secrets

# A log's reader may break a longer line, and what follows the break would pass for an entry.
MAX_ENTRY = 500

_log = Logger()


class Administrator(NamedTuple):
    identity: str
    """The same at every visit: a user, or a key."""
    origin: str
    """Tells one visit from another."""

    def __str__(self) -> str:
        return escaped(f"{self.identity}, {self.origin}")


def log_event(who: Administrator, event: str) -> None:
    _log.info("Manhole ({who}) {event}", who=str(who), event=event)


def log_source(who: Administrator, source: str) -> None:
    """An entry for each line, marked as at the prompt."""
    mark = ">>>"
    for line in filter(str.strip, without_secrets(source).split("\n")):
        for start in range(0, len(line), MAX_ENTRY):
            log_event(who, f"{mark} {escaped(line[start : start + MAX_ENTRY])}")
            mark = "..."


def escaped(text: str) -> str:
    """With Python's escape for each character that could break a line or steer a terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
