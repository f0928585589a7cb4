"""One deal as a state machine: a question out, an answer in, events out, at last a result."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from marias.games.cards import Card
from marias.games.message import Answer, Event, Seat
from marias.games.refusal import NOT_AN_ANSWER, OUT_OF_TURN, Refusal, Rule
from marias.games.shuffle import Shuffle

Hands = tuple[tuple[Card, ...], ...]


class Question(NamedTuple):
    """Who is asked what. `answers` alone decides what is legal, and is never empty."""

    seat: Seat
    word: str
    answers: tuple[Answer, ...]


class Notice(NamedTuple):
    """An event and the seats that may hear it. `None` is everyone, spectators included."""

    event: Event
    audience: tuple[Seat, ...] | None = None


@dataclass(frozen=True)
class Setup:
    """All that a deal depends on, besides the rules and its moves."""

    players: tuple[Seat, ...]
    """The seats taken, in playing order. There may be gaps, and any seat may come first."""
    shuffle: Shuffle
    carried: Any = None
    """The `Result.carried` of the table's last deal."""
    newcomers: tuple[Seat, ...] = ()
    """The players who were not in the last deal when it ended."""
    prepared: Hands | None = None
    """Hands to deal instead of shuffled ones, of the sizes in `Game.prepared_sizes`."""


@dataclass(frozen=True)
class Result:
    payments: Mapping[Seat, int]
    """What each player still in the deal adds to their score."""
    contract: str = ""
    """One word to group statistics by, in a game that has contracts."""
    declarers: tuple[Seat, ...] = ()
    """Who played the contract, or held the bank."""
    carried: Any = None
    """What the next deal needs of this one, as plain JSON data."""
    carries_secrets: bool = False
    """Whether opening this deal's cards would give the next deal away."""
    hands: Hands = ()
    """The hands as dealt, in the shape of `Setup.prepared`, if the game takes prepared deals."""
    fleks: int = 0
    """How many times the contract's parts were doubled, in all."""
    have_dealt: tuple[Seat, ...] | None = None
    """Whose turn to deal this deal has completed. `None` is the next player's, in turn."""


class Layout(NamedTuple):
    """Where the 32 cards are. Only checks read it: no player's view is made from it."""

    hands: Mapping[Seat, Sequence[Card]]
    face_down: Sequence[Card] = ()
    face_up: Sequence[Card] = ()
    shown: Sequence[Card] = ()
    """Those of the cards above that were shown to everyone without lying face up."""


class Deal(ABC):
    """A deal in progress. From its creation on it has either a `question` or a `result`."""

    def __init__(self) -> None:
        self.question: Question | None = None
        self.result: Result | None = None
        self._notices: list[Notice] = []

    def apply(self, seat: Seat, answer: Answer) -> None:
        """Make a move, or raise `Refusal` and change nothing."""
        question = self.question
        if question is None or question.seat != seat:
            raise Refusal(OUT_OF_TURN)
        if answer not in question.answers:
            raise Refusal(self.objection(answer) or NOT_AN_ANSWER)
        self.advance(answer)

    def tell(self, event: Event, *audience: Seat) -> None:
        """Tell the given seats, or everyone if none is given."""
        self._notices.append(Notice(event, audience or None))

    def take_notices(self) -> list[Notice]:
        """What was told since the last call."""
        notices, self._notices = self._notices, []
        return notices

    def finish(self, result: Result) -> None:
        self.question, self.result = None, result

    @abstractmethod
    def advance(self, answer: Answer) -> None:
        """Carry out a legal answer, then ask the next question or `finish`."""

    @abstractmethod
    def layout(self) -> Layout: ...

    def objection(self, answer: Answer) -> Rule | None:
        """The rule that keeps `answer` out of the open question's answers, if there is one."""
        return None

    def join(self, seat: Seat) -> bool:
        """Offer a newcomer a place in this deal. On `False` they wait for the next one."""
        return False

    def before_leaving(self, seat: Seat) -> Sequence[Answer] | None:
        """The answers that a leaver still owes. With `None`, a bot finishes the deal for them."""
        return ()

    def leave(self, seat: Seat) -> int:
        """Take a player out, and return what that adds to their score. For `drop_in` games."""
        raise NotImplementedError

    def forfeit(self, seat: Seat) -> None:
        """Finish at once, at this player's cost. For the game of the classic dialect."""
        raise NotImplementedError
