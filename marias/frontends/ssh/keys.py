"""The host's key, and the keys of those who log in."""

import base64
import contextlib
import hashlib
import os
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from twisted.conch.ssh.common import getNS
from twisted.conch.ssh.keys import Key

from marias.client.settings.files import write_atomically

ED25519 = b"ssh-ed25519"
SIGNATURE_ALGORITHMS = (
    ED25519,
    *(b"ecdsa-sha2-nistp%d" % bits for bits in (256, 384, 521)),
    *(b"rsa-sha2-%d" % bits for bits in (512, 256)),
)
SHORTEST_RSA, LONGEST_RSA = 2048, 8192


def host_key(path: Path) -> Key:
    """Made on first use. Raises `OSError` or `ValueError`."""
    if not path.exists():
        write_atomically(path, Key(Ed25519PrivateKey.generate()).toString("openssh").decode())
    return _read_host_key(path)


def check_host_key(path: Path) -> None:
    """Find a damaged key before twistd forks. Root keeps out of the files of `--uid`'s user."""
    if path.exists() and path.parent.stat().st_uid == os.geteuid():
        _read_host_key(path)


def _read_host_key(path: Path) -> Key:
    text = path.read_bytes()
    # Conch's parsers raise whatever they run into.
    with contextlib.suppress(Exception):
        key: Key = Key.fromString(text)
        if key.sshType() == ED25519 and not key.isPublic():
            return key
    raise ValueError(f"not a private ed25519 key without a passphrase: {path}")


def fingerprint(key: Key) -> str:
    """As `ssh-keygen -l` prints it."""
    digest = hashlib.sha256(key.blob()).digest()
    return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")


def offered_key(algorithm: bytes, blob: bytes) -> Key | None:
    """`None` for a key that is weak or of an unknown kind."""
    if algorithm not in SIGNATURE_ALGORITHMS:
        return None
    key: Key = Key.fromString(blob, "blob")
    return key if is_acceptable(key) and algorithm in key.supportedSignatureAlgorithms() else None


def is_acceptable(key: Key) -> bool:
    if key.type() == "RSA":
        return bool(SHORTEST_RSA <= key.size() <= LONGEST_RSA)
    return key.sshType() in SIGNATURE_ALGORITHMS


def has_signed(key: Key, algorithm: bytes, signature: bytes, message: bytes) -> bool:
    """A signature names its own algorithm, which could be weaker than the one announced."""
    return bool(getNS(signature)[0] == algorithm and key.verify(signature, message))
