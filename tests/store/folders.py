"""Looking into data folders, and spoiling them."""

import gzip
import sqlite3
import tarfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

from marias.store.sqlite.database import DATABASE_NAME

HEALTHY = "No faults. Tables in play: 1. Finished deals: 1.\n"


def contents(folder):
    """Every file and folder, but for the two that any visitor may touch."""
    paths = (path for path in folder.rglob("*") if not path.name.endswith(("-shm", "lock")))
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in paths}


def dump(folder):
    uri = f"{(folder / DATABASE_NAME).as_uri()}?mode=ro"
    with closing(sqlite3.connect(uri, uri=True)) as database:
        return list(database.iterdump())


def alter(folder, script):
    with closing(sqlite3.connect(folder / DATABASE_NAME)) as database:
        database.executescript(script)


def damage_a_page(folder, table="statistics"):
    with closing(sqlite3.connect(folder / DATABASE_NAME)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,), (size,) = *database.execute(query, (table,)), *database.execute("PRAGMA page_size")
    with (folder / DATABASE_NAME).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def first_format(folder):
    packed = Path(__file__).parent / "fixtures" / "format-1.sqlite3.gz"
    folder.mkdir()
    (folder / DATABASE_NAME).write_bytes(gzip.decompress(packed.read_bytes()))
    return folder


def member(name, content=b"", **fields):
    header = tarfile.TarInfo(name)
    header.size = len(content)
    for field, value in fields.items():
        setattr(header, field, value)
    return header.tobuf(tarfile.GNU_FORMAT) + content + bytes(-len(content) % tarfile.BLOCKSIZE)


def tar_of(*members):
    return gzip.compress(b"".join(members) + bytes(2 * tarfile.BLOCKSIZE), 1)


def packed_by_hand(folder):
    alter(folder, "PRAGMA wal_checkpoint")
    return tar_of(member(DATABASE_NAME, (folder / DATABASE_NAME).read_bytes()))


def members_of(backup):
    with tarfile.open(fileobj=BytesIO(backup.read_bytes())) as tar:
        return {each.name: each.mode for each in tar}
