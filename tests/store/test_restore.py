import gzip
import os
import re
import resource
import shutil
import tarfile
import tempfile
from pathlib import Path

import pytest

from harness.daemon import run_marias
from harness.world import World
from marias.store.backup.archive import LARGEST_KEY, MOST_KEYS
from marias.store.sqlite.database import DATABASE_NAME, lock_folder
from tests.store.folders import (
    HEALTHY,
    alter,
    contents,
    damage_a_page,
    dump,
    member,
    packed_by_hand,
    tar_of,
)

KEY = "ssh_host_ed25519_key"
SERVICE = 54321


@pytest.fixture
def other(tmp_path):
    """Another server's folder after a crash, whose log would ruin a restored database."""
    (running := tmp_path / "running").mkdir()
    world = World(running)
    world.table("maumau", names=("Eva", "Petr"))
    (running / KEY).write_text("the other's")
    shutil.copytree(running, tmp_path / "other")
    world.store.close()
    return tmp_path / "other"


def test_a_new_folder_gets_all_of_it_for_its_owner_alone(marias, data, backup, tmp_path):
    new = tmp_path / "var" / "new"
    assert marias("restore", "--data", new, backup).status == 0
    assert dump(new) == dump(data)
    assert (new / KEY).read_text() == "for players"
    assert (new / "manhole_host_ed25519_key").read_text() == "for the operator"
    assert not [path for path in (new, *new.iterdir()) if path.stat().st_mode & 0o077]


def test_a_failed_restore_makes_no_folder(marias, tmp_path):
    (tmp_path / "empty").touch()
    assert marias("restore", "--data", tmp_path / "var" / "new", tmp_path / "empty").status == 1
    assert list(tmp_path.iterdir()) == [tmp_path / "empty"]


def test_a_folder_in_use_is_refused(marias, backup, other):
    lock, before = lock_folder(other), contents(other)
    ran = marias("restore", "--data", other, "--replace", backup)
    os.close(lock)
    assert ran == (1, "", f"marias: another server is using the data folder {other}\n")
    assert contents(other) == before


@pytest.mark.parametrize("name", [DATABASE_NAME, f"{DATABASE_NAME}-wal", KEY])
def test_nothing_is_replaced_unasked(marias, backup, tmp_path, name):
    (folder := tmp_path / "used").mkdir()
    (folder / name).write_text("precious")
    ran = marias("restore", "--data", folder, backup)
    assert ran == (1, "", f"marias: {folder / name} exists; --replace moves it aside\n")
    assert contents(folder) == {Path(name): b"precious"}


def test_what_is_replaced_is_kept_whole_and_its_log_does_no_harm(marias, data, backup, other):
    before = dump(other)
    out = marias("restore", "--data", other, "--replace", backup).out
    aside = Path(re.search(r"What it replaced is in (.*)\.\n", out)[1])
    assert (dump(other), (other / KEY).read_text()) == (dump(data), "for players")
    assert (dump(aside), (aside / KEY).read_text()) == (before, "the other's")


@pytest.mark.parametrize("ruin", [None, b"", b"ruined" * 1000], ids=["gone", "empty", "garbage"])
def test_a_ruined_database_can_be_replaced_and_its_log_is_kept(marias, backup, other, ruin):
    log = (other / f"{DATABASE_NAME}-wal").read_bytes()
    (other / DATABASE_NAME).unlink()
    if ruin is not None:
        (other / DATABASE_NAME).write_bytes(ruin)
    assert marias("restore", "--data", other, "--replace", backup).status == 0
    assert marias("check", other).out == HEALTHY
    assert next(other.glob("replaced-*/*-wal")).read_bytes() == log


def test_a_restore_that_dies_at_its_last_step_leaves_the_old_database_whole(
    marias, backup, other, monkeypatch
):
    before, rename = dump(other), Path.replace

    def dying(path, target):
        if target.name == DATABASE_NAME:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", dying)
    assert marias("restore", "--data", other, "--replace", backup).status != 0
    assert dump(other) == before


def test_a_disk_that_fills_up_is_named_and_nothing_changes(backup, other):
    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    before, env = contents(other), {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    ran = run_marias("restore", "--data", other, "--replace", backup, preexec_fn=fill_up, env=env)
    assert ran.stderr.startswith(f"marias: no room in {other} to unpack it")
    assert contents(other) == before


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


def altered(script):
    return lambda data, _: (alter(data, script), packed_by_hand(data))[1]


def holding(*members):
    return lambda *_: tar_of(*members)


BAD_BACKUPS = {
    "empty": (lambda *_: b"", "the file is empty"),
    "text": (lambda *_: b"a letter\n", "not a backup"),
    "gzipped text": (lambda *_: gzip.compress(b"a letter\n" * 99), "not a backup"),
    "database": (lambda data, _: (data / DATABASE_NAME).read_bytes(), "a bare database"),
    "half": (lambda _, good: good[: len(good) // 2], "cut short"),
    "all but a byte": (lambda _, good: good[:-1], "cut short"),
    "checksum": (lambda _, good: flipped(good, len(good) - 6), "damaged"),
    "bit": (lambda _, good: flipped(good, len(good) // 2), "damaged"),
    "twice": (lambda _, good: good + good, "more after its end"),
    "endless": (holding(bytes(2**21)), "more after its end"),
    "only a key": (holding(member(KEY)), "holds no database"),
    "parent": (holding(member(f"../../{KEY}")), "holds '../../"),
    "absolute": (holding(member(f"/{KEY}")), "holds '/"),
    "link": (holding(member(KEY, type=tarfile.SYMTYPE, linkname="..")), "holds 'ssh"),
    "long name": (holding(member("x" * 999)), "holds '././@LongLink"),
    "double": (holding(member(KEY), member(KEY)), "holds 'ssh"),
    "negative": (holding(member(KEY, size=-1)), "holds 'ssh"),
    "huge": (holding(member(DATABASE_NAME, size=2**60)), "no room"),
    "huge key": (holding(member(KEY, size=LARGEST_KEY + 1)), "host keys"),
    "many keys": (holding(*(member(f"{n}{KEY}") for n in range(MOST_KEYS + 2))), "host keys"),
    "no database": (holding(member(DATABASE_NAME, b"x" * 999)), "not a database"),
    "empty database": (holding(member(DATABASE_NAME)), "not a database of marias"),
    "newer": (altered("PRAGMA user_version = 999"), "a newer marias wrote format 999"),
    "mislabelled": (altered("PRAGMA user_version = 1"), "cannot be upgraded|is missing"),
    "incomplete": (altered("DROP TABLE ratings"), "is missing"),
    "trigger": (
        altered("CREATE TRIGGER t AFTER INSERT ON accounts BEGIN DELETE FROM keys; END"),
        "a foreign trigger",
    ),
    "page": (lambda data, _: (damage_a_page(data), packed_by_hand(data))[1], "is damaged"),
}


@pytest.fixture(scope="module")
def good_backup(crashed_folder, tmp_path_factory):
    return packed_by_hand(shutil.copytree(crashed_folder, tmp_path_factory.mktemp("good") / "data"))


@pytest.mark.parametrize(("make", "cause"), BAD_BACKUPS.values(), ids=BAD_BACKUPS)
def test_a_bad_backup_is_named_and_changes_nothing(
    marias, data, good_backup, tmp_path, make, cause
):
    (bad := tmp_path / "bad").write_bytes(make(data, good_backup))
    before = contents(tmp_path)
    status, out, err = marias("restore", "--data", data, "--replace", bad)
    assert (status, out) == (1, "")
    assert re.fullmatch(f"marias: .*({cause}).*: {bad}\n", err)
    assert contents(tmp_path) == before
    status, out, err = marias("check", bad)
    assert status == 1
    assert re.search(cause, out + err)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
class TestAsRoot:
    @pytest.fixture
    def served(self, data):
        """Outside pytest's folders, which only root can enter."""
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(data, folder, dirs_exist_ok=True)
            alter(Path(folder), "PRAGMA wal_checkpoint")
            for path in (Path(folder), *Path(folder).iterdir()):
                os.chown(path, SERVICE, SERVICE)
            yield Path(folder)

    def test_root_leaves_only_files_of_the_servers_user(self, marias, served, tmp_path):
        identity = os.geteuid(), os.getegid(), os.getgroups()
        for arguments in (
            ("backup", "--data", served, tmp_path / "one"),
            ("check", served),
            ("restore", "--data", served, "--replace", tmp_path / "one"),
        ):
            assert marias(*arguments).status == 0
            owners = {(path.stat().st_uid, path.stat().st_gid) for path in served.rglob("*")}
            assert owners == {(SERVICE, SERVICE)}
            assert (os.geteuid(), os.getegid(), os.getgroups()) == identity
        assert (tmp_path / "one").stat().st_uid == 0

    def test_a_link_does_not_get_roots_files_into_a_backup(self, marias, served, tmp_path):
        (tmp_path / "secret").touch(0o600)
        (served / "a_host_rsa_key").symlink_to(tmp_path / "secret")
        assert "Permission denied" in marias("backup", "--data", served, tmp_path / "one").err
