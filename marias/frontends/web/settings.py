"""Reads the values of the `--web-…` flags."""

import ipaddress
import re
from urllib.parse import urlsplit

UNIX = "unix"
"""Stands for every peer of a unix socket."""
DEFAULT_PORTS = {"http": 80, "https": 443}

Proxy = ipaddress.IPv4Network | ipaddress.IPv6Network | str
Origin = tuple[str, str, int]


def read_prefix(typed: str) -> str:
    """With a slash at both ends."""
    parts = [part for part in typed.split("/") if part]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in parts):
        raise ValueError(f"{typed!r} is not a path such as /cards")
    return "/".join(["", *parts, ""])


def read_proxy(typed: str) -> Proxy:
    if typed.lower() == UNIX:
        return UNIX
    try:
        return ipaddress.ip_network(typed, strict=False)
    except ValueError:
        raise ValueError(f"{typed!r} is not an IP address, a network or {UNIX}") from None


def read_origin(typed: str) -> Origin:
    """The scheme, host and port. A path after them is ignored."""
    try:
        url = urlsplit(typed)
        if url.hostname and url.scheme in DEFAULT_PORTS:
            host = url.hostname.encode("idna").decode()
            return url.scheme, host, url.port or DEFAULT_PORTS[url.scheme]
    except ValueError:
        pass
    raise ValueError(f"{typed!r} is not an origin such as https://example.org")
