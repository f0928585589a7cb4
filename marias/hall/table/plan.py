"""What is decided about a table before it opens. It is stored, so its spellings are fixed."""

from enum import StrEnum

import msgspec

from marias.hall.storage import Seal
from marias.hall.table.retry import RetryPoint
from marias.protocol.commands import Level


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


class Reservation(msgspec.Struct, frozen=True):
    """A seat for a person, who has a player id, or for a bot, which has a level."""

    name: str = ""
    """A bot without one gets a new one."""
    player: str = ""
    level: Level | None = None


class SharedDeals(msgspec.Struct, frozen=True):
    """Tables with the same `seed` are dealt the same cards. It is never told."""

    seed: str
    seal: Seal | None = None
    """Without one, each record opens as its deal ends."""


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
    retry: RetryPoint | None = None
    reserved: tuple[Reservation, ...] = ()
    """In seat order. Such a table plays one match, at once, and only its owner closes it."""
    owner: str = ""
    """One word by which the owner of a reserved table knows it again. Its players are told."""
    shared: SharedDeals | None = None
    own_pace: bool = False
    """A reserved table that waits for its people, with no clock and no stand-in."""

    @property
    def seal(self) -> Seal | None:
        return self.shared.seal if self.shared else None

    @property
    def withholds_secrets(self) -> bool:
        """Whether even the players learn them only when the owner says so."""
        return self.seal is not None and not self.seal.open_to_players

    @property
    def is_hurried(self) -> bool:
        """Whether play goes on even while nobody at the table is kept waiting."""
        return bool(self.reserved) and not self.own_pace

    def for_classic_clients(self) -> "TablePlan":
        return msgspec.structs.replace(self, admission=Admission.IN_ORDER, leaving=Leaving.FORFEITS)
