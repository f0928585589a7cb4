"""Where Valkey is. Nothing here shows the password, or quotes a URL that could hold one."""

import importlib.util
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qsl, unquote, urlsplit

_SCHEMES = ("valkey", "valkeys", "redis", "rediss", "unix")
_TLS_SCHEMES = ("valkeys", "rediss")
_TLS_FILES = {"ssl_ca_certs", "ssl_certfile", "ssl_keyfile"}
_DATABASE = re.compile("[0-9]{0,5}")


class ValkeyUnusable(Exception):
    """Why, in one short line."""


@dataclass(frozen=True)
class ValkeyUrl:
    place: str
    """The host and port, or the socket's path."""
    with_password: str = field(repr=False)

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Raises `ValueError`, also if the client is not installed."""
        if importlib.util.find_spec("valkey") is None:
            raise ValueError("its client is missing: install the extra marias[valkey]")
        scheme, has_scheme, rest = typed.strip().partition("://")
        if not has_scheme or (scheme := scheme.lower()) not in _SCHEMES:
            raise ValueError("the URL must begin with valkey://, valkeys:// or unix://")
        whole = f"{scheme}://{rest}"
        try:
            url = urlsplit(whole)
            port = url.port
        except ValueError:
            raise ValueError("bad host or port (escape / ? # [ ] in a password)") from None
        if url.fragment or (scheme != "unix" and "@" in url.path + url.query):
            raise ValueError("escape / ? # in the password, as %2F %3F %23")
        options = dict(parse_qsl(url.query, keep_blank_values=True))
        allowed = {"db", *(_TLS_FILES if scheme in _TLS_SCHEMES else ())}
        if options.keys() - allowed:
            raise ValueError(f"the URL's options can be: {', '.join(sorted(allowed))}")
        database = options.get("db", "" if scheme == "unix" else url.path.strip("/"))
        if not _DATABASE.fullmatch(database):
            raise ValueError("the database must be a number")
        if scheme == "unix":
            if url.hostname or not url.path or "@" in url.path:
                raise ValueError("a socket's URL is unix:///PATH or unix://:PASSWORD@/PATH")
            return cls(url.path, whole)
        if not url.hostname or port == 0:
            raise ValueError("the URL names no host, or port 0")
        return cls(url.netloc.rpartition("@")[2], whole)

    @property
    def is_tls(self) -> bool:
        return urlsplit(self.with_password).scheme in _TLS_SCHEMES

    def __str__(self) -> str:
        return self.place

    def hidden_in(self, text: str) -> str:
        """The text without the password, which a server that is not Valkey may echo."""
        password = unquote(urlsplit(self.with_password).password or "")
        return text.replace(password, "***") if password else text
