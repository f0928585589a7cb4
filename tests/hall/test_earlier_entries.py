"""Tables that store format 5 holds replay as they were played, by the rules of leaving of then.

Commit 85e0d92 wrote the fixture. Players left, came back and added bots in the middle of its deals.
"""

import json
from pathlib import Path

import pytest

from harness.world import CATALOG
from marias.hall.storage import Checkpointed, Entry, StoredTable
from marias.hall.table.applying import replayed

TABLES = json.loads(Path(__file__).with_name("format-5-tables.json").read_text("utf-8"))


@pytest.mark.parametrize("stored", TABLES)
def test_each_seat_hears_what_it_heard_and_has_the_score_that_it_had(stored):
    entries = [Entry(*entry) for entry in stored["entries"]]
    table = StoredTable(Checkpointed("1", 0, stored["checkpoint"]), entries)
    snapshot = replayed(table, CATALOG).snapshot()
    assert {one.name: one.score for one in snapshot.seating.values()} == stored["scores"]
    for seat, heard in stored["heard"].items():
        told = [
            line for line in snapshot.texts_for(int(seat)) if not line.startswith("table waits")
        ]
        assert told == heard
