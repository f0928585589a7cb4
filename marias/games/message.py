"""How a game declares its answers and events.

A message is a frozen record with a *form*: its line on the wire, with a `{field}` for each value.
The wire layer derives both the writer and the parser from that one declaration.
"""

import threading
from dataclasses import dataclass
from typing import Any, ClassVar, NewType, dataclass_transform
from weakref import WeakValueDictionary

from marias.games.cards import Card

Seat = NewType("Seat", int)
"""A place at the table, counted from 0 in playing order. On the wire it is its player's name."""

Text = NewType("Text", str)
"""Free text, which takes the rest of the line."""


@dataclass_transform(frozen_default=True)
class Message:
    """Subclasses become frozen dataclasses. `classic` marks the lines of the classic dialect."""

    form: ClassVar[str]
    classic: ClassVar[bool]

    def __init_subclass__(cls, form: str = "", classic: bool = False) -> None:
        cls.form = form
        cls.classic = classic
        # Hundreds of these are made at every start, so they share all that they can.
        cls.__doc__ = cls.__doc__ or form
        dataclass(frozen=True, eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class _Interning(type):
    """Makes equal instances one object, for as long as anything refers to it."""

    _instances: ClassVar[WeakValueDictionary[tuple[Any, ...], Any]] = WeakValueDictionary()
    _lock = threading.Lock()

    def __call__(cls, *values: Any, **named: Any) -> Any:
        made = super().__call__(*values, **named)
        fields = vars(made).values()
        # A plain "kule" equals the suit, but must never stand in for it.
        key = (cls, *fields, *map(type, fields))
        with cls._lock:
            return cls._instances.setdefault(key, made)


class Answer(Message, metaclass=_Interning):
    """A player's move. Its form leaves out the leading `game`, and holds no `Seat`."""

    # Every move is looked up among the legal ones, and those in caches. Identity is far quicker.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(vars(self).values())

    @property
    def bold(self) -> bool:
        """Whether it raises a stake or takes a game over, which a stand-in never does."""
        return False


class Event(Message):
    """Something that the server tells."""


class CardsDealt(Event, form="game cards {cards}", classic=True):
    cards: tuple[Card, ...]
