"""PostgreSQL's errors in words: one line for the operator, and less for the players."""

import contextlib
import re
from collections.abc import Iterator

import psycopg
from psycopg import errors

from marias.store.connection import StoreError
from marias.store.postgres.address import DatabaseAddress

_PREAMBLE = re.compile(r".*(?:failed|is bad): +(?:FATAL: +|fe_sendauth: )?")


class NoAnswer(psycopg.OperationalError):
    """The connection stands, but nothing has come over it in time."""


_TIMEOUTS = (NoAnswer, errors.QueryCanceled, errors.ConnectionTimeout)


class DatabaseFailed(Exception):
    """The message is for the operator."""

    def __init__(self, error: psycopg.Error) -> None:
        super().__init__(cause_of(error))
        self.for_players = _cause_for_players(error)
        self.timed_out = isinstance(error, _TIMEOUTS)
        self.dropped = isinstance(error, psycopg.OperationalError) and not self.timed_out


def cause_of(error: psycopg.Error) -> str:
    """Only the first line, since the others quote the statement and its values."""
    line = error.diag.message_primary or str(error).partition("\n")[0]
    return _PREAMBLE.sub("", line, count=1)


@contextlib.contextmanager
def failures_named(address: DatabaseAddress) -> Iterator[None]:
    """Turn every expected failure into a `StoreError` about this database."""
    try:
        yield
    except psycopg.Error as error:
        raise StoreError(f"{cause_of(error)}: PostgreSQL at {address}") from None
    except DatabaseFailed as error:
        raise StoreError(f"{error}: PostgreSQL at {address}") from None


def _cause_for_players(error: psycopg.Error) -> str:
    if isinstance(error, errors.DiskFull):
        return "the database's disk is full"
    if isinstance(error, _TIMEOUTS):
        return "the database does not answer"
    if isinstance(error, psycopg.OperationalError):
        return "the database cannot be reached"
    return "the database refuses"
