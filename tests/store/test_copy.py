"""`marias copy`. That the copied deals finish is in `test_earlier_formats.py`."""

import os
import sqlite3
from contextlib import closing

import pytest

from harness.postgres import PASSWORD, new_database, run_sql, shared_cluster
from marias.store.moved import leave_note
from marias.store.sqlite.database import DATABASE_NAME, lock_folder
from tests.store.folders import HEALTHY, alter, damage_a_page, first_format

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"


@pytest.fixture
def url():
    return new_database()


@pytest.fixture
def copy(marias, data, url):
    return lambda folder=data: marias("copy", "--data", folder, "--database", url)


def every_file(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def refusal(ran, url):
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert PASSWORD not in ran.err
    assert run_sql(url, TABLES) == []
    return ran.err


@pytest.mark.parametrize("state", ["crashed", "stopped, of format 1"])
def test_the_copy_is_whole_and_the_folder_stays_as_it_was(marias, copy, data, url, state):
    if state != "crashed":
        data = first_format(data.with_name("old"))
    before = every_file(data)
    ran = copy(data)
    assert (ran.status, ran.err) == (0, "")
    assert PASSWORD not in ran.out
    assert every_file(data) == before
    checked = marias("check", "--database", url)
    assert checked == marias("check", data)
    assert checked.out.removeprefix("No faults.") in ran.out


def test_postgresql_has_a_place_for_every_column_of_sqlite(copy, data, url):
    from marias.store.copy import ONLY_IN_POSTGRESQL

    assert copy().status == 0
    with closing(sqlite3.connect(data / DATABASE_NAME)) as database:
        original = database.execute(
            """SELECT listed.name, each.name FROM sqlite_master AS listed,
            pragma_table_info(listed.name) AS each WHERE listed.type = 'table'"""
        ).fetchall()
    copied = run_sql(
        url,
        """SELECT table_name::text, column_name::text FROM information_schema.columns
        WHERE table_schema = 'public' AND column_name != 'rowid'""",
    )
    assert {each for each in copied if each[0] not in ONLY_IN_POSTGRESQL} == set(original)


def test_odd_values_and_the_order_of_rows_survive_and_numbering_goes_on(copy, data, url):
    alter(
        data,
        r"""INSERT INTO sanctions VALUES ('name', '\N', 'a' || char(0, 9, 10, 64976) || '%s', NULL);
        INSERT INTO stakes VALUES ('x', '', 0.1 + 0.2, 9223372036854775807), ('y', '', 4, 0);
        INSERT INTO keys (rowid, player, fingerprint) VALUES (70, 'p', 'a'), (7, 'p', 'b')""",
    )
    assert copy().status == 0
    assert run_sql(url, "SELECT subject, until FROM sanctions") == [(r"\N", None)]
    assert run_sql(url, "SELECT * FROM stakes WHERE game = 'x'") == [
        ("x", "", 0.1 + 0.2, 2**63 - 1)
    ]
    run_sql(url, "INSERT INTO keys VALUES ('p', 'c')")
    keys = run_sql(url, "SELECT rowid, fingerprint FROM keys ORDER BY rowid")
    assert keys == [(7, "b"), (70, "a"), (71, "c")]


def test_one_value_that_reads_back_differently_undoes_everything(copy, data, url):
    alter(data, "INSERT INTO stakes VALUES ('x', '', 0.1 + 0.2, 1)")
    # As a database might that rounds: the number of rows stays right.
    run_sql(
        url,
        """CREATE FUNCTION blunt() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
            IF to_regclass('stakes') IS NOT NULL THEN
                ALTER TABLE stakes ALTER mean_square TYPE real;
            END IF;
        END $$;
        CREATE EVENT TRIGGER blunt ON ddl_command_end WHEN TAG IN ('CREATE TABLE')
        EXECUTE FUNCTION blunt()""",
    )
    assert "the copy of stakes differs from the original" in refusal(copy(), url)


def test_a_row_that_postgresql_refuses_undoes_everything(copy, data, url):
    alter(data, "UPDATE statistics SET net = 'much'")
    assert "PostgreSQL refuses a row of statistics: invalid input" in refusal(copy(), url)


def test_a_folder_that_cannot_be_copied_is_refused(copy, data, url, tmp_path):
    assert "no server has stored anything" in refusal(copy(tmp_path / "nothing"), url)
    assert not (tmp_path / "nothing").exists()
    lock = lock_folder(data)
    assert "a server is using the data folder" in refusal(copy(), url)
    os.close(lock)
    damage_a_page(data)
    assert "the database is damaged" in refusal(copy(), url)
    alter(data, "PRAGMA user_version = 99")
    assert "a newer marias wrote format 99" in refusal(copy(), url)
    leave_note(data)
    assert "out of date since its move" in refusal(copy(), url)


def test_a_database_that_is_not_empty_is_refused_and_kept(marias, copy, url):
    run_sql(url, "CREATE TABLE members (name text)")
    assert copy().err.startswith("marias: the database is not empty: ")
    assert run_sql(url, TABLES) == [("members",)]
    run_sql(url, "DROP TABLE members")
    assert [copy().status, copy().status] == [0, 1]
    assert marias("check", "--database", url).out == HEALTHY


def test_a_database_that_cannot_hold_every_name_is_refused(marias, data):
    url = shared_cluster().new_database("ENCODING LATIN2 TEMPLATE template0")
    assert "must be UTF8" in refusal(marias("copy", "--data", data, "--database", url), url)
