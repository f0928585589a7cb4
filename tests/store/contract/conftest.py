"""What the hall relies on in any store. Another database joins by an entry in `DATABASES`."""

import functools

import pytest
from twisted.internet.defer import maybeDeferred
from twisted.internet.task import Clock

from harness.postgres import prepared_database, run_sql
from marias.hall import storage as s
from marias.store.postgres.address import DatabaseAddress
from marias.store.sqlite.store import SqliteStore


class Sqlite:
    def __init__(self, folder):
        self._folder = folder

    def open(self, clock):
        """On the same data each time, and without threads."""
        return SqliteStore(self._folder, clock, maybeDeferred, maybeDeferred)

    def refuse_deals(self, store, refuse):
        trigger = "CREATE TRIGGER full BEFORE INSERT ON deals BEGIN SELECT raise(FAIL, 'full'); END"
        store.between_commits(lambda db: db.execute(trigger if refuse else "DROP TRIGGER full"))


# Emptying one database is much quicker than making one for each test.
_reused_database = functools.cache(prepared_database)
_EMPTYING = """DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables
        WHERE schemaname = 'public' AND tablename NOT IN ('format', 'commits', 'lease')
    LOOP EXECUTE format('DELETE FROM %I', name); END LOOP;
    ALTER TABLE deals DROP CONSTRAINT IF EXISTS refused;
END $$"""


class Postgres:
    def __init__(self, _folder):
        self.url = _reused_database()
        run_sql(self.url, _EMPTYING)

    def open(self, clock):
        from marias.store.postgres.store import PostgresStore

        return PostgresStore(DatabaseAddress(self.url), clock, maybeDeferred, maybeDeferred)

    def refuse_deals(self, store, refuse):
        change = (
            "ADD CONSTRAINT refused CHECK (false) NOT VALID"
            if refuse
            else "DROP CONSTRAINT refused"
        )
        run_sql(self.url, f"ALTER TABLE deals {change}")


DATABASES = [Sqlite, Postgres]


class Driver:
    def __init__(self, database):
        self.database, self.clock = database, Clock()
        self.store = database.open(self.clock)

    def save(self, *changes):
        done = s.saved(self.store, *changes)
        self.clock.advance(0)
        assert done.called

    def ask(self, query, *arguments):
        answers = []
        getattr(self.store, query)(*arguments).addCallback(answers.append)
        (answer,) = answers
        return answer

    def reopened(self):
        self.store.close()
        self.store = self.database.open(self.clock)
        return self.store.load()


@pytest.fixture(params=DATABASES)
def db(request, tmp_path):
    driver = Driver(request.param(tmp_path))
    yield driver
    driver.store.close()
