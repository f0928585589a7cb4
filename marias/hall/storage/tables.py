"""The log of the tables in play."""

from typing import NamedTuple

from marias.games import Seat


class Entry(NamedTuple):
    """One thing that happened at a table. The table gives the kinds their meaning."""

    kind: str
    seat: Seat = Seat(0)
    text: str = ""


class Appended(NamedTuple):
    table: str
    number: int
    entry: Entry


class Checkpointed(NamedTuple):
    """The table's state after entry `number`, which replaces the entries up to it."""

    table: str
    number: int
    state: str


class TableClosed(NamedTuple):
    table: str


class NumbersIssued(NamedTuple):
    """The highest numbers given to a public table and to a bot."""

    tables: int = 0
    bots: int = 0


class StoredTable(NamedTuple):
    checkpoint: Checkpointed
    entries: list[Entry]
