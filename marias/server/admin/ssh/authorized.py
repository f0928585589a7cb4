"""The file of authorised keys, in OpenSSH's format."""

import base64
import contextlib
import itertools
import stat
from pathlib import Path
from typing import NamedTuple

from twisted.conch.ssh.keys import Key

from marias.frontends.ssh import keys
from marias.text.textfile import decoded

MAX_FILE_BYTES = 2**20
MAX_COMMENT = 60

HAS_OPTIONS = "the manhole cannot enforce options, so this key is not let in"
NO_KEY = "not a public key of Ed25519, ECDSA, or RSA with 2048 to 8192 bits"


class Authorized(NamedTuple):
    comments: dict[str, str]
    """Of each key that may log in, by its fingerprint."""
    complaints: list[str]
    """One for each line that was passed over. None quotes it, for it may be of a private key."""


def read_authorized(path: Path) -> Authorized:
    """Raises `ValueError` if the file lets nobody in."""
    found = Authorized({}, [])
    for number, line in enumerate(_text_of(path).split("\n"), 1):
        words = line.split()
        if not words or words[0].startswith("#"):
            continue
        if key := _key_in(*words[:2]):
            found.comments.setdefault(keys.fingerprint(key), " ".join(words[2:])[:MAX_COMMENT])
        elif any(itertools.starmap(_key_in, itertools.pairwise(words))):
            found.complaints.append(f"line {number}: {HAS_OPTIONS}")
        else:
            found.complaints.append(f"line {number}: {NO_KEY}")
    if not found.comments:
        raise ValueError(found.complaints[0] if found.complaints else "the file holds no key")
    return found


def _text_of(path: Path) -> str:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise ValueError("not a file")
        if status.st_mode & stat.S_IWOTH:
            raise ValueError("anyone may write to the file")
        if status.st_size > MAX_FILE_BYTES:
            raise ValueError("the file is larger than 1 MiB")
        return decoded(path.read_bytes())
    except OSError as error:
        raise ValueError(error.strerror) from None


def _key_in(kind: str, encoded: str = "") -> Key | None:
    # Conch's parsers raise whatever they run into.
    with contextlib.suppress(Exception):
        key: Key = Key.fromString(base64.b64decode(encoded, validate=True), "blob")
        if key.sshType().decode() == kind and keys.is_acceptable(key):
            return key
    return None
