"""What one commit holds is written together, and counts as if it were written in order."""

from contextlib import closing
from dataclasses import replace

import pytest
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.task import Clock

from marias.hall.storage import AccountSaved, DealFinished
from marias.store import queries, reads
from marias.store.sqlite.database import open_for_writing
from marias.store.sqlite.store import SqliteStore
from marias.store.writes import Batch, Writer
from tests.bots.coached import recorded

RECORD = recorded()
NAME = next(iter(RECORD.payments))
PLAYER = f"id-{NAME}"


@pytest.fixture
def database(tmp_path):
    with closing(open_for_writing(tmp_path)) as database:
        Writer(database).commit(Batch().add([AccountSaved(PLAYER, NAME, "hash", None)]))
        yield database


def finished(table, deal_id, sealed=False):
    people = {name: f"id-{name}" for name in RECORD.payments}
    return DealFinished(table, replace(RECORD, id=deal_id), people, sealed, False, rated=True)


def test_many_deals_count_once_each_although_their_commit_is_repeated(database):
    batch = Batch().add(finished(str(number), f"d{number}") for number in range(70))
    Writer(database).commit(batch)
    Writer(database).commit(batch)
    (statistic,) = queries.statistics_of(database, PLAYER)
    (rating,) = queries.ratings_of(database, PLAYER)
    assert (statistic.deals, rating.deals) == (70, 70)
    assert statistic.net == 70 * RECORD.payments[NAME]
    assert len(reads.deals_of(database, PLAYER, PLAYER, None, 100)) == 70


def test_only_a_commit_that_follows_closely_waits_for_company(tmp_path):
    clock, writing, told = Clock(), [], []

    def writer(commit, batch):
        writing.append(Deferred())
        return writing[-1]

    store = SqliteStore(tmp_path, clock, writer, maybeDeferred, gathering=1)
    store.save([], lambda: told.append("first"))
    clock.advance(0)
    store.save([], lambda: told.append("second"))
    writing.pop().callback(None)
    clock.advance(0.9)
    assert (told, writing) == (["first"], [])
    clock.advance(0.1)
    writing.pop().callback(None)
    store.save([], lambda: None)
    clock.advance(0)
    assert (told, len(writing)) == (["first", "second"], 1)
    store.close()
