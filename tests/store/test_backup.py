import errno
import os
import re
import signal
from pathlib import Path

import pytest

from marias.store.backup import archive
from marias.store.sqlite.database import DATABASE_NAME, MIGRATIONS
from tests.store.folders import (
    HEALTHY,
    alter,
    contents,
    damage_a_page,
    dump,
    first_format,
    members_of,
)


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "zálohy #1?").mkdir()
    return tmp_path / "zálohy #1?"


def after_packing(monkeypatch, then):
    pack = archive.pack
    monkeypatch.setattr(archive, "pack", lambda *parts: (pack(*parts), then(parts[-1])))


def test_a_backup_is_a_private_tar_of_the_database_and_the_host_keys(marias, data, shelf):
    (data / "notes").write_text("not the server's")
    before = contents(data)
    assert marias("backup", "--data", data, shelf / "one") == (0, f"{shelf / 'one'}\n", "")
    assert list(shelf.iterdir()) == [shelf / "one"]
    assert (shelf / "one").stat().st_mode & 0o777 == 0o600
    names = [DATABASE_NAME, "manhole_host_ed25519_key", "ssh_host_ed25519_key"]
    assert members_of(shelf / "one") == dict.fromkeys(names, 0o600)
    assert marias("check", shelf / "one").out == HEALTHY
    assert contents(data) == before


def test_a_folder_gets_dated_names_and_keeps_the_newest(marias, data, shelf):
    years = [shelf / f"marias-{year}0101T000000Z.tar.gz" for year in (2001, 2002, 2003)]
    strangers = [shelf / "marias-before-upgrade.tar.gz", shelf / f"{years[0].name}.gpg"]
    for path in years + strangers:
        path.touch()
    newest = Path(marias("backup", "--data", data, shelf, "--keep", 2).out.strip())
    assert re.fullmatch(r"marias-\d{8}T\d{6}Z\.tar\.gz", newest.name)
    assert set(shelf.iterdir()) == {newest, years[-1], *strangers}


def test_the_new_backup_stays_even_if_others_are_dated_later(marias, data, shelf):
    (shelf / "marias-29990101T000000Z.tar.gz").touch()
    newest = marias("backup", "--data", data, shelf, "--keep", 1).out.strip()
    assert list(shelf.iterdir()) == [Path(newest)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (damage_a_page, "the database is damaged"),
        (lambda data: (data / DATABASE_NAME).write_bytes(b""), "the database is empty"),
        (lambda data: (data / DATABASE_NAME).unlink(), "the database is missing"),
        (lambda data: alter(data, "PRAGMA user_version = 999"), "a newer marias wrote format 999"),
        (lambda data: os.mkfifo(data / "a_host_rsa_key"), "not a host key"),
    ],
)
def test_a_failed_backup_leaves_nothing_and_deletes_no_older_one(marias, data, shelf, spoil, cause):
    (older := shelf / "marias-20010101T000000Z.tar.gz").touch()
    spoil(data)
    before = contents(data)
    status, out, err = marias("backup", "--data", data, shelf, "--keep", 1)
    assert (status, out) == (1, "")
    assert re.fullmatch(f"marias: {cause}.* {data}.*\n", err)
    assert list(shelf.iterdir()) == [older]
    assert before.items() <= contents(data).items()


def test_a_backup_that_does_not_read_back_does_not_count(marias, data, shelf, monkeypatch):
    after_packing(monkeypatch, lambda draft: os.truncate(draft, draft.stat().st_size - 1))
    assert "the backup is cut short" in marias("backup", "--data", data, shelf).err
    assert not contents(shelf)


def test_a_backup_that_is_told_to_stop_cleans_up(marias, data, shelf, monkeypatch):
    after_packing(monkeypatch, lambda _: signal.raise_signal(signal.SIGTERM))
    assert marias("backup", "--data", data, shelf).status == 128 + signal.SIGTERM
    assert not contents(shelf)


@pytest.mark.parametrize("appears_meanwhile", [False, True])
def test_no_file_is_overwritten(marias, data, shelf, monkeypatch, appears_meanwhile):
    if appears_meanwhile:
        after_packing(monkeypatch, lambda _: (shelf / "one").write_text("precious"))
    else:
        (shelf / "one").write_text("precious")
    assert "never overwrites" in marias("backup", "--data", data, shelf / "one").err
    assert contents(shelf) == {Path("one"): b"precious"}


def test_a_file_system_without_links_will_do(marias, data, shelf, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    before = dump(data)
    assert marias("backup", "--data", data, shelf / "one").status == 0
    assert marias("restore", "--data", data, "--replace", shelf / "one").status == 0
    assert dump(data) == dump(next(data.glob("replaced-*"))) == before


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["absent/"], 1, "no such folder: absent"),
        (["absent", "--keep", "3"], 1, "no such folder: absent"),
        (["absent/one"], 1, "No such file or directory: absent/one"),
        ([".", "--keep", "0"], 2, "not a whole number from 1"),
        ([""], 2, "the path is empty"),
    ],
)
def test_a_bad_target_is_named(marias, data, shelf, monkeypatch, arguments, status, cause):
    monkeypatch.chdir(shelf)
    ran = marias("backup", "--data", data, *arguments)
    assert ran.status == status
    assert cause in ran.err
    assert not contents(shelf)


def test_an_older_format_is_backed_up_checked_and_restored_as_it_is(marias, tmp_path):
    old, new, backup = first_format(tmp_path / "old"), tmp_path / "new", tmp_path / "backup"
    before = dump(old)
    assert len(MIGRATIONS) > 1
    assert marias("backup", "--data", old, backup).status == 0
    assert marias("check", backup) == marias("check", old)
    assert marias("check", old).out.startswith("No faults. Tables in play: 5.")
    assert marias("restore", "--data", new, backup).status == 0
    assert dump(new) == dump(old) == before
