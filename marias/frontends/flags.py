"""The installed front ends, and the flags that each brings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from twisted.internet.endpoints import quoteStringArgument
from twisted.plugin import getPlugins

from marias.frontends import Flag, FrontEnd, IFrontEnd

LINE = "listen"
"""The line protocol's front end, which is on by default."""
TLS = "tls+"
"""Marks an endpoint as one with the server's certificate. Twisted has taken `tls:` and `ssl:`."""

_BEFORE_RELATIVE_PATH = re.compile(r"(\w+:)?unix:(address=)?(?!/|\w+=)")
_HOST_AND_PORT = re.compile(r"(tcp6?:)?(?P<host>localhost|\d+\.[\d.]+|\[.+\]|):(?P<port>\d+)")
_HIGHEST_PORT = 65535


class Endpoint(NamedTuple):
    description: str
    """As Twisted reads it."""
    tls: bool = False

    def __str__(self) -> str:
        return TLS + self.description if self.tls else self.description

    def below(self, folder: Path) -> "Endpoint":
        """With a unix socket's relative path taken from `folder`."""
        if head := _BEFORE_RELATIVE_PATH.match(self.description):
            above, rest = quoteStringArgument(str(folder)), self.description[head.end() :]
            return self._replace(description=f"{head[0]}{above}/{rest}")
        return self


@dataclass(frozen=True)
class Listening:
    """A front end that the operator has turned on."""

    front_end: FrontEnd
    endpoints: Sequence[Endpoint]
    settings: Mapping[str, Any]
    origin: str
    """Names the flag, or the line of the config file, that turned it on."""


def installed_front_ends() -> list[FrontEnd]:
    """The line protocol comes first."""
    found = (plugin for plugin in getPlugins(IFrontEnd) if isinstance(plugin, FrontEnd))
    return sorted(found, key=lambda front_end: (front_end.name != LINE, front_end.name))


def flags_of(front_end: FrontEnd) -> list[Flag]:
    return [Flag(front_end.name, front_end.help, _read_endpoint, repeatable=True), *front_end.flags]


def _read_endpoint(typed: str) -> Endpoint:
    tls = typed.lower().startswith(TLS)
    description = typed[len(TLS) :] if tls else typed
    # Twisted would take the number for a folder of certificates, and listen on port 443.
    if slip := re.fullmatch(r"tls:/*(\d+)", description, re.IGNORECASE):
        raise ValueError(f"write {TLS}tcp:{slip[1]} in place of {typed}")
    if slip := _HOST_AND_PORT.fullmatch(description.lower()):
        meant = Endpoint(_on_interface(slip["host"], slip["port"]), tls)
        raise ValueError(f"write {meant} in place of {typed}")
    if description.isdigit():
        description = f"tcp:{description}"
    kind, colon, arguments = description.partition(":")
    description = kind.lower() + colon + arguments
    if (port := re.match(r"(\w+:)?tcp6?:(\d+)", description)) and int(port[2]) > _HIGHEST_PORT:
        raise ValueError(f"the highest port is {_HIGHEST_PORT}, not {port[2]}")
    return Endpoint(description, tls)


def _on_interface(host: str, port: str) -> str:
    if host.startswith("["):
        return f"tcp6:{port}:interface={quoteStringArgument(host[1:-1])}"
    interface = "127.0.0.1" if host == "localhost" else host
    return f"tcp:{port}:interface={interface}" if interface else f"tcp:{port}"
