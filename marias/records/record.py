"""A finished deal as data: what the store keeps, and exports hold.

docs/operators/records.md has the form.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec

from marias.games import Card, Notice, Refusal, Seat
from marias.games.game import AnyGame
from marias.games.spelling import fold
from marias.games.state import Hands
from marias.protocol.codec import codec_of
from marias.protocol.content import brief, printable
from marias.protocol.fields import Names
from marias.text.jsonlines import with_plain_keys

FORMAT = 1


class BadRecord(ValueError):
    def __init__(self, cause: str) -> None:
        super().__init__(brief(cause))


class Action(StrEnum):
    DEAL = "deal"
    SAY = "say"
    JOIN = "join"
    LEAVE = "leave"
    FORFEIT = "forfeit"
    GIVE_UP = "giveup"
    REPLACE = "replace"


Told = tuple[str, tuple[Seat, ...] | None]
"""A line of the game, and the seats that heard it. `None` is everyone."""


class Step(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """`text` is the answer that was said, or the name of whoever joins or replaces."""

    action: Action = msgspec.field(name="do")
    seat: Seat | None
    text: str
    lines: tuple[Told, ...]
    stand_in: bool = msgspec.field(name="standIn", default=False)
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

    @property
    def play(self) -> str:
        """Tells apart the deals of tables that share a secret. It is the end of the id."""
        return self.id.partition(".")[2]

    def to_json(self) -> str:
        return _compact({**self._head(), "steps": self.steps})

    def to_parts(self) -> list[str]:
        """The head and then each step, as JSON that fits a protocol line and has no spaces."""
        parts = [self._head(), *self.steps]
        return [
            re.sub(r"\s", lambda gap: f"\\u{ord(gap[0]):04x}", _compact(part)) for part in parts
        ]

    @classmethod
    def from_json(cls, text: str) -> "DealRecord":
        return cls.from_data(_loaded(text))

    @classmethod
    def from_parts(cls, head: str, steps: Iterable[str]) -> "DealRecord":
        data = _loaded(head)
        if isinstance(data, dict):
            data["steps"] = list(map(_loaded, steps))
        return cls.from_data(data)

    @classmethod
    def from_data(cls, data: Any) -> "DealRecord":
        try:
            written = msgspec.convert(data, dict[str, Any])
            if written["format"] != FORMAT:
                raise BadRecord(f"this version reads format {FORMAT}, not {data['format']!r:.20}")
            texts = {*cls.__annotations__, "play"} - {"carried"}
            _require_printable([value for key, value in written.items() if key in texts])
            _compact(written["carried"])
            loose = msgspec.convert(written, _LooseFields)
            fields = {
                "id": joined_id(loose.id, loose.play),
                "game": fold(loose.game),
                "players": dict(loose.players),
                "hands": (),
                "steps": list(map(_with_exact_words, loose.steps)),
            }
            hands = tuple(tuple(map(Card.parse, hand)) for hand in loose.hands)
            return replace(msgspec.convert(written | fields, cls), hands=hands)
        except KeyError as error:
            raise BadRecord(f"the key {error} is missing") from None
        except (UnicodeError, RecursionError):
            raise BadRecord("a value is not plain data") from None
        except (ValueError, msgspec.ValidationError) as error:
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
        if self.play:
            # A reader that knows no plays expects the id to follow from the secret alone.
            head["id"], head["play"] = self.id.split(".", 1)
        if self.hands:
            head["hands"] = [list(map(str, hand)) for hand in self.hands]
        return head


class _LooseFields(msgspec.Struct):
    """The fields that are written in another form than a `DealRecord` holds them."""

    id: str
    game: str
    players: list[tuple[Seat, str]]
    steps: list[dict[str, Any]]
    hands: tuple[tuple[str, ...], ...] = ()
    play: str = ""


def joined_id(written_id: str, play: str) -> str:
    return f"{written_id}.{play}" if play else written_id


def preset_of(rules: Iterable[str]) -> str:
    presets = (rule.removeprefix("preset=") for rule in rules if rule.startswith("preset="))
    return next(presets, "")


def _with_exact_words(written: dict[str, Any]) -> dict[str, Any]:
    step = with_plain_keys(written)
    if isinstance(step["do"], str):
        step["do"] = fold(step["do"])
    return {**step, "standIn": step.get("standin", False)}


def _require_printable(value: object) -> None:
    """JSON can spell out what a line is stripped of, and halves of characters too."""
    if isinstance(value, str):
        if printable(value) != value:
            raise BadRecord(f"{value!r:.40} holds control characters")
    elif isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _require_printable(item)


def _loaded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"not JSON: {error}") from None


def _compact(data: object) -> str:
    # The standard encoder would take a twentieth of all the server's time.
    return msgspec.json.encode(data).decode()
