"""What is decided about a table before it opens. It is stored, so its spellings are fixed."""

from enum import StrEnum

import msgspec

from marias.hall.table.retry import Retry


class Admission(StrEnum):
    OPEN = "open"
    """Anyone takes a free seat and keeps it. Quick match sends players here."""
    IN_ORDER = "inOrder"
    """Classic clients are sent here. Until play starts, players sit in order of arrival."""


class DealSource(StrEnum):
    SHUFFLED = "shuffled"
    PREPARED = "prepared"
    """The operator's prepared deals, if there are any, and shuffled ones after them."""


class Ending(StrEnum):
    DESERTED = "deserted"
    """When nobody is left to play for."""
    SHUT = "shut"
    """Only when whoever opened the table shuts it."""


class Leaving(StrEnum):
    FREES_SEAT = "freesSeat"
    """The others play on. A leaver's deal is settled, or finished by a bot on their account."""
    FORFEITS = "forfeits"
    """Once play has started, a leaver who cannot resume forfeits and ends the table, unless the
    operator lets a bot take over. Anyone else frees the seat."""


class TablePlan(msgspec.Struct, frozen=True):
    """A new field needs a default, which is what the plans stored so far mean."""

    game: str
    rules: tuple[str, ...]
    terms: tuple[str, ...]
    admission: Admission = Admission.OPEN
    deals: DealSource = DealSource.PREPARED
    ending: Ending = Ending.DESERTED
    leaving: Leaving = Leaving.FREES_SEAT
    play: str = ""
    """It tells this table's records from those of others that are dealt the same cards."""
    match: tuple[str, ...] = ()
    """The `match.` terms that the table names."""
    retry: Retry | None = None

    def for_classic_clients(self) -> "TablePlan":
        return msgspec.structs.replace(self, admission=Admission.IN_ORDER, leaving=Leaving.FORFEITS)
