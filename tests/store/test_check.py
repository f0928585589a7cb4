import re
from contextlib import closing

from marias import plugin
from marias.hall.storage import Appended, Entry
from marias.store import reads, writes
from marias.store.sqlite.database import DATABASE_NAME, open_for_writing
from tests.store.folders import HEALTHY, alter, contents, damage_a_page
from tests.store.sample_match import finished_match
from tests.store.test_earlier_formats import FOLDER


def test_a_sound_folder_is_counted_and_left_alone(marias, data):
    before = contents(data)
    assert marias("check", data) == (0, HEALTHY, "")
    assert contents(data) == before


def test_each_bad_table_and_deal_gets_a_line_and_holds_no_backup_up(marias, data, tmp_path):
    database = open_for_writing(data)
    ((table, number, _), entries), *_ = reads.load(database).tables
    writes.Writer(database).commit(
        writes.Batch().add([Appended(table, number + len(entries) + 1, Entry("say", 0, "what"))])
    )
    database.close()
    alter(data, "UPDATE deals SET record = substr(record, 1, 50)")
    status, out, _ = marias("check", data)
    assert status == 1
    assert re.fullmatch(r"table 1 cannot be restored: .+\ndeal \w+ cannot be read: .+\n", out)

    assert marias("backup", "--data", data, tmp_path / "one").status == 0
    assert marias("check", tmp_path / "one").out == out
    status, _, err = marias("restore", "--data", tmp_path / "new", tmp_path / "one")
    assert (status, err) == (0, f"marias: {out.splitlines()[0]}\n")


def test_a_table_of_a_missing_game_is_a_fault(marias, data, monkeypatch):
    monkeypatch.setattr(plugin, "find_games", dict)
    out = marias("check", data).out
    assert "table 1 cannot be restored: the game voleny is not installed\n" in out


def test_a_damaged_page_is_found(marias, data):
    damage_a_page(data)
    status, out, _ = marias("check", data)
    assert status == 1
    assert re.fullmatch(r"(the database is damaged \(.+\)\n)+", out)


def test_a_truncated_database_is_named(marias, data):
    alter(data, "PRAGMA wal_checkpoint")
    path = data / DATABASE_NAME
    path.write_bytes(path.read_bytes()[:10_000])
    assert marias("check", data) == (1, "", f"marias: the database is cut short: {path}\n")


def test_another_programs_database_is_named(marias, tmp_path):
    alter(tmp_path, "CREATE TABLE recipes (name); PRAGMA user_version = 1")
    assert marias("check", tmp_path).err == f"marias: not a database of marias: {tmp_path}\n"


def test_a_missing_path_is_named(marias, tmp_path):
    assert (
        marias("check", tmp_path / "x").err == f"marias: No such file or directory: {tmp_path}/x\n"
    )


def test_matches_come_back_from_a_backup_and_damaged_ones_are_named(marias, data, tmp_path):
    with closing(open_for_writing(data)) as database:
        writes.Writer(database).commit(writes.Batch().add(map(finished_match, "abc")))
    assert marias("backup", "--data", data, tmp_path / "one").status == 0
    assert marias("restore", "--data", tmp_path / "new", tmp_path / "one").status == 0
    assert marias("check", tmp_path / "new").out == f"{HEALTHY.strip()} Finished matches: 3.\n"
    alter(data, "UPDATE matches SET record = substr(record, 1, 50) WHERE id = 'a'")
    alter(data, "UPDATE matches SET totals = '{}' WHERE id = 'c'")
    status, out, _ = marias("check", data)
    assert status == 1
    assert re.fullmatch(r"match a cannot be read: .+\nmatch c cannot be read: histories .+\n", out)


def test_tournaments_and_daily_deals_come_back_from_a_backup_and_damage_is_named(marias, tmp_path):
    data = tmp_path / "data"
    assert marias("restore", "--data", data, FOLDER / "format-6-players.tar.gz").status == 0
    assert marias("check", data).out.endswith(" Tournaments: 2. Sets of daily deals: 1.\n")
    alter(data, "UPDATE tournament_parts SET state = '{' WHERE part = 'round/1/1'")
    alter(data, "UPDATE daily_results SET total = total + 1")
    alter(data, "UPDATE grouped_deals SET held = '[]'")
    status, out, _ = marias("check", data)
    assert status == 1
    assert re.fullmatch(
        r"(tournament \w+ cannot be read: .+\n){2}"
        r"the daily deals of \S+ cannot be read: the standings list another total .+\n"
        r"the comparison of \S+ cannot be read: .+\n",
        out,
    )
