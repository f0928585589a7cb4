"""What passes between systemd and the server: listening sockets, and word of its state."""

import os
import re
import socket
from collections.abc import Iterator
from typing import Any

from twisted.internet.endpoints import serverFromString
from twisted.logger import Logger

_INHERITED = re.compile(r"(?P<wrapper>\w+:)?systemd:(?P<arguments>.*)")
_DOMAINS = {socket.AF_INET: "INET", socket.AF_INET6: "INET6"}

_log = Logger()


def is_inherited(description: str) -> bool:
    return _INHERITED.match(description) is not None


def completed(reactor: Any, description: str) -> Iterator[str]:
    """A description for each socket that `description` means, with the socket's true domain.

    Twisted alone takes only the last socket of a name, and believes the domain that it is told,
    which for `ListenStream=3210` depends on the machine. Raises `ValueError`.
    """
    parts = _INHERITED.match(description)
    assert parts is not None
    for index in _indexes(parts["arguments"].split(":")):
        endpoint: Any = serverFromString(reactor, f"systemd:domain=INET:index={index}")
        with socket.socket(fileno=os.dup(endpoint.fileno)) as inherited:
            # Twisted would delete a unix socket when it stops, and the next start would lack it.
            if inherited.family not in _DOMAINS or inherited.type != socket.SOCK_STREAM:
                raise ValueError("only TCP sockets are taken from systemd")
            domain = _DOMAINS[inherited.family]
        yield f"{parts['wrapper'] or ''}systemd:domain={domain}:index={index}"


def _indexes(arguments: list[str]) -> list[int]:
    names = [name for name in os.environ.get("LISTEN_FDNAMES", "").split(":") if name]
    found = [
        index
        for index, name in enumerate(names)
        if f"name={name}" in arguments or f"index={index}" in arguments
    ]
    if not found:
        raise ValueError(
            f"systemd has passed no such socket (passed: {', '.join(names) or 'none'})"
        )
    return found


def notify(state: str) -> None:
    """As sd_notify(3). Without systemd it does nothing."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
                manager.sendto(state.encode(), re.sub("^@", "\0", address))
        except OSError as error:
            _log.warn("systemd cannot be told {state}: {cause}", state=state, cause=error)
