"""The commands that read a store, on PostgreSQL and on a folder whose server has moved there."""

import sys

import pytest

from harness.postgres import PASSWORD, new_database, run_sql, shared_cluster
from marias.cli import main
from marias.store import contents
from marias.store.moved import NOTE_NAME, leave_note
from tests.store.folders import HEALTHY
from tests.store.test_earlier_formats import FOLDER, unpack


def copied(folder):
    url = new_database()
    assert main(["copy", "--data", str(folder), "--database", url]) == 0
    return url


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    """A folder with matches, tournaments and daily deals, and the URL of its copy."""
    folder = tmp_path_factory.mktemp("club")
    unpack(FOLDER / "format-6-players.folder.tar.xz", folder)
    return folder, copied(folder)


@pytest.fixture
def url(data, capsys):
    url = copied(data)
    capsys.readouterr()
    return url


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--player JIŘÍ --game voleny",
        "--to 31.12.2026 --time-zone UTC",
        "--format csv --language cs",
        "--matches",
        "--matches --player finished1 --game voleny --format csv",
        "--tournament {}",
    ],
)
def test_an_export_is_the_same_from_both(both, marias, flags):
    folder, url = both
    ((tournament,),) = run_sql(url, "SELECT tournament FROM finished_tournaments")
    flags = flags.format(tournament).split()
    ran = marias("export", "--database", url, *flags)
    assert ran == marias("export", "--data", folder, *flags)
    assert ran.status == 0
    assert ran.out.count("\n") > ("csv" in flags)


def test_check_reads_as_much_in_both(both, marias):
    folder, url = both
    ran = marias("check", folder, "--database", url)
    assert ran == marias("check", folder)
    assert "Tournaments: 2. Sets of daily deals: 1." in ran.out


def test_a_damaged_deal_is_named(marias, url):
    ((deal,),) = run_sql(url, "UPDATE deals SET record = 'spoilt' RETURNING id")
    for command in ("check", "export"):
        ran = marias(command, "--database", url)
        assert ran.status == 1
        assert f"deal {deal} cannot be read: " in ran.out + ran.err


def before_each_deal(monkeypatch, url, statement):
    read = contents._read_deal
    monkeypatch.setattr(contents, "_read_deal", lambda *a: (run_sql(url, statement), read(*a)))


def test_check_sees_one_moment_while_a_server_deletes(marias, url, monkeypatch):
    before_each_deal(monkeypatch, url, "DELETE FROM deals")
    assert marias("check", "--database", url).out == HEALTHY


def test_a_lost_connection_is_not_taken_for_damage(marias, url, monkeypatch):
    cut = """SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
        WHERE datname = current_database() AND application_name = 'marias'"""
    before_each_deal(monkeypatch, url, cut)
    ran = marias("check", "--database", url)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert ": PostgreSQL at 127.0.0.1:" in ran.err


@pytest.mark.parametrize("command", ["check", "export", "copy"])
def test_a_database_that_cannot_be_used_is_one_line_without_the_password(marias, command):
    cluster = shared_cluster()
    for url, cause in {
        cluster.url("postgres", "wrong-horse"): "password authentication failed",
        cluster.url("absent"): 'database "absent" does not exist',
        cluster.url("postgres", "wrong@horse"): "write @ as %40",
        cluster.url("postgres").replace("postgresql", "mysql"): "must look like postgresql://",
        "": "must look like postgresql://",
    }.items():
        ran = marias(command, "--database", url)
        assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
        assert cause in ran.err
        assert "horse" not in ran.err
        assert PASSWORD not in ran.err


def test_the_password_may_come_from_a_file(marias, both, tmp_path):
    file = tmp_path / "password"
    flags = ("--database", both[1].replace(f":{PASSWORD}", ""), "--database-password-file", file)
    assert marias("check", *flags).err == f"marias: No such file or directory: {file}\n"
    file.write_text(f"{PASSWORD}\r\n")
    assert marias("check", *flags).status == 0
    assert "needs --database" in marias("export", *flags[2:]).err


def test_a_database_in_which_no_server_has_run_is_named(marias):
    assert "no server has stored anything" in marias("export", "--database", new_database()).err


def test_a_url_in_place_of_a_path_is_not_shown(marias):
    ran = marias("check", "postgresql://eva:four-aces@127.0.0.1/marias")
    assert "a URL goes after --database" in ran.err
    assert "four-aces" not in ran.err


@pytest.mark.parametrize("command", ["check", "export", "copy"])
def test_a_missing_extra_is_named(marias, monkeypatch, command):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "marias[postgres]" in marias(command, "--database", "postgresql://127.0.0.1/x").err


def test_a_forgotten_flag_never_reads_what_was_left_in_sqlite(marias, data):
    leave_note(data)
    refusal = f"marias: the data is in PostgreSQL, so give --database: {data / NOTE_NAME}\n"
    for command in (["check"], ["export", "--data"], ["export", "--tournament", "x", "--data"]):
        assert marias(*command, data) == (1, "", refusal)


def test_backup_and_restore_point_to_pg_dump_and_the_keys(marias, data, backup):
    def refusals(*flags):
        yield marias("backup", "--data", data, backup.with_name("new"), *flags)
        yield marias("restore", "--data", data, "--replace", backup, *flags)

    named = list(refusals("--database", "postgresql://eva:four-aces@127.0.0.1/marias"))
    leave_note(data)
    (ran,) = {*named, *refusals()}
    assert ran.status == 1
    assert "pg_dump and pg_restore do this job" in ran.err
    assert f"{data}/*_host_*_key" in ran.err
    assert not backup.with_name("new").exists()
