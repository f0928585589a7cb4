"""Tables that store format 5 holds replay as they were played, by the rules of leaving of then.

Commit 85e0d92 wrote the fixture. Players left, came back and added bots in the middle of its deals.
"""

import json
from pathlib import Path

import pytest

from harness.world import CATALOG
from marias.hall.storage import Entry
from marias.hall.table.checkpoint import Checkpoint
from marias.hall.table.state import TableState

TABLES = json.loads(Path(__file__).with_name("format-5-tables.json").read_text("utf-8"))


@pytest.mark.parametrize("stored", TABLES)
def test_each_seat_hears_what_it_heard_and_has_the_score_that_it_had(stored):
    standing = Checkpoint.from_json(stored["checkpoint"])
    match = TableState(CATALOG[standing.game].game, standing)
    for entry in stored["entries"]:
        match.apply(Entry(*entry))
    snapshot = match.snapshot()
    assert {one.name: one.score for one in snapshot.seating.values()} == stored["scores"]
    for seat, heard in stored["heard"].items():
        told = [
            line for line in snapshot.texts_for(int(seat)) if not line.startswith("table waits")
        ]
        assert told == heard
