"""Where a server is."""

import contextlib
import ipaddress
import re
from typing import NamedTuple

from marias.protocol.content import DEFAULT_PORT
from marias.protocol.dialling import DEFAULT_TLS_PORT, TLS_SCHEME, ascii_host
from marias.text.i18n import _

_HIGHEST_PORT = 65535
_QUOTED_LENGTH = 60
_HOST_NAME = re.compile(r"(?=.{1,253}$)[\w-]{1,63}(\.[\w-]{1,63})*\.?")
# Python takes anything at all for the zone of an IPv6 address.
_ZONE = re.compile(r"[\w.-]{,63}", re.ASCII)
_BRACKETED = re.compile(r"\[(.*)\](?::(.*))?")


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    tls: bool = False

    @classmethod
    def parse(cls, typed: str, default_port: str = "") -> "Address":
        """Read `host`, `host:port` or `[v6]:port`, each also after `tls://`.

        A `ValueError` says what is wrong.
        """
        host, port = typed.strip(), ""
        if tls := host.lower().startswith(TLS_SCHEME):
            host = host[len(TLS_SCHEME) :].removesuffix("/")
        elif "://" in host:
            raise ValueError(_("An address begins with tls:// or with the host's name."))
        if bracketed := _BRACKETED.fullmatch(host):
            host, port = bracketed[1], bracketed[2] or ""
        elif host.count(":") == 1:
            host, port = host.split(":")
        port = port.strip() or default_port.strip() or str(usual_port(tls))
        return cls(_checked_host(host.strip()), _checked_port(port), tls)

    @property
    def is_loopback(self) -> bool:
        numeric = _numeric(self.host)
        return numeric.is_loopback if numeric else self.host == "localhost"

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{TLS_SCHEME * self.tls}{host}:{self.port}"


def usual_port(tls: bool) -> int:
    return DEFAULT_TLS_PORT if tls else DEFAULT_PORT


def _numeric(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _checked_host(host: str) -> str:
    if not host:
        raise ValueError(_("The server's address is missing."))
    if _numeric(host) and _ZONE.fullmatch(host.partition("%")[2]):
        return host
    with contextlib.suppress(UnicodeError):
        if _HOST_NAME.fullmatch(ascii_host(host)):
            return host.lower()
    problem = _("{host!r} is not a host name or an IP address.")
    raise ValueError(problem.format(host=host[:_QUOTED_LENGTH]))


def _checked_port(port: str) -> int:
    if not (re.fullmatch("[0-9]{1,5}", port) and 1 <= int(port) <= _HIGHEST_PORT):
        problem = _("The port is a number from 1 to 65535, not {port!r}.")
        raise ValueError(problem.format(port=port[:_QUOTED_LENGTH]))
    return int(port)
