"""The server's own flags. Front ends bring the others."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from marias.frontends import Flag
from marias.frontends.counts import read_count
from marias.frontends.line.factory import MAX_PER_ADDRESS
from marias.server.settings import Switch
from marias.server.workers.url import ValkeyUrl

MAX_BOT_DELAY = 60
MAX_KEEP_DAYS = 36_500


def _path(typed: str) -> Path:
    if not typed:
        raise ValueError("the path is empty")
    return Path(typed)


def _one_of(*words: str) -> Callable[[str], str]:
    def read(typed: str) -> str:
        if typed.lower() not in words:
            raise ValueError(f"it must be {' or '.join(words)}, not {typed!r}")
        return typed.lower()

    return read


def _bot_delay(typed: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= (seconds := float(typed.replace(",", "."))) <= MAX_BOT_DELAY:
            return seconds
    raise ValueError(f"it must be a number of seconds from 0 to {MAX_BOT_DELAY}, not {typed!r}")


RELOADED = (
    Flag("tls-cert", "The PEM certificates for tls+ endpoints, the server's own first.", _path),
    Flag("tls-key", "The PEM private key for tls+ endpoints.", _path),
    Flag("rules", "KEY=VALUE, a default for volený tables; repeatable.", repeatable=True),
    Flag("deals", "A JSON Lines file of prepared volený deals.", _path),
    Flag("max-players", "The most connections at one time.", read_count, 20_000),
    Flag("max-per-address", "The most connections from one address.", read_count, MAX_PER_ADDRESS),
    Flag(
        "keep-days",
        "Delete finished deals and matches after so many days. [default: never]",
        partial(read_count, most=MAX_KEEP_DAYS),
    ),
    Flag(
        "on-leave",
        "When a classic client drops: end the table, or seat a bot.",
        _one_of("end", "bot"),
        "end",
    ),
    Flag("bot-delay", "Seconds before a bot's move.", _bot_delay, 0.8),
)
"""Those that a running server can change."""

FLAGS = (
    Flag("data", "The folder for all that the server stores.", _path, Path("marias-data")),
    Flag("database", "A postgresql:// URL, to store everything there and not in SQLite."),
    Flag("database-password-file", "A file that holds the database's password.", _path),
    Flag("log-format", "text, or json for one object a line.", _one_of("text", "json"), "text"),
    Flag("valkey", "The URL of a Valkey, through which workers think.", ValkeyUrl.parse),
    Switch("announce", "Announce the server on the local network.", default=False),
    *RELOADED,
)
