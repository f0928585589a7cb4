"""Which of the servers on one database may write to it.

The table `lease` has one row. A server takes the lease by raising the row's epoch, and then keeps
counting its renewals there. Another takes it once it is released, or once that server has looked
many times and always found the same count. No date is compared, so no clock can be wrong, not even
the database's. Nor does a time count in which the database did not answer.

That is only a guess that the holder is dead. The epoch makes a wrong guess harmless. Each of a
server's writing transactions begins with `require_epoch`, which takes a shared lock named after the
epoch and then fails if the row has another. So once a new epoch is committed, an old server's
transaction either fails that check or already holds the lock. The new server ends those that do,
and waits for them to go. From then on the database holds all that the old one will ever commit.

No writer locks the row, and each statement here commits by itself, so a frozen server holds
nothing that a takeover would wait for.
"""

import contextlib
import time
from typing import Any

import psycopg

from marias.store.connection import StoreError
from marias.store.postgres.address import DatabaseAddress
from marias.store.postgres.connection import connect, failures_named

LOOKS = 25
"""How often in a row the lease must be found unrenewed before it may be taken."""
PATIENCE_SECONDS = 2
ENDING_SECONDS = 0.01

_TAKE = """UPDATE lease SET epoch = epoch + 1, held = true
    WHERE epoch = %s AND renewals = %s RETURNING epoch"""
# A renewal need not outlive a crash, and a slow disk must not cost the lease.
_RENEW = """UPDATE lease SET renewals = renewals + 1
    WHERE epoch = %s RETURNING set_config('synchronous_commit', 'off', true)"""
_RELEASE = "UPDATE lease SET held = false WHERE epoch = %s RETURNING epoch"
_END_OLDER_WRITERS = """SELECT pg_terminate_backend(pid) FROM pg_locks
    WHERE locktype = 'advisory' AND classid = 'lease'::regclass AND objid::bigint < %s
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""


class Lease:
    """Every method blocks. One that raises `StoreError` may be called again."""

    def __init__(self, address: DatabaseAddress) -> None:
        self._address = address
        self._database: psycopg.Connection[Any] | None = None
        self._seen: tuple[int, int] | None = None
        self._looks_left = LOOKS
        self._had_trouble = False
        self.epoch: int | None = None
        """From the moment it is taken."""

    @property
    def guard(self) -> str:
        """The statement with which each of the holder's writing transactions must begin."""
        return f"SELECT require_epoch({self.epoch})"

    def try_to_take(self) -> bool:
        """Look at the lease once, and take it if it is free or its holder is silent."""
        ((epoch, renewals, held),) = self._run("SELECT epoch, renewals, held FROM lease")
        if self._had_trouble:
            # The holder may have lost the database too, and needs time to find it again.
            self._looks_left = 2 * LOOKS
        elif (epoch, renewals) != self._seen:
            self._looks_left = LOOKS
        else:
            self._looks_left -= 1
        self._seen, self._had_trouble = (epoch, renewals), False
        if (held and self._looks_left > 0) or not self._run(_TAKE, epoch, renewals):
            return False
        while self._run(_END_OLDER_WRITERS, epoch + 1):
            time.sleep(ENDING_SECONDS)
        self.epoch = epoch + 1
        return True

    def renew(self) -> bool:
        """Returns `False` if another server has taken it."""
        return bool(self._run(_RENEW, self.epoch))

    def close(self) -> None:
        """Release the lease, if it is held and the database answers. Otherwise it runs out."""
        if self.epoch is not None:
            with contextlib.suppress(StoreError):
                self._run(_RELEASE, self.epoch)
        self._disconnect()

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            with failures_named(self._address):
                self._database = self._database or connect(self._address, PATIENCE_SECONDS)
                return self._database.execute(statement, values).fetchall()
        except StoreError:
            self._had_trouble = True
            self._disconnect()
            raise

    def _disconnect(self) -> None:
        database, self._database = self._database, None
        if database is not None:
            database.close()
