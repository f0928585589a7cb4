import shutil
import sqlite3
from contextlib import closing

import pytest

from marias.store.database import DATABASE_NAME, MIGRATIONS, StoreError, open_for_writing


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def upgrade(folder, script):
    (folder / "next.sql").write_text(script)
    open_for_writing(folder, [*MIGRATIONS, folder / "next.sql"]).close()


@pytest.fixture
def folder(tmp_path):
    with closing(open_for_writing(tmp_path)) as database:
        database.execute("INSERT INTO sessions VALUES ('anna', 'Anna', 'hash', NULL)")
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
