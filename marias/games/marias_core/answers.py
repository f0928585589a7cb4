"""The moves that the variants of Mariáš have in common."""

from marias.games import Answer, Card, in_order
from marias.games.marias_core.contract import Flek, GameType, HigherGame

FEWEST_CUT, MOST_CUT = 2, 30


class Cut(Answer, form="rotate {count}"):
    count: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "count", min(max(self.count, FEWEST_CUT), MOST_CUT))


class PickTrump(Answer, form="trumf {card}"):
    card: Card


class Pass(Answer, form="pass"):
    pass


class Discard(Answer, form="talon {first} {second}"):
    first: Card
    second: Card

    def __post_init__(self) -> None:
        first, second = in_order(self.cards)
        object.__setattr__(self, "first", first)
        object.__setattr__(self, "second", second)

    @property
    def cards(self) -> tuple[Card, Card]:
        return self.first, self.second


class NameGame(Answer, form="gameType {game:lower}"):
    """The declarer's contract, or a sedma or sto announced during the doubling."""

    game: GameType

    @property
    def bold(self) -> bool:
        return self.game is not GameType.NORMAL


class NameHigherGame(Answer, form="betlType {game}"):
    game: HigherGame

    @property
    def bold(self) -> bool:
        return self.game is HigherGame.DURCH


class Double(Answer, form="vys {flek}"):
    flek: Flek

    @property
    def bold(self) -> bool:
        return self.flek is not Flek.NO


class Put(Answer, form="put {card}"):
    card: Card
