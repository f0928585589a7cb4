"""What is stored of a tournament. A part replaces the earlier one of its `key`.

The tags and the names of the fields are stored, and a new field needs a default.
"""

from decimal import Decimal

from msgspec import Struct, json

from marias.hall.storage import TournamentPartSaved
from marias.hall.tournaments.scoring import DealResult
from marias.protocol.content import name_key
from marias.protocol.tournament import EntrantState, Stage


class TournamentSetup(Struct, frozen=True, tag="setup"):
    """What the organiser has decided. Each group of settings is as its class writes it."""

    game: str
    rules: tuple[str, ...]
    table_terms: tuple[str, ...]
    match_terms: tuple[str, ...]
    event_terms: tuple[str, ...]
    usual_seats: int
    organiser: str
    organiser_id: str | None
    """`None` for the operator."""

    key = "setup"


class Progress(Struct, frozen=True, tag="progress"):
    stage: Stage = Stage.ENTERING
    round: int = 0
    paused: bool = False
    at: float = 0
    """When this was so, in seconds since 1970."""
    seconds: float | None = None
    """What was left then until the start, the bell or the next round."""

    key = "progress"


class Entrant(Struct, frozen=True, tag="entrant"):
    name: str
    player_id: str | None
    """`None` for a bot, and for someone whom the organiser has entered."""
    state: EntrantState = EntrantState.IN

    @property
    def key(self) -> str:
        return f"entrant/{name_key(self.name)}"


class RoundDraw(Struct, frozen=True, tag="draw"):
    """What belongs to a round as a whole."""

    round: int
    resting: tuple[str, ...] = ()
    seed: str | None = None
    """Of the deals, in duplicate play. No client may learn it."""

    @property
    def key(self) -> str:
        return f"round/{self.round}"


class Sitting(Struct, frozen=True, tag="sitting"):
    """One table in one round, and its result so far."""

    round: int
    number: int
    names: tuple[str, ...]
    money: dict[str, Decimal] = {}
    """Empty until there is a result."""
    deals: tuple[DealResult, ...] = ()
    """Only in duplicate play."""
    adjustments: dict[str, Decimal] = {}
    """What corrections have added."""
    finished: bool = False

    @property
    def key(self) -> str:
        return f"round/{self.round}/{self.number}"

    def corrected_money(self, name: str) -> Decimal:
        return self.money[name] + self.adjustments.get(name, 0)


class Correction(Struct, frozen=True, tag="correction"):
    serial: int
    round: int
    changes: dict[str, tuple[Decimal, Decimal]]
    """The old and the new money, by name."""
    why: str

    @property
    def key(self) -> str:
        return f"correction/{self.serial}"


class Bulletin(Struct, frozen=True, tag="bulletin"):
    """What the organiser has written to all."""

    serial: int
    text: str

    @property
    def key(self) -> str:
        return f"bulletin/{self.serial}"


Part = TournamentSetup | Progress | Entrant | RoundDraw | Sitting | Correction | Bulletin

decode_part = json.Decoder(Part).decode


def saving(tournament: str, part: Part) -> TournamentPartSaved:
    return TournamentPartSaved(tournament, part.key, json.encode(part).decode())
