"""The URL, the password and the schema, as a start meets them."""

import socket
import subprocess
import sys
from contextlib import closing

import pytest
from twisted.python.usage import UsageError

from harness.postgres import (
    PASSWORD,
    need_postgres,
    new_database,
    prepared_database,
    run_sql,
    shared_cluster,
)
from marias.server.folder import claim_folder
from marias.store.connection import StoreError
from marias.store.postgres.address import DatabaseAddress
from marias.store.sqlite.database import open_for_writing
from marias.tap import Options


def address_from(*flags):
    need_postgres()
    options = Options()
    options.parseOptions([str(flag) for flag in flags])
    return options.config.database


def start(url, folder, *flags):
    address = address_from("--database", url, *flags)
    from marias.store.postgres.startup import prepare

    prepare(address, folder)


def refusal(url, folder):
    with pytest.raises(StoreError) as refused:
        start(url, folder)
    assert "\n" not in str(refused.value)
    return str(refused.value)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("", "must look like postgresql://"),
        ("mysql://u:secret@127.0.0.1/db", "must look like postgresql://"),
        ("host=127.0.0.1 password=secret", "must look like postgresql://"),
        ("postgresql://u:top@secret@127.0.0.1/db", "write @ as %40"),
        ("postgresql://u:1/secret@127.0.0.1/db", "/ as %2F"),
        ("postgresql://u:secret%@127.0.0.1/db", "a space or % to encode"),
        ("postgresql://u:secret%ff@127.0.0.1/db", "a space or % to encode"),
        ("postgresql://u:secret@127.0.0.1/db?colour=red", "unknown parameter"),
        ("postgresql://u:secret/db", "port must be a number"),
        ("postgresql://u:secret@127.0.0.1:65536/db", "port must be a number"),
    ],
)
def test_a_wrong_url_is_refused_without_being_quoted(url, cause):
    with pytest.raises(UsageError, match=f"^--database: .*{cause}") as refused:
        address_from("--database", url)
    assert "secret" not in str(refused.value)


def test_an_address_shows_no_password():
    address = address_from("--database", " Postgres://u:se%40cret@127.0.0.1:7/db?password=secret\n")
    assert (str(address), repr(address)) == ("127.0.0.1:7/db", "<DatabaseAddress 127.0.0.1:7/db>")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StoreError, match=r"the extra marias\[postgres\]"):
        DatabaseAddress("postgresql://127.0.0.1/db")


def test_a_server_on_sqlite_does_not_import_psycopg():
    check = "import sys, marias.tap; sys.exit('psycopg' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_refused_connection_begins_with_its_cause(tmp_path, monkeypatch):
    monkeypatch.delenv("PGPASSWORD", raising=False)
    cluster = shared_cluster()
    at = f"PostgreSQL at 127.0.0.1:{cluster.port}"
    assert [refusal(cluster.url("db", word), tmp_path) for word in ("wrong", "", PASSWORD)] == [
        f'password authentication failed for user "marias": {at}/db',
        f"no password supplied: {at}/db",
        f'database "db" does not exist: {at}/db',
    ]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://127.0.0.1:{deaf.getsockname()[1]}/db"
        assert refusal(url, tmp_path).startswith("Connection refused: PostgreSQL at 127.0.0.1:")


def test_the_password_can_come_from_a_file_or_from_libpqs_own_places(tmp_path, monkeypatch):
    url, file = prepared_database().replace(f":{PASSWORD}", ""), tmp_path / "password"
    file.write_text(f"{PASSWORD}\r\n")
    start(url, tmp_path, "--database-password-file", file)
    file.write_text(f"*:*:*:*:{PASSWORD}\n\n# A second line\n")
    with pytest.raises(UsageError, match="on one line"):
        start(url, tmp_path, "--database-password-file", file)
    file.chmod(0o600)
    monkeypatch.setenv("PGPASSFILE", str(file))
    start(url, tmp_path)


def test_a_newer_format_or_another_encoding_is_refused(tmp_path):
    run_sql(url := prepared_database(), "UPDATE format SET version = 99")
    assert refusal(url, tmp_path).startswith("a newer marias wrote format 99; this one reads ")
    url = shared_cluster().new_database("TEMPLATE template0 ENCODING LATIN2")
    assert refusal(url, tmp_path) == "the database's encoding must be UTF8, and is LATIN2"


def test_a_database_of_another_program_is_left_as_it_is(tmp_path):
    run_sql(url := new_database(), "CREATE TABLE accounts (iban text)")
    assert refusal(url, tmp_path).startswith('relation "accounts" already exists')
    assert run_sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [
        ("accounts",)
    ]


def test_neither_database_hides_the_others_data(tmp_path):
    open_for_writing(tmp_path).close()
    assert refusal(new_database(), tmp_path).startswith(
        "the database is empty; first run marias copy"
    )
    start(prepared_database(), tmp_path)
    with pytest.raises(StoreError, match="the data is in PostgreSQL"):
        claim_folder(tmp_path, None, None)


def test_both_schemas_have_the_same_tables_columns_and_indexes(tmp_path):
    url = prepared_database()
    kinds = {"text C": "TEXT", "bigint": "INTEGER", "double precision": "REAL", "bytea": "BLOB"}
    columns = run_sql(
        url,
        """SELECT table_name, column_name, concat_ws(' ', data_type, collation_name), is_nullable
        FROM information_schema.columns
        WHERE table_schema = 'public' AND table_name NOT IN ('format', 'commits', 'lease')
            AND column_name <> 'rowid'
        ORDER BY table_name, ordinal_position""",
    )
    indexes = run_sql(
        url,
        """SELECT indexname, tablename FROM pg_indexes
        WHERE schemaname = 'public' AND indexdef NOT LIKE 'CREATE UNIQUE%' ORDER BY 1""",
    )
    with closing(open_for_writing(tmp_path)) as sqlite:
        expected = sqlite.execute(
            """SELECT t.name, c.name, c.type, "notnull" OR pk
            FROM sqlite_master AS t, pragma_table_info(t.name) AS c ORDER BY t.name, cid"""
        ).fetchall()
        query = "SELECT name, tbl_name FROM sqlite_master WHERE sql LIKE 'CREATE INDEX%' ORDER BY 1"
        assert indexes == sqlite.execute(query).fetchall()
    assert [(*names, kinds[kind], null == "NO") for *names, kind, null in columns] == expected
