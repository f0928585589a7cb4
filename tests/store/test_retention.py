import sqlite3
from dataclasses import replace
from itertools import count

import pytest

from harness.world import World, play_deal
from marias.hall import storage
from marias.hall.storage import DealFinished, TableClosed
from marias.store import daily, queries, reads, tournaments, writes
from marias.store.retention import (
    DEALS_A_BATCH,
    SECONDS_A_DAY,
    SECONDS_BETWEEN_SWEEPS,
    Retention,
)
from tests.store.sample_match import finished_match
from tests.store.samples import finished_tournament, played_day

TODAY = 1000 * SECONDS_A_DAY


class Archive:
    """A world with one played deal, copies of it at any age, and a retention of 30 days."""

    def __init__(self, folder):
        self.world = world = World(folder, rules=["play=always"])
        play_deal(world.table())
        self.database, self.days, self._ids = world.database, 30, count()
        (played,) = self.stored()
        self._record = reads.deal(self.database, played).record
        world.crash_and_restart()
        world.wait(TODAY)
        self.database = world.database
        self.retention = Retention(world.clock, world.store, lambda: self.days, world.clock.seconds)
        self.retention.startService()

    def add(self, days_old, deals=1, sealed_by=None, seal=None):
        ended, first_step = TODAY - days_old * SECONDS_A_DAY, self._record.steps[:1]
        records = [
            replace(self._record, id=f"{next(self._ids):016x}", ended=ended, steps=first_step)
            for _ in range(deals)
        ]
        people = {name: self.id_of(name) for name in self._record.payments}
        changes = [
            DealFinished(sealed_by or "-", record, people, bool(sealed_by), False, deals == 1, seal)
            for record in records
        ]
        writes.Writer(self.database).commit(writes.Batch().add(changes))
        return [record.id for record in records]

    def id_of(self, name):
        return reads.last_player_named(self.database, name)

    def stored(self):
        return [id_ for (id_,) in self.database.execute("SELECT id FROM deals ORDER BY serial")]

    def sweep(self):
        self.world.wait(SECONDS_BETWEEN_SWEEPS + 1)


@pytest.fixture
def archive(tmp_path):
    archive = Archive(tmp_path)
    yield archive
    archive.world.store.close()


def test_old_deals_leave_every_history_but_statistics_and_ratings_stay(archive):
    archive.add(days_old=31, deals=2 * DEALS_A_BATCH + 5)
    recent = archive.add(days_old=29) + archive.add(days_old=0)
    ratings = queries.ratings_of(archive.database, archive.id_of("Anna"))
    sums = queries.statistics_of(archive.database, archive.id_of("Anna"))
    archive.sweep()
    assert archive.stored() == recent
    assert archive.database.execute("SELECT count(*) FROM players_deals").fetchone() == (6,)
    assert [
        deal.deal for deal in reads.deals_of(archive.database, archive.id_of("Anna"), "", None, 9)
    ] == recent[::-1]
    assert queries.statistics_of(archive.database, archive.id_of("Anna")) == sums
    assert queries.ratings_of(archive.database, archive.id_of("Anna")) == ratings


def test_a_move_waits_for_one_batch_at_most(archive):
    archive.add(days_old=31, deals=3 * DEALS_A_BATCH)
    before = len(archive.stored())
    archive.world.wait(SECONDS_BETWEEN_SWEEPS)
    assert len(archive.stored()) == before - DEALS_A_BATCH


def test_no_statement_scans_a_table(archive):
    archive.add(days_old=31, deals=2)
    statements = []
    archive.database.set_trace_callback(statements.append)
    archive.sweep()
    archive.database.set_trace_callback(None)
    plans = [archive.database.execute(f"EXPLAIN QUERY PLAN {each}") for each in statements]
    steps = [row[-1] for plan in plans for row in plan]
    assert any("players_deals" in step for step in steps)
    assert not [step for step in steps if step.startswith("SCAN")]


def test_sealed_deals_stay_until_they_are_opened_and_hide_no_others(archive):
    sealed = archive.add(days_old=50, deals=2 * DEALS_A_BATCH, sealed_by="7")
    archive.add(days_old=40)
    recent = archive.add(days_old=0)
    archive.sweep()
    assert archive.stored() == sealed + recent
    writes.Writer(archive.database).commit(writes.Batch().add([TableClosed("7")]))
    archive.sweep()
    assert archive.stored() == recent


def test_deals_from_a_clock_that_ran_ahead_hide_no_others(archive):
    ahead = archive.add(days_old=-365, deals=2 * DEALS_A_BATCH)
    archive.add(days_old=40)
    recent = archive.add(days_old=0)
    archive.sweep()
    assert archive.stored() == ahead + recent


def test_a_serial_is_never_given_twice(archive):
    archive.add(days_old=40, deals=4)
    archive.sweep()
    archive.add(days_old=0)
    archive.sweep()
    assert archive.database.execute("SELECT serial FROM deals").fetchall() == [(6,)]


def test_nothing_goes_without_a_limit_or_after_a_stop(archive):
    archive.add(days_old=400, deals=2)
    archive.days = None
    archive.sweep()
    assert len(archive.stored()) == 3
    archive.days = 500
    archive.sweep()
    assert len(archive.stored()) == 2
    archive.days = 30
    archive.retention.stopService()
    archive.sweep()
    assert len(archive.stored()) == 2


def test_a_failed_batch_changes_nothing_and_is_tried_again(archive):
    archive.add(days_old=40, deals=2)

    def refuse_deals(action, table, *_):
        refused = (action, table) == (sqlite3.SQLITE_DELETE, "deals")
        return sqlite3.SQLITE_DENY if refused else sqlite3.SQLITE_OK

    archive.database.set_authorizer(refuse_deals)
    archive.sweep()
    assert len(reads.deals_of(archive.database, archive.id_of("Anna"), "", None, 9)) == 3
    archive.database.set_authorizer(None)
    archive.sweep()
    assert len(archive.stored()) == 1


def test_old_matches_go_and_recent_ones_stay(archive):
    ages = [29, *[31] * (DEALS_A_BATCH + 5)]
    changes = [
        finished_match(str(number), ended=TODAY - age * SECONDS_A_DAY)
        for number, age in enumerate(ages)
    ]
    writes.Writer(archive.database).commit(writes.Batch().add(changes))
    archive.sweep()
    assert archive.database.execute("SELECT id FROM matches").fetchall() == [("0",)]
    assert archive.database.execute("SELECT count(*) FROM players_matches").fetchone() == (3,)


def test_what_is_sealed_for_a_group_stays_until_the_group_is_opened(archive):
    seal, writer = storage.Seal("g", open_to_players=True), writes.Writer(archive.database)
    sealed = archive.add(days_old=50, deals=2, seal=seal)
    recent = archive.add(days_old=0)
    writer.commit(writes.Batch().add([finished_match("m")._replace(seal=seal)]))
    archive.sweep()
    assert archive.stored() == sealed + recent
    assert archive.database.execute("SELECT id FROM matches").fetchall() == [("m",)]
    writer.commit(writes.Batch().add([storage.GroupOpened("g")]))
    archive.sweep()
    assert archive.stored() == recent
    for table in ("matches", "grouped_matches", "grouped_deals", "sealed_shares"):
        assert archive.database.execute(f"SELECT * FROM {table}").fetchall() == []


def test_old_tournaments_and_days_go_but_running_ones_and_streaks_stay(archive):
    database, today = archive.database, TODAY // SECONDS_A_DAY
    changes = [
        *(storage.TournamentPartSaved(id_, "head", "") for id_ in ("old", "new", "running")),
        finished_tournament("old", ended=TODAY - 31 * SECONDS_A_DAY),
        finished_tournament("new", ended=TODAY - 29 * SECONDS_A_DAY),
        *(storage.DayBegun(today - age, "voleny", "secret") for age in (41, 40)),
        storage.GroupOpened(storage.day_group(today - 41, "voleny")),
        *(played_day(day) for day in range(today - DEALS_A_BATCH - 40, today + 1)),
    ]
    writes.Writer(database).commit(writes.Batch().add(changes))
    archive.sweep()
    kept = [id_ for id_ in ("old", "new", "running") if tournaments.tournament(database, id_)]
    assert kept == ["new", "running"]
    assert database.execute("SELECT count(*) FROM players_tournaments").fetchone() == (3,)
    assert database.execute("SELECT day FROM days").fetchall() == [(today - 40,)]
    assert database.execute("SELECT min(day) FROM daily_results").fetchone() == (today - 30,)
    assert daily.standing(database, today, "voleny", "a", 1).streak == DEALS_A_BATCH + 41
