"""The lease counts looks and not seconds, so these tests need no clock."""

# ruff: noqa: E402

from contextlib import closing

import pytest

from harness.postgres import need_postgres, new_database, run_sql

need_postgres()

import psycopg

from marias.store.connection import StoreError
from marias.store.postgres import schema
from marias.store.postgres.address import DatabaseAddress
from marias.store.postgres.connection import connect
from marias.store.postgres.lease import LOOKS, Lease


@pytest.fixture(scope="module")
def url():
    url = new_database()
    with connect(DatabaseAddress(url)) as database:
        schema.upgrade(database)
    return url


@pytest.fixture
def leases(url):
    """The holder's and the standby's."""
    address = DatabaseAddress(url)
    with closing(Lease(address)) as first, closing(Lease(address)) as second:
        assert first.try_to_take()
        yield first, second


def takes(lease, looks):
    return any(lease.try_to_take() for _ in range(looks))


def test_a_renewed_lease_is_kept_and_a_silent_one_is_lost(leases):
    first, second = leases
    for _ in range(3):
        assert first.renew()
        assert not takes(second, LOOKS)
    assert second.try_to_take()
    assert not first.renew()


def test_a_released_lease_is_taken_at_the_first_look(leases):
    first, second = leases
    first.close()
    assert second.try_to_take()


def test_a_former_holder_cannot_release_it(leases, url):
    first, second = leases
    assert takes(second, LOOKS + 1)
    first.close()
    assert run_sql(url, "SELECT held FROM lease") == [(True,)]


def test_a_takeover_ends_the_open_transaction_and_refuses_later_ones(leases, url):
    first, second = leases
    with closing(psycopg.connect(url)) as frozen:
        frozen.execute(first.guard)
        assert takes(second, LOOKS + 1)
        with pytest.raises(psycopg.OperationalError):
            frozen.commit()
    with pytest.raises(psycopg.Error, match="another server has taken over"):
        run_sql(url, first.guard)
    run_sql(url, second.guard)


def test_after_an_outage_the_holder_has_time_to_come_back(leases, url):
    first, second = leases
    assert not takes(second, LOOKS)
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    run_sql(url, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
    for step in (first.renew, second.try_to_take):
        with pytest.raises(StoreError):
            step()
    assert not takes(second, 2 * LOOKS)
    assert first.renew()
