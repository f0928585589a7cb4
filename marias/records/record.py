"""A finished deal as data: what the store keeps, and exports hold.

docs/operators/records.md has the form.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

import msgspec

from marias.games import Card, Notice, Refusal, Seat
from marias.games.game import AnyGame
from marias.games.spelling import fold
from marias.games.state import Hands
from marias.protocol.codec import codec_of
from marias.protocol.content import brief, printable
from marias.protocol.fields import Names
from marias.text.jsonlines import with_plain_keys

T = TypeVar("T")

FORMAT = 1

_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class BadRecord(ValueError):
    def __init__(self, cause: str) -> None:
        super().__init__(brief(cause))


class Action(StrEnum):
    DEAL = "deal"
    SAY = "say"
    JOIN = "join"
    LEAVE = "leave"
    FORFEIT = "forfeit"
    REPLACE = "replace"


Told = tuple[str, tuple[Seat, ...] | None]
"""A line of the game, and the seats that heard it. `None` is everyone."""


class Step(NamedTuple):
    """`text` is the answer that was said, or the name of whoever joins or replaces."""

    action: Action
    seat: Seat | None
    text: str
    lines: tuple[Told, ...]
    stand_in: bool = False
    """Whether a stand-in said it on the player's account."""


class RecordFrame(NamedTuple):
    """A step made ready for views: who sat where, and the events that it caused."""

    step: Step
    names: Names
    notices: list[Notice]


@dataclass(frozen=True)
class DealRecord:
    id: str
    game: str
    rules: tuple[str, ...]
    ended: int
    players: dict[Seat, str]
    """Who was seated when the deal began."""
    newcomers: tuple[Seat, ...]
    carried: Any
    prepared: bool
    hands: Hands
    secret: str
    entropy: tuple[str, ...]
    contract: str
    declarers: tuple[str, ...]
    payments: dict[str, int]
    steps: tuple[Step, ...]

    def to_json(self) -> str:
        return _compact({**self._head(), "steps": [_step_data(step) for step in self.steps]})

    def to_parts(self) -> list[str]:
        """The head and then each step, as JSON that fits a protocol line and has no spaces."""
        parts = [self._head(), *map(_step_data, self.steps)]
        return [
            re.sub(r"\s", lambda gap: f"\\u{ord(gap[0]):04x}", _compact(part)) for part in parts
        ]

    @classmethod
    def from_json(cls, text: str) -> "DealRecord":
        return cls.from_data(_loaded(text))

    @classmethod
    def from_parts(cls, head: str, steps: Iterable[str]) -> "DealRecord":
        return cls.from_data({**_typed(_loaded(head), dict), "steps": list(map(_loaded, steps))})

    @classmethod
    def from_data(cls, data: Any) -> "DealRecord":
        try:
            if _typed(data, dict)["format"] != FORMAT:
                raise BadRecord(f"this version reads format {FORMAT}, not {data['format']!r:.20}")
            return cls(
                id=_typed(data["id"], str),
                game=fold(_typed(data["game"], str)),
                rules=_each(data["rules"], str),
                ended=_typed(data["ended"], int),
                players={
                    Seat(_typed(seat, int)): _typed(name, str)
                    for seat, name in _pairs(data["players"])
                },
                newcomers=_seats(data["newcomers"]),
                carried=_writable(data["carried"]),
                prepared=_typed(data["prepared"], bool),
                hands=tuple(
                    tuple(map(Card.parse, _each(h, str)))
                    for h in _each(data.get("hands", []), list)
                ),
                secret=_typed(data["secret"], str),
                entropy=_each(data["entropy"], str),
                contract=_typed(data["contract"], str),
                declarers=_each(data["declarers"], str),
                payments={
                    _typed(name, str): _typed(paid, int)
                    for name, paid in _typed(data["payments"], dict).items()
                },
                steps=tuple(map(_step, _each(data["steps"], dict))),
            )
        except KeyError as error:
            raise BadRecord(f"the key {error} is missing") from None
        except ValueError as error:
            raise BadRecord(str(error)) from None

    def lines_for(self, seat: Seat | None) -> list[str]:
        """The game's lines as this seat heard them."""
        told = (line for step in self.steps for line in step.lines)
        return [line for line, audience in told if audience is None or seat in audience]

    def named_steps(self) -> Iterator[tuple[Step, Names]]:
        names = self.players
        for step in self.steps:
            if step.seat is not None and step.action in (Action.JOIN, Action.REPLACE):
                names = {**names, step.seat: step.text}
            yield step, names

    def frames(self, game: AnyGame) -> list[RecordFrame]:
        """The deal as it was told. No rule is applied, so a later fix to one changes nothing."""
        parse = codec_of(game).parse_event
        try:
            return [
                RecordFrame(
                    step, names, [Notice(parse(line, names), to) for line, to in step.lines]
                )
                for step, names in self.named_steps()
            ]
        except Refusal as refusal:
            raise BadRecord(f"a line of the deal cannot be read: {refusal}") from None

    def _head(self) -> dict[str, Any]:
        head = {"format": FORMAT, **vars(self), "players": list(self.players.items())}
        del head["steps"], head["hands"]
        if self.hands:
            head["hands"] = [list(map(str, hand)) for hand in self.hands]
        return head


def _step_data(step: Step) -> dict[str, Any]:
    data = {"do": step.action, "seat": step.seat, "text": step.text, "lines": step.lines}
    return {**data, "standIn": True} if step.stand_in else data


def _step(written: dict[str, Any]) -> Step:
    data = with_plain_keys(written)
    seat = None if data["seat"] is None else Seat(_typed(data["seat"], int))
    lines = [
        (_typed(line, str), None if to is None else _seats(to))
        for line, to in _pairs(data["lines"])
    ]
    action, text = Action(fold(_typed(data["do"], str))), _typed(data["text"], str)
    return Step(action, seat, text, tuple(lines), _typed(data.get("standin", False), bool))


def _pairs(values: Any) -> Iterator[list[Any]]:
    for pair in _each(values, list):
        if len(pair) != 2:
            raise BadRecord(f"{pair!r:.40} is not a pair")
        yield pair


def _seats(values: Any) -> tuple[Seat, ...]:
    return tuple(map(Seat, _each(values, int)))


def _each(values: Any, kind: type[T]) -> tuple[T, ...]:
    return tuple(_typed(value, kind) for value in _typed(values, list))


def _typed(value: Any, kind: type[T]) -> T:
    # To Python, true and false are whole numbers too.
    if type(value) is not kind:
        raise BadRecord(f"{value!r:.40} is not {_KINDS[kind]}")
    # JSON can spell out what a line is stripped of, and halves of characters too.
    if isinstance(value, str) and printable(value) != value:
        raise BadRecord(f"{value!r:.40} holds control characters")
    return value


def _writable(value: Any) -> Any:
    try:
        _compact(value)
    except (UnicodeError, RecursionError):
        raise BadRecord(f"{value!r:.40} is not plain data") from None
    return value


def _loaded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"not JSON: {error}") from None


def _compact(data: object) -> str:
    # The standard encoder would take a twentieth of all the server's time.
    return msgspec.json.encode(data).decode()
