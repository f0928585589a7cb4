"""The log of entries stays short, and loses none that a table still needs."""

import sqlite3
from contextlib import closing

import pytest

from marias.hall.storage import Appended, Checkpointed, Entry, TableClosed
from marias.store import reads, writes
from marias.store.sqlite.database import open_for_writing


class Writer(writes.Writer):
    def commit(self, changes):
        super().commit(writes.Batch().add(changes))


@pytest.fixture
def database(tmp_path):
    with closing(open_for_writing(tmp_path)) as database:
        database.execute("PRAGMA synchronous = OFF")
        yield database


def moves(table, numbers):
    return [Appended(table, number, Entry("say", 1, f"žolík {number}")) for number in numbers]


def loaded(database):
    return {
        table.checkpoint.table: [int(entry.text.split()[1]) for entry in table.entries]
        for table in reads.load(database).tables
    }


def test_an_idle_table_keeps_its_entries_while_a_busy_one_fills_and_frees_the_log(database):
    writer = Writer(database)
    writer.commit(
        [Checkpointed("idle", 0, ""), Checkpointed("busy", 0, ""), *moves("idle", [1, 2])]
    )
    for deal in range(0, 8000, 40):
        for number in range(deal + 1, deal + 41, 4):
            writer.commit(moves("busy", range(number, number + 4)))
        writer.commit([Checkpointed("busy", deal + 38, "")])
    writer.commit(moves("idle", [3]))
    assert loaded(database) == {"idle": [1, 2, 3], "busy": [7999, 8000]}
    assert database.execute("SELECT sum(length(entries)) FROM journal").fetchone()[0] < 20_000


def test_a_table_inherits_nothing_from_a_closed_one_of_its_id(database):
    writer = Writer(database)
    writer.commit([Checkpointed("1", 0, ""), *moves("1", range(1, 9))])
    writer.commit([TableClosed("1")])
    Writer(database).commit([*moves("1", [1, 2]), Checkpointed("1", 1, "")])
    assert loaded(database) == {"1": [2]}


def test_a_commit_that_failed_or_is_repeated_changes_nothing(database):
    Writer(database).commit([Checkpointed("1", 0, ""), *moves("1", [1, 2])])
    writer = Writer(database)
    with pytest.raises(sqlite3.Error):
        writer.commit([*moves("1", [3]), Checkpointed("1", 3, ""), Checkpointed("2", 0, None)])
    writer.commit([])
    assert loaded(database) == {"1": [1, 2]}
    writer.commit(moves("1", [3]))
    writer.commit(moves("1", [3]))
    assert loaded(database) == {"1": [1, 2, 3]}
