"""The backup file: a gzipped tar of the database and the host keys.

docs/operators/backups.md has the form.

A backup may come from anywhere. `tarfile` would follow its paths, links and extended headers, so
only its parser of a single header is used for reading.
"""

import errno
import gzip
import re
import shutil
import tarfile
import time
import zlib
from collections.abc import Mapping
from io import BufferedIOBase, BufferedReader, BytesIO
from pathlib import Path

from marias.store.backup.files import create_private
from marias.store.sqlite.damage import SQLITE_SIGNATURE
from marias.store.sqlite.database import DATABASE_NAME, Unusable

KEY_NAME = re.compile(r"[a-z0-9_]{1,40}_host_[a-z0-9_]{1,40}_key")
MOST_KEYS, LARGEST_KEY = 16, 64 * 1024

_CHUNK = 1024 * 1024
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_GZIP_SIGNATURE = b"\x1f\x8b"


def pack(database: Path, keys: Mapping[str, bytes], archive: Path) -> None:
    with (
        create_private(archive) as file,
        # Most of a database is deals, which are compressed already. Gzip is here for its checksum.
        gzip.GzipFile("", "wb", compresslevel=1, fileobj=file) as packed,
        tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as tar,
        database.open("rb") as content,
    ):
        tar.addfile(_header(DATABASE_NAME, database.stat().st_size), content)
        for name, key in keys.items():
            tar.addfile(_header(name, len(key)), BytesIO(key))


def _header(name: str, size: int) -> tarfile.TarInfo:
    header = tarfile.TarInfo(name)
    header.size, header.mode, header.mtime = size, 0o600, int(time.time())
    return header


def unpack(archive: BufferedReader, folder: Path) -> list[str]:
    """Into an empty folder. Returns the names of the host keys, or raises `Unusable`."""
    _check_signature(archive.peek(len(SQLITE_SIGNATURE)))
    names: list[str] = []
    try:
        with gzip.GzipFile(fileobj=archive) as tar:
            while header := _next_header(tar):
                _check_member(header, names, folder)
                _extract(tar, header, folder)
                names.append(header.name)
            # Reaching the end is what compares the checksum.
            if len(padding := tar.read(_CHUNK)) == _CHUNK or any(padding):
                raise Unusable("not a backup, as there is more after its end")
    except EOFError:
        raise Unusable("the backup is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise Unusable(f"the backup is damaged ({error})") from None
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise Unusable(f"no room in {folder.parent} to unpack it ({error.strerror})") from None
        raise
    if DATABASE_NAME not in names:
        raise Unusable("not a backup, as it holds no database")
    return [name for name in names if name != DATABASE_NAME]


def _check_signature(start: bytes) -> None:
    if not start:
        raise Unusable("the file is empty")
    if start.startswith(SQLITE_SIGNATURE):
        raise Unusable("not a backup, but a bare database")
    if not start.startswith(_GZIP_SIGNATURE):
        raise Unusable("not a backup")


def _next_header(tar: BufferedIOBase) -> tarfile.TarInfo | None:
    block = tar.read(tarfile.BLOCKSIZE)
    if not any(block):
        return None
    try:
        return tarfile.TarInfo.frombuf(block, "utf-8", "replace")
    except tarfile.HeaderError:
        raise Unusable("not a backup, or a damaged one") from None


def _check_member(header: tarfile.TarInfo, earlier: list[str], folder: Path) -> None:
    name, is_database = header.name, header.name == DATABASE_NAME
    is_file = header.type == tarfile.REGTYPE and header.size >= 0
    if not (is_file and (is_database or KEY_NAME.fullmatch(name))) or name in earlier:
        raise Unusable(f"not a backup that this version reads, as it holds {name!r:.60}")
    if not is_database and (header.size > LARGEST_KEY or len(earlier) > MOST_KEYS):
        raise Unusable(f"more than {MOST_KEYS} host keys, or one over {LARGEST_KEY:,} bytes")
    if header.size > shutil.disk_usage(folder).free:
        raise Unusable(f"no room in {folder.parent} to unpack {header.size:,} bytes")


def _extract(tar: BufferedIOBase, header: tarfile.TarInfo, folder: Path) -> None:
    with create_private(folder / header.name) as file:
        while missing := header.size - file.tell():
            if not file.write(tar.read(min(missing, _CHUNK))):
                raise EOFError
    tar.read(-header.size % tarfile.BLOCKSIZE)
