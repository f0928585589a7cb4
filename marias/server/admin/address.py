"""Reaching a unix socket, however long its path is."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

# The smallest `sun_path` among the BSDs, macOS and Linux, less its closing zero.
_MAX_ADDRESS_BYTES = 103


@contextmanager
def short_address(socket_path: Path) -> Iterator[bytes]:
    """A name for the socket that `bind` and `connect` accept, until the block ends."""
    if len(address := os.fsencode(socket_path)) <= _MAX_ADDRESS_BYTES:
        yield address
        return
    # Not under $TMPDIR, which may be just as deep.
    with TemporaryDirectory(prefix="marias-", dir="/tmp") as private:
        shortcut = Path(private, "data")
        shortcut.symlink_to(socket_path.parent.absolute())
        yield os.fsencode(shortcut / socket_path.name)
