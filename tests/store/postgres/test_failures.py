"""A database that drops its connections, hangs or refuses."""

import pytest
from twisted.internet.defer import maybeDeferred

from harness.postgres import prepared_database, run_sql, shared_cluster
from marias.hall import storage as s
from marias.store.group_commit import RETRY_SECONDS
from marias.store.postgres.address import DatabaseAddress
from tests.store.contract.conftest import Driver
from tests.store.contract.deals import finished
from tests.store.contract.test_tables_and_players import ACCOUNTS, MOVE
from tests.store.postgres.relay import Relay
from tests.store.sample_match import finished_match


class BehindRelay:
    def __init__(self):
        self.url, self.options = prepared_database(), {}
        self.relay = Relay(shared_cluster(), self.url)

    def open(self, clock):
        from marias.store.postgres.store import PostgresStore

        address = DatabaseAddress(self.relay.url)
        return PostgresStore(address, clock, maybeDeferred, maybeDeferred, **self.options)


@pytest.fixture
def db():
    driver = Driver(BehindRelay())
    driver.relay, driver.url = driver.database.relay, driver.database.url
    driver.save(*ACCOUNTS, s.Checkpointed("1", 0, ""))
    yield driver
    driver.store.close()
    driver.relay.close()


def try_saving(db, *changes):
    done = s.saved(db.store, *changes)
    db.clock.advance(0)
    return done


def refusal(db):
    failures = []
    db.store.account("a").addErrback(failures.append)
    return failures[0].value.rule


def test_a_move_is_one_round_trip(db):
    db.database.options = {"guard": "SELECT 1"}
    db.reopened()
    db.save(s.MotdSet(""))
    before = db.relay.requests
    db.save(s.Appended("1", 1, MOVE), s.Appended("1", 2, MOVE))
    assert db.relay.requests == before + 1


LOST_ANSWER, LOST_REQUEST = (b"COMMIT", "answer"), (b"COMMIT", "request")


@pytest.mark.parametrize(
    "faults",
    [
        [LOST_ANSWER],
        [LOST_REQUEST, LOST_REQUEST],
        [LOST_ANSWER, LOST_ANSWER, LOST_ANSWER],
        [LOST_ANSWER, LOST_REQUEST, (b"BEGIN", "answer")],
    ],
)
def test_a_commit_whose_outcome_is_unknown_is_neither_lost_nor_counted_twice(db, faults):
    db.relay.faults = list(faults)
    # Written twice, the first part would move behind the second.
    parts = [s.TournamentPartSaved("t", *part) for part in [("a", None), ("a", ""), ("b", "")]]
    new_table = [
        s.Checkpointed("2", 0, ""),
        s.Appended("2", 1, long := MOVE._replace(text="x" * 9000)),
    ]
    first = try_saving(db, *parts, *new_table, finished("1", rated=True), finished_match("m"))
    assert first.called == (len(faults) == 1)
    second = try_saving(db, finished("2", rated=True), s.Appended("2", 2, MOVE))
    db.clock.pump([RETRY_SECONDS] * 2)
    assert (first.called, second.called, db.relay.faults, db.store.trouble) == (
        True,
        True,
        [],
        None,
    )
    db.save(s.MotdSet("Now the log is cleaned."))
    stored = db.reopened()
    assert list(stored.tournaments["t"]) == ["a", "b"]
    assert {table.checkpoint.table: table.entries for table in stored.tables}["2"] == [long, MOVE]
    assert [each.deals for each in db.ask("ratings_of", "a") + db.ask("statistics_of", "a")] == [
        2,
        2,
    ]


def test_a_move_whose_answer_was_lost_is_there_once(db):
    db.relay.faults = [(b"journal", "answer")]
    db.save(s.Appended("1", 1, MOVE))
    assert run_sql(db.url, "SELECT count(*) FROM journal") == [(2,)]
    assert db.reopened().tables[0].entries == [MOVE]


def test_connections_that_were_ended_while_idle_pause_nothing(db):
    assert db.ask("account", "a")
    ended = run_sql(
        db.url,
        """SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity
        WHERE datname = current_database() AND application_name = 'marias'""",
    )
    assert ended == [(True,), (True,)]
    db.save(s.Appended("1", 1, MOVE))
    assert db.ask("account", "a")


def test_a_database_that_hangs_pauses_writing_and_refuses_reading(db):
    db.database.options = {"patience": 0.5}
    db.reopened()
    db.relay.faults = [(b"BEGIN", "everything"), (b"accounts", "everything")]
    done = try_saving(db, s.Appended("1", 1, MOVE))
    assert (done.called, db.store.trouble) == (False, "the database does not answer")
    assert refusal(db) == s.CANNOT_READ
    db.clock.pump([RETRY_SECONDS] * 9)
    assert (done.called, db.store.trouble) == (True, None)


def test_a_database_that_is_gone_is_not_named_to_players(db):
    db.relay.close()
    db.relay.faults = [(b"", "request")]
    assert not try_saving(db, s.MotdSet("")).called
    assert (db.store.trouble, refusal(db)) == ("the database cannot be reached", s.CANNOT_READ)


@pytest.mark.parametrize("change", [s.Appended("1", 1, MOVE), s.TableClosed("1")])
def test_nothing_is_written_past_a_guard_that_fails(db, change):
    db.database.options = {"guard": "SELECT 1 / (1 - count(*)) FROM opened_groups"}
    db.reopened()
    db.save(s.GroupOpened("which fails the guard from now on"))
    assert not try_saving(db, change).called
    assert db.store.trouble == "the database refuses"
    assert db.store.load().tables == [(("1", 0, ""), [])]


def test_a_commit_waits_for_the_disk_even_where_the_database_would_not(db):
    run_sql(db.url, f"ALTER DATABASE {db.url.rpartition('/')[2]} SET synchronous_commit = off")
    db.reopened()
    setting = db.ask("between_commits", lambda d: d.execute("SHOW synchronous_commit").fetchone())
    assert (setting, run_sql(db.url, "SHOW synchronous_commit")) == (("on",), [("off",)])
