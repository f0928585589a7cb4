"""All that the rest of the program knows about a game."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from marias.games.message import Answer, Event, Seat
from marias.games.options import Rules
from marias.games.state import Deal, Setup
from marias.games.view import View

R = TypeVar("R", bound=Rules)


class EarlyEnd(NamedTuple):
    """How a deal ends before its cards are played one by one. It is not part of the public API.

    The functions take the game's own `View` and `Deal`.
    """

    may_claim: Callable[[Any], bool]
    """Whether the view's seat may lay its hand down now. Never so unless it is asked for a card."""
    moves_after_claim: Callable[[Any, Any], list[tuple[Seat, Answer]]]
    """From the deal and the claimer's view, the moves that finish the deal. It makes none."""
    may_give_up: Callable[[Any], bool]
    """Whether the view's seat may give up now, in its turn or out of it."""
    give_up: Callable[[Any, Seat], None]
    """Finish the deal at this seat's cost, or raise `Refusal` and change nothing."""


@dataclass(frozen=True, eq=False)
class Game(Generic[R]):
    name: str
    """One lower-case word, as in `lobby create <name>`."""
    title: str
    rules: type[R]
    deal: Callable[[R, Setup], Deal]
    view: Callable[[R, Seat | None], View]
    answers: tuple[type[Answer], ...]
    events: tuple[type[Event], ...]
    fewest_players: int | None = None
    """How many can play at a table with free seats. With `None`, every seat must be taken."""
    drop_in: bool = False
    """Whether a deal goes on without a leaver. If not, a bot finishes it on their account."""
    prepared_sizes: tuple[int, ...] = ()
    """The sizes of the hands of a prepared deal, if the game takes any."""
    early_end: EarlyEnd | None = None
    """Laying down and giving up, in a game that has them."""
    shared_settings: tuple[str, ...] = ()
    """Options that shared deals force, so that a hand is worth the same at a table of any size."""

    def players_needed(self, rules: R) -> int:
        return min(self.fewest_players or rules.seats, rules.seats)

    def belongings(self, carried: Any) -> Mapping[Seat, Any]:
        """What each player of a deal owns after it, as plain JSON data, for the table to keep."""
        return {}

    def give_back(self, carried: Any, back: Mapping[Seat, Any]) -> tuple[Any, Collection[Seat]]:
        """`carried` with the belongings of players who are back, and the seats that got theirs."""
        return carried, ()


AnyGame = Game[Any]
