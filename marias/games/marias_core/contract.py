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
    name: str
    declarer: Seat
    trumps: Suit | None
    main: Stake
    seven: Stake | None = None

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

    def side(self, seat: Seat) -> Side:
        return Side.DECLARER if seat == self.declarer else Side.DEFENCE

    def add_proti(self, game: GameType) -> Stake:
        """A defender's sedma or sto. Sto proti replaces the hra and its fleks."""
        if game is GameType.SEDMA:
            self.seven = Stake(Part.SEDMA, Side.DEFENCE)
            return self.seven
        self.main = Stake(Part.STO, Side.DEFENCE)
        return self.main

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
