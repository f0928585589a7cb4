"""Fingerprints, and the reasons not to talk to a server."""

import hashlib
import re
from dataclasses import dataclass

_PLAIN_TEXT = {"wrong version number", "record layer failure"}
_LABEL = re.compile(r"^\s*sha-?256(\s*fingerprint)?\s*[=:]?", re.IGNORECASE)


class NotTls(Exception):
    """The port answers in plain text."""


class HandshakeFailed(Exception):
    """The text names the cause."""


@dataclass(eq=False)
class Unverified(Exception):
    """The system's trust store does not vouch for the certificate."""

    fingerprint: str
    code: int
    """OpenSSL's number for the reason."""
    reason: str


@dataclass(eq=False)
class Changed(Exception):
    """The certificate is not the pinned one."""

    fingerprint: str
    pinned: str


def handshake_error(reason: str) -> NotTls | HandshakeFailed:
    """From OpenSSL's reason, in either of its spellings."""
    reason = reason.replace("_", " ").lower()
    return NotTls() if reason in _PLAIN_TEXT else HandshakeFailed(reason)


def fingerprint_of(certificate: bytes) -> str:
    return _spelled(hashlib.sha256(certificate).digest())


def checked_fingerprint(typed: str) -> str:
    """Any case will do, without colons too, or all of openssl's line. Raises `ValueError`."""
    digits = re.sub(r"[\s:]", "", _LABEL.sub("", typed))
    if not re.fullmatch("[0-9A-Fa-f]{64}", digits):
        raise ValueError(f"a SHA-256 fingerprint is 32 pairs of hex digits, not {typed!r:.120}")
    return _spelled(bytes.fromhex(digits))


def _spelled(digest: bytes) -> str:
    return digest.hex(":").upper()
