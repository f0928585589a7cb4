"""What a deal is played for: its parts, whose they are, and how often each was doubled."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from marias.games import Card, Rank, Seat, Suit


class Side(StrEnum):
    DECLARER = "declarer"
    DEFENCE = "defence"

    @property
    def other(self) -> "Side":
        return Side.DEFENCE if self is Side.DECLARER else Side.DECLARER


class Part(StrEnum):
    HRA = "hra"
    STO = "sto"
    SEDMA = "sedma"
    DVE_SEDMY = "dveSedmy"
    BETL = "betl"
    DURCH = "durch"


class GameType(StrEnum):
    """The trump games, by their names on the wire."""

    NORMAL = "normal"
    SEDMA = "sedma"
    STO = "sto"
    STO_SEDMA = "stoSedma"

    @property
    def has_sto(self) -> bool:
        return self in (GameType.STO, GameType.STO_SEDMA)

    @property
    def has_sedma(self) -> bool:
        return self in (GameType.SEDMA, GameType.STO_SEDMA)


class HigherGame(StrEnum):
    BETL = "betl"
    DURCH = "durch"


class Flek(StrEnum):
    """Which parts a player doubles: `hra` is the main part, whatever that is."""

    NO = "no"
    HRA = "hra"
    SEDMA = "sedma"
    BOTH = "sedmaHra"

    @classmethod
    def _missing_(cls, value: object) -> "Flek | None":
        return cls.HRA if value == "yes" else None


@dataclass(eq=False)
class Stake:
    part: Part
    owner: Side = Side.DECLARER
    fleks: int = 0

    @property
    def multiplier(self) -> int:
        return 1 << self.fleks

    @property
    def doubler(self) -> Side:
        """The side whose turn it would be to double."""
        return self.owner if self.fleks % 2 else self.owner.other


@dataclass
class Contract:
    """A main part, and at most one about sevens. Dvě sedmy without a sto are the main part."""

    name: str
    declarer: Seat
    trumps: Suit | None
    main: Stake
    seven: Stake | None = None
    helper: Suit | None = None
    """The second suit of dvě sedmy."""
    partner: Seat | None = None
    """Who plays with the declarer. In a view, `None` also stands for a partner not yet known."""

    @classmethod
    def trump_game(cls, declarer: Seat, trumps: Suit | None, game: GameType) -> "Contract":
        main = Stake(Part.STO if game.has_sto else Part.HRA)
        seven = Stake(Part.SEDMA) if game.has_sedma else None
        return cls(game.lower(), declarer, trumps, main, seven)

    @classmethod
    def higher_game(cls, declarer: Seat, game: HigherGame) -> "Contract":
        return cls(game.value, declarer, None, Stake(Part(game.value)))

    @property
    def stakes(self) -> list[Stake]:
        return [self.main] if self.seven is None else [self.main, self.seven]

    @property
    def trump_seven(self) -> Card | None:
        return None if self.trumps is None else Card(self.trumps, Rank.SEVEN)

    @property
    def announced_sevens(self) -> tuple[Card, ...]:
        """The sevens that are to win the last tricks, in that order."""
        if self.trumps is None or (self.seven is None and self.helper is None):
            return ()
        return tuple(Card(suit, Rank.SEVEN) for suit in (self.helper, self.trumps) if suit)

    @property
    def declarers(self) -> tuple[Seat, ...]:
        return (self.declarer,) if self.partner is None else (self.declarer, self.partner)

    def side(self, seat: Seat) -> Side:
        return Side.DECLARER if seat in (self.declarer, self.partner) else Side.DEFENCE

    def held_back(self, seat: Seat, tricks_left: int) -> tuple[Card, ...]:
        """The sevens that this seat's side announced, and whose trick is yet to come."""
        if self.side(seat) is not (self.seven or self.main).owner:
            return ()
        return self.announced_sevens[::-1][: tricks_left - 1]

    def add_part(self, game: GameType, owner: Side) -> Stake:
        """A sedma or sto announced during the doubling. A sto replaces the hra and its fleks."""
        if game is GameType.SEDMA:
            added = self.seven = Stake(Part.SEDMA, owner)
        else:
            added = self.main = Stake(Part.STO, owner)
        if owner is Side.DECLARER:
            own = (stake.part for stake in self.stakes if stake.owner is owner)
            self.name = "".join(part for part in own if part is not Part.HRA)
        return added

    def fleks_on(self, stakes: Collection[Stake]) -> list[Flek]:
        """Passing, and every way to double some of `stakes`."""
        main, seven = self.main in stakes, self.seven in stakes
        possible = {Flek.NO: True, Flek.HRA: main, Flek.SEDMA: seven, Flek.BOTH: main and seven}
        return [flek for flek in Flek if possible[flek]]

    def double(self, flek: Flek) -> list[Stake]:
        doubled = [self.main] if flek in (Flek.HRA, Flek.BOTH) else []
        if self.seven and flek in (Flek.SEDMA, Flek.BOTH):
            doubled.append(self.seven)
        for stake in doubled:
            stake.fleks += 1
        return doubled
