"""A game's answers and lines as numbers, derived from their forms."""

import dataclasses
import functools
import itertools
import typing
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any

from marias.games import PACK, Card, Event, Seat
from marias.games.game import AnyGame
from marias.kit.turn import Turn
from marias.protocol.codec import answer_text, codec_of

LARGEST_NUMBER = 32
"""An answer with a larger number in it has no action."""
ROWS, VALUES = 160, 7
COLUMNS = 1 + VALUES + len(PACK)

_COLUMNS = {card: 1 + VALUES + index for index, card in enumerate(PACK)}


def all_options(game: AnyGame) -> tuple[str, ...]:
    """Each of the game's answers with every value of its fields, in a fixed order."""
    options = []
    for kind in game.answers:
        for values in itertools.product(*map(_values_of, _field_types(kind))):
            # An answer may refuse values that can never go together.
            with suppress(ValueError):
                options.append(answer_text(kind(*values)))
    return tuple(dict.fromkeys(options))


def rows_of(game: AnyGame, turn: Turn, seat: int, names: Sequence[str]) -> list[list[int]]:
    """The seat and its hand, and then its lines from the latest back. At most `ROWS` in all."""
    first = [0] * COLUMNS
    first[1] = seat + 1
    for word in turn.hand:
        first[_COLUMNS[Card.parse(word)]] = 1
    parse, seated = codec_of(game).parse_event, {Seat(n): name for n, name in enumerate(names)}
    latest = itertools.islice(reversed(turn.lines), ROWS - 1)
    return [first, *(_row(game, parse(line, seated), seat, len(names)) for line in latest)]


def _row(game: AnyGame, event: Event, seat: int, seats: int) -> list[int]:
    row, column = [0] * COLUMNS, 1
    row[0] = game.events.index(type(event)) + 1
    event_kind: type = type(event)
    for hint, field in zip(_field_types(event_kind), vars(event).values(), strict=True):
        for kind, value in _single_values(hint, field):
            if isinstance(value, Card):
                row[_COLUMNS[value]] = 1
            elif column <= VALUES:
                row[column] = (value - seat) % seats + 1 if kind is Seat else _number(value)
                column += 1
    return row


def _single_values(kind: Any, value: Any) -> Iterator[tuple[Any, Any]]:
    if typing.get_origin(kind) is not tuple:
        yield kind, value
        return
    kinds = typing.get_args(kind)
    each = itertools.repeat(kinds[0]) if Ellipsis in kinds else kinds
    for item_kind, item in zip(each, value, strict=False):
        yield from _single_values(item_kind, item)


def _number(value: object) -> int:
    if isinstance(value, Enum):
        return list(type(value)).index(value) + 1
    return value if isinstance(value, int) else 0


@functools.cache
def _field_types(kind: Any) -> list[Any]:
    hints = typing.get_type_hints(kind)
    return [hints[field.name] for field in dataclasses.fields(kind)]


def _values_of(kind: Any) -> Sequence[object]:
    if type(None) in typing.get_args(kind):
        return (None, *_values_of(typing.get_args(kind)[0]))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return tuple(kind)
    listed: dict[Any, Sequence[object]] = {
        Card: PACK,
        bool: (False, True),
        int: range(LARGEST_NUMBER + 1),
    }
    return listed.get(kind, ())
