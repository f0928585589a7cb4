"""Damage is named in one line, and what survives is kept."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from twisted.logger import capturedLogs, formatEvent

from harness.daemon import BIN, PATIENCE
from harness.world import World
from marias.hall.storage import DealFinished, MotdSet
from marias.store.connection import StoreError
from marias.store.sqlite.damage import log_of
from marias.store.sqlite.database import DATABASE_NAME, open_for_writing
from marias.store.writes import Batch, Writer
from tests.bots.coached import recorded
from tests.store.folders import HEALTHY, alter, contents, damage_a_page, dump, first_format

RECORD = recorded()
PAGE = 4096


def with_deals(folder, count):
    people = {name: name for name in RECORD.payments}
    records = (replace(RECORD, id=f"d{number}") for number in range(count))
    folder.mkdir(exist_ok=True)
    with closing(open_for_writing(folder)) as database:
        deals = (DealFinished("1", record, people, False, False) for record in records)
        Writer(database).commit(Batch().add(deals))
    return folder


def ids_in(export):
    return [json.loads(line)["id"] for line in export.splitlines()]


def overwrite(path, offset, content):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)


def fold_log_in(path):
    alter(path.parent, "PRAGMA wal_checkpoint")
    return path


SPOILT = {
    "emptied": (lambda path: os.truncate(path, 0), "the database is empty"),
    "emptied after a stop": (lambda path: os.truncate(fold_log_in(path), 0), "is empty"),
    "deleted": (lambda path: path.unlink(), "the database is missing, though its log is there"),
    "cut to a byte": (lambda path: os.truncate(path, 1), "the database is cut short"),
    "cut to a page": (lambda path: os.truncate(path, PAGE), "the database is cut short"),
    "cut by a byte after a stop": (
        lambda path: os.truncate(path, fold_log_in(path).stat().st_size - 1),
        "the database is cut short",
    ),
    "zeroed": (lambda path: overwrite(path, 0, bytes(PAGE)), "file is not a database"),
    "the log's header": (lambda path: overwrite(log_of(path), 0, bytes(32)), "start of its log"),
}


@pytest.mark.parametrize("how", SPOILT)
def test_a_spoilt_database_is_refused_by_all_and_touched_by_none(marias, data, backup, how):
    spoil, cause = SPOILT[how]
    spoil(data / DATABASE_NAME)
    before = contents(data)
    with pytest.raises(StoreError, match=cause) as refusal:
        open_for_writing(data)
    for command in (["check"], ["export", "--data"], ["backup", f"{backup}2", "--data"]):
        assert marias(*command, data) == (1, "", f"marias: {refusal.value}\n")
    assert contents(data) == before

    assert marias("restore", "--replace", "--data", data, backup).status == 0
    (aside,) = data.glob("replaced-*")
    assert contents(aside) == before
    assert marias("check", data).out == HEALTHY


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: os.truncate(data / DATABASE_NAME, 0),
        lambda data: damage_a_page(data, "sessions"),
        lambda data: alter(data, "UPDATE journal SET entries = '[['"),
    ],
    ids=["emptied", "a page", "a row of moves"],
)
def test_the_server_says_in_one_line_why_it_does_not_start(data, spoil):
    spoil(data)
    before = contents(data)
    flags = ["marias", "--data", data, "--listen", "tcp:0:interface=127.0.0.1"]
    command = [BIN / "twistd", "--nodaemon", "--pidfile=", *flags]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert ended.returncode == 1
    assert re.fullmatch(r".*the database is (empty|damaged .*): .*\n", ended.stdout + ended.stderr)
    assert contents(data) == before


def test_a_crash_while_the_log_is_folded_in_is_no_damage(data, tmp_path):
    with closing(open_for_writing(data)) as database:
        Writer(database).commit(Batch().add([MotdSet("long " * 10_000)]))
        crashed = shutil.copytree(data, tmp_path / "crashed")
    # Only the first page has been written, and it counts pages that the file lacks.
    overwrite(crashed / DATABASE_NAME, 0, (data / DATABASE_NAME).read_bytes()[:PAGE])
    open_for_writing(crashed).close()
    assert dump(crashed) == dump(data)


def test_a_database_that_was_all_in_its_lost_log_is_not_begun_afresh(tmp_path):
    alter(tmp_path, "PRAGMA journal_mode = WAL")
    with pytest.raises(StoreError, match="has lost its log"):
        open_for_writing(tmp_path)


@pytest.mark.parametrize(
    "record",
    ["substr(record, 1, 50)", "'text'", "7", "(SELECT record FROM deals WHERE id = 'd0')"],
)
def test_a_damaged_record_costs_an_export_only_itself(marias, tmp_path, record):
    alter(with_deals(tmp_path, 5), f"UPDATE deals SET record = {record} WHERE id = 'd1'")
    status, out, err = marias("export", "--data", tmp_path)
    assert (status, ids_in(out)) == (1, ["d0", "d2", "d3", "d4"])
    assert re.fullmatch(r"marias: deal d1 cannot be read: .+\n", err)
    assert re.fullmatch(r"deal d1 cannot be read: .+\n", marias("check", tmp_path).out)


def test_check_reads_the_payments_that_histories_list(marias, tmp_path):
    alter(with_deals(tmp_path, 2), "UPDATE deals SET payments = '{' WHERE id = 'd1'")
    assert re.fullmatch(r"deal d1 cannot be read: .+\n", marias("check", tmp_path).out)


def test_a_damaged_page_costs_an_export_only_its_deals(marias, tmp_path):
    path = with_deals(tmp_path, 40) / DATABASE_NAME
    overwrite(path, path.read_bytes().index(b"d20voleny") // PAGE * PAGE, b"\xff" * PAGE)
    status, out, err = marias("export", "--data", tmp_path)
    assert status == 1
    assert {"d0", "d39"} <= set(ids_in(out))
    assert "marias: deal number 21 cannot be read: " in err
    assert len(ids_in(out)) + len(err.splitlines()) == 40


def test_a_damaged_index_costs_an_export_nothing(marias, tmp_path):
    damage_a_page(with_deals(tmp_path, 5), "sqlite_autoindex_deals_1")
    assert len(ids_in(marias("export", "--data", tmp_path).out)) == 5


def test_a_player_who_asks_for_a_damaged_page_is_refused_and_plays_on(tmp_path):
    damage_a_page(with_deals(tmp_path, 1), "deals")
    world = World(tmp_path)
    eva = world.player("Eva")
    with capturedLogs() as events:
        assert eva.refusal("history show d0") == "storeDamaged"
    assert [formatEvent(event) for event in events] == [
        "The database is damaged: database disk image is malformed"
    ]
    assert eva.say("lobby create maumau")[0].startswith("lobby joined")
    world.store.close()


def test_a_slow_reader_of_an_export_does_not_hold_the_log_open(tmp_path):
    command = [BIN / "marias", "export", "--data", with_deals(tmp_path, 200)]
    with (
        closing(open_for_writing(tmp_path)) as server,
        subprocess.Popen(command, stdout=subprocess.PIPE) as export,
    ):
        first = export.stdout.readline()
        Writer(server).commit(Batch().add([MotdSet("news")]))
        is_held_up, *_ = server.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        assert export.poll() is None
        assert len(ids_in(first + export.stdout.read())) == 200
    assert not is_held_up


def test_an_earlier_format_is_exported_without_an_upgrade(marias, tmp_path):
    folder = first_format(tmp_path / "old")
    before = (folder / DATABASE_NAME).read_bytes()
    status, out, _ = marias("export", "--data", folder, "--player", "ANNA")
    assert (status, len(ids_in(out))) == (0, 1)
    assert (folder / DATABASE_NAME).read_bytes() == before


def on_read_only_mount(folder, script):
    mounting = 'set -e; mount --bind "$1" "$1"; mount -o remount,bind,ro "$1"; '
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mounting + script]
    return subprocess.run(
        [*command, sys.executable, folder], capture_output=True, text=True, timeout=PATIENCE
    )


@pytest.mark.parametrize(
    "leave",
    [lambda path: None, fold_log_in, lambda path: path.with_name(f"{path.name}-shm").unlink()],
    ids=["after a crash", "after a stop", "with a log but no index"],
)
def test_a_read_only_folder_is_backed_up_checked_and_exported(marias, data, leave):
    if not shutil.which("unshare") or on_read_only_mount(data, "true").returncode:
        pytest.skip("mount namespaces are not available")
    leave(data / DATABASE_NAME)
    commands = 'check "$1"', 'export --data "$1"', 'backup --data "$1" "$1.backup"'
    ended = on_read_only_mount(data, "; ".join(f'"$0" -m marias {each}' for each in commands))
    assert ended.stderr == ""
    verdict, deal, backup = ended.stdout.splitlines(keepends=True)
    assert verdict == marias("check", backup.strip()).out == HEALTHY
    assert deal == marias("export", "--data", data).out


@pytest.mark.parametrize("damaged", [b'{"format":1,"id":"ab', b"\xff\x00\x00", b'{"format":1}'])
def test_verify_names_a_damaged_line_and_checks_the_rest(marias, data, tmp_path, damaged):
    sound = marias("export", "--data", data).out.encode()
    (tmp_path / "export").write_bytes(sound + damaged + b"\n" + sound)
    status, out, err = marias("verify", tmp_path / "export")
    assert (status, out) == (1, "2 fair, 0 failed, 1 unreadable\n")
    assert re.fullmatch(r"marias: .*/export: line 2: .+\n", err)


@pytest.mark.parametrize("lines", [3, 1000])
def test_verify_refuses_in_one_line_what_is_no_export(marias, tmp_path, lines):
    (tmp_path / "letter").write_text("Dear Anna\n" * lines)
    status, out, err = marias("verify", tmp_path / "letter")
    assert (status, out) == (1, "")
    assert re.fullmatch(r"marias: .*/letter: line 1: not JSON.+\n", err)
