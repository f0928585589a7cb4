"""The certificate that the player has chosen to trust for a host and port."""

from pathlib import Path

from marias.client.settings.files import write_atomically
from marias.protocol.dialling.trust import checked_fingerprint
from marias.text.textfile import decoded

_UNREADABLE = "?"
"""No certificate has this fingerprint, so a damaged pin lets none in."""


class Pin:
    """One file with one fingerprint. A `given` one replaces it once the server has shown it."""

    def __init__(self, path: Path, given: str = "") -> None:
        self.path = path
        self._unsaved = given

    @property
    def fingerprint(self) -> str:
        """Empty if nothing is pinned."""
        try:
            return self._unsaved or checked_fingerprint(decoded(self.path.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            return ""
        except (OSError, ValueError):
            return _UNREADABLE

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    def trust(self, fingerprint: str) -> None:
        self._unsaved = fingerprint
        self.save()

    def save(self) -> None:
        if self.is_saved:
            return
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self.path, f"{self._unsaved}\n")
        except OSError:
            return  # It holds for this run, and the next one asks again.
        self._unsaved = ""
