import fcntl
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from marias.hall.storage import DealFinished
from marias.store.backup.files import sync
from marias.store.connection import StoreError
from marias.store.sqlite.database import DATABASE_NAME, MIGRATIONS, open_for_writing
from marias.store.writes import Batch, Writer
from tests.bots.coached import recorded


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def upgrade(folder, script):
    (folder / "next.sql").write_text(script)
    open_for_writing(folder, [*MIGRATIONS, folder / "next.sql"]).close()


@pytest.fixture
def folder(tmp_path):
    with closing(open_for_writing(tmp_path)) as database:
        database.execute("INSERT INTO sessions VALUES ('anna', 'Anna', 'hash')")
    return tmp_path


def test_an_upgrade_leaves_a_backup_of_the_old_format(folder):
    upgrade(folder, "DROP TABLE sessions;")
    backup = folder / f"{DATABASE_NAME}.format-{len(MIGRATIONS)}"
    assert format_of(folder / DATABASE_NAME) == format_of(backup) + 1
    shutil.copy(backup, folder / DATABASE_NAME)
    with closing(open_for_writing(folder)) as database:
        assert database.execute("SELECT name FROM sessions").fetchall() == [("Anna",)]


def test_a_failed_upgrade_changes_nothing(folder):
    with pytest.raises(StoreError, match="no such table: absent"):
        upgrade(folder, "DROP TABLE sessions; DROP TABLE absent;")
    with closing(open_for_writing(folder)) as database:
        assert database.execute("SELECT name FROM sessions").fetchall() == [("Anna",)]


def test_a_newer_format_is_refused_untouched(folder):
    upgrade(folder, "CREATE TABLE novelty (x);")
    before = (folder / DATABASE_NAME).read_bytes()
    with pytest.raises(StoreError, match=r"^a newer marias wrote format"):
        open_for_writing(folder)
    assert (folder / DATABASE_NAME).read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / DATABASE_NAME).write_text("not a database, but long enough to be taken for one")
    with pytest.raises(StoreError, match=r"^file is not a database: "):
        open_for_writing(tmp_path)


def test_migrations_are_numbered_without_gaps():
    assert [int(path.name[:4]) for path in MIGRATIONS] == list(range(1, len(MIGRATIONS) + 1))


def test_too_old_a_sqlite_is_named_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.22.0")
    with pytest.raises(StoreError, match=r"^marias needs SQLite 3\.24, and Python has 3\.22\.0$"):
        open_for_writing(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_the_largest_commit_fits_the_999_variables_of_sqlite_before_3_32(tmp_path):
    people = {name: name for name in "abcdef"}
    record = replace(recorded(), payments=dict.fromkeys(people, 0))
    deals = (
        DealFinished(n, replace(record, id=n), people, False, False) for n in map(str, range(40))
    )
    with closing(open_for_writing(tmp_path)) as database:
        database.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
        Writer(database).commit(Batch().add(deals))
        assert database.execute("SELECT sum(deals) FROM statistics").fetchone() == (240,)


def test_commits_and_backups_ask_macos_to_flush_the_drive(tmp_path, monkeypatch):
    with closing(open_for_writing(tmp_path)) as database:
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
    asked = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, request: asked.append(request))
    sync(tmp_path)
    assert asked == [51]


def test_a_log_that_has_grown_shrinks_again(tmp_path):
    with closing(open_for_writing(tmp_path)) as database:
        for text in ("x" * 20_000_000, "short"):
            database.execute("INSERT INTO settings VALUES (?, ?)", (text[0], text))
        assert (tmp_path / f"{DATABASE_NAME}-wal").stat().st_size <= 16 * 2**20
