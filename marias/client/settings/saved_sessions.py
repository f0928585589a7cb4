"""The tokens that bring a player back to a seat after the client has been closed."""

import contextlib
import hashlib
import hmac
import json
import secrets
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO

from marias.client.settings.files import lock, write_atomically

_KEYS = {"target": "place", "setup": "order"}
"""The fields that have another name in the file."""
_FIELDS = {key: field for field, key in _KEYS.items()}


@dataclass(frozen=True)
class SavedSession:
    target: str
    """The key of the server that knows the token."""
    title: str
    name: str
    token: str
    game: str = ""
    """The game at the player's table, if they sit at one."""
    setup: str = ""
    """How a game against bots was set up."""


class SavedSessions:
    """A client holds the session that it plays on, and then no other client is offered it."""

    def __init__(self) -> None:
        self._put_aside: dict[str, SavedSession] = {}

    def device_key(self, target: str) -> str:
        """What a server knows this device's guests by. Empty where nothing outlasts the client."""
        return ""

    def unheld(self) -> list[SavedSession]:
        """The newest first."""
        return list(reversed(self._put_aside.values()))

    def hold(self, saved: SavedSession) -> bool:
        """Take one, or bring a held one up to date. False if another client holds it."""
        self._put_aside.pop(saved.token, None)
        return True

    def put_aside(self, saved: SavedSession) -> None:
        self._put_aside[saved.token] = saved

    def discard(self, saved: SavedSession) -> None:
        self._put_aside.pop(saved.token, None)


class SavedSessionFiles(SavedSessions):
    """A file for each, and a lock beside it, which a client that crashes lets go of."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._locks: dict[str, IO[bytes]] = {}

    def device_key(self, target: str) -> str:
        """Each server gets another, so that none can pass for us elsewhere."""
        path = self._folder / "device"
        try:
            with lock(path.with_suffix(".guard"), wait=True):
                if not (path.exists() and path.stat().st_size):
                    write_atomically(path, secrets.token_hex())
                secret = path.read_bytes().strip()
        except OSError:
            return ""  # The guest plays all the same, and is a new one next time.
        return hmac.new(secret, target.encode(), hashlib.sha256).hexdigest()

    def unheld(self) -> list[SavedSession]:
        found = []
        for path in self._folder.glob("*.json"):
            # Held by another client, discarded just now, or damaged: none of these is on offer.
            with contextlib.suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
                lock(path.with_suffix(".lock")).close()
                fields = json.loads(path.read_bytes())
                saved = SavedSession(**{_FIELDS.get(key, key): fields[key] for key in fields})
                if all(isinstance(text, str) and text.isprintable() for text in fields.values()):
                    found.append((path.stat().st_mtime, saved))
        return [saved for _, saved in sorted(found, key=lambda entry: -entry[0])]

    def hold(self, saved: SavedSession) -> bool:
        path = self._path(saved)
        try:
            if saved.token not in self._locks:
                self._locks[saved.token] = lock(path.with_suffix(".lock"))
            write_atomically(
                path, json.dumps({_KEYS.get(key, key): text for key, text in asdict(saved).items()})
            )
        except BlockingIOError:
            return False
        except OSError:
            pass  # Without the file the game goes on; it only cannot be continued after a restart.
        return True

    def put_aside(self, saved: SavedSession) -> None:
        if held := self._locks.pop(saved.token, None):
            held.close()

    def discard(self, saved: SavedSession) -> None:
        with contextlib.suppress(OSError):
            self._path(saved).unlink()
            self._path(saved).with_suffix(".lock").unlink()
        self.put_aside(saved)

    def _path(self, saved: SavedSession) -> Path:
        # A server chooses the token, so it must not choose the file's name.
        return self._folder / f"{hashlib.sha256(saved.token.encode()).hexdigest()[:16]}.json"
