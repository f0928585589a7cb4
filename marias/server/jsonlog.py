"""`--log-format json`: one object a line."""

import json
import math
import signal
import string
import sys
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from twisted.logger import FileLogObserver, LogEvent, formatEvent
from twisted.python.logfile import LogFile

from marias.server.config import StartError


def as_json(event: LogEvent) -> str:
    """In ASCII, so that nothing that a player has typed can end the line or steer a terminal."""
    record = {
        "time": datetime.fromtimestamp(event["log_time"], UTC).isoformat(timespec="milliseconds"),
        "level": event["log_level"].name,
        "message": formatEvent(event),
        "fields": dict(_fields(event)),
    }
    if failure := event.get("log_failure"):
        record["traceback"] = failure.getTraceback()
    return json.dumps(record) + "\n"


def observer(reactor: Any, twistd: Mapping[str, Any]) -> FileLogObserver:
    """Writes where twistd would write its own log."""
    if "nodaemon" not in twistd or twistd["syslog"] or twistd["logger"]:
        raise StartError("--log-format json needs twistd, without its --syslog and --logger")
    path = twistd["logfile"] or ("-" if twistd["nodaemon"] else "twistd.log")
    if path == "-":
        if not twistd["nodaemon"]:
            raise StartError("--logfile - needs --nodaemon")
        return FileLogObserver(sys.stdout, as_json)
    try:
        file = LogFile.fromFullPath(path)
    except OSError as error:
        raise StartError(f"--logfile {path}: {error.strerror}") from None
    signal.signal(signal.SIGUSR1, lambda *_: reactor.callFromThread(file.rotate))
    return FileLogObserver(file, as_json)


def _fields(event: LogEvent) -> Iterator[tuple[str, object]]:
    """Only those that the message shows. An event may carry any object besides."""
    try:
        names = [name for _, name, _, _ in string.Formatter().parse(event.get("log_format") or "")]
    except (TypeError, ValueError):
        return
    for name in names:
        if name and name in event and not name.startswith("log_"):
            value = event[name]
            is_number = isinstance(value, int) or (
                isinstance(value, float) and math.isfinite(value)
            )
            yield name, value if is_number or value is None else str(value)
