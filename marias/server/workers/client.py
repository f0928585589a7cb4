"""Blocking connections to Valkey, which only threads of their own may use."""

import re
from collections.abc import Iterator
from typing import Any

import valkey
from valkey.exceptions import AuthenticationError, NoPermissionError

from marias.protocol.content import brief
from marias.server.workers.streams import BEATS, FIELD
from marias.server.workers.url import ValkeyUnusable, ValkeyUrl

SOCKET_SECONDS = 2
BLOCK_MILLISECONDS = 500
"""A read comes back this often, so a silent Valkey shows within `SOCKET_SECONDS`."""
RETRY_SECONDS = 0.5

# The client's parser also raises plain errors, for bytes that are not its protocol.
TROUBLE = (valkey.ValkeyError, OSError, ValueError, TypeError)

_SYSTEMS_CAUSE = re.compile(r"Error -?\d+ connecting to .*?\. (.*)")


def connect(url: ValkeyUrl) -> Any:
    """The connections open when they are needed, and again after a failure."""
    return valkey.Valkey.from_url(
        url.with_password,
        socket_timeout=SOCKET_SECONDS,
        socket_connect_timeout=SOCKET_SECONDS,
        **({"ssl_check_hostname": True} if url.is_tls else {}),
    )


def require_usable(url: ValkeyUrl) -> None:
    """Raises `ValkeyUnusable`. It leaves no connection open, so the process may fork."""
    try:
        with connect(url) as client:
            client.xlen(BEATS)
    except TROUBLE as error:
        raise ValkeyUnusable(f"{cause_of(error, url)} ({url})") from None


def cause_of(error: Exception, url: ValkeyUrl) -> str:
    if isinstance(error, AuthenticationError) or str(error).startswith("WRONGPASS"):
        return "Valkey refuses the log-in"
    if isinstance(error, NoPermissionError):
        return "the user may not use the streams marias:*"
    text = str(error)
    if found := _SYSTEMS_CAUSE.match(text):
        text = found[1]
    return brief(url.hidden_in(text)).rstrip(". ")


def entries_of(reply: Any) -> Iterator[tuple[str, bytes, bytes]]:
    """The stream, the id and the data of each entry that a read has returned."""
    for stream, entries in reply or ():
        for entry_id, fields in entries:
            yield stream.decode(), entry_id, fields.get(FIELD, b"")
