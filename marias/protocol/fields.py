"""How each type of field is written as a word, and read back."""

import typing
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, NamedTuple

from marias.games import PACK, Card, Seat, Text
from marias.games.spelling import fold, read_integer
from marias.protocol.content import printable

Names = Mapping[Seat, str]
"""Who sits where."""


class WordCodec(NamedTuple):
    """`read` raises `ValueError` with a message for the sender."""

    read: Callable[[str, Names], Any]
    write: Callable[[Any, Names], str]


def codec_for(kind: Any) -> WordCodec:
    if kind in _PLAIN:
        return _PLAIN[kind]
    if typing.get_origin(kind) is tuple:
        return _pair(*map(codec_for, typing.get_args(kind)))
    if issubclass(kind, Enum):
        return _member_of(kind)
    return WordCodec(lambda word, _: kind.parse(word), _as_string)


def _as_string(value: object, names: Names) -> str:
    return str(value)


def _read_seat(word: str, names: Names) -> Seat:
    for seat, name in names.items():
        if name == word:
            return seat
    raise ValueError(f"{word!r} is not at the table")


def _read_flag(word: str, names: Names) -> bool:
    if fold(word) not in ("yes", "no"):
        raise ValueError(f"{word!r} is not yes or no")
    return fold(word) == "yes"


def _member_of(kind: type[Enum]) -> WordCodec:
    members = {fold(member.value): member for member in kind}

    def read(word: str, names: Names) -> Enum:
        folded = fold(word)
        try:
            return members[folded] if folded in members else kind(folded)
        except ValueError:
            raise ValueError(f"{word!r} is not one of {', '.join(members)}") from None

    return WordCodec(read, _as_string)


def _pair(left: WordCodec, right: WordCodec) -> WordCodec:
    def read(word: str, names: Names) -> tuple[Any, Any]:
        first, _, second = word.partition(":")
        return left.read(first, names), right.read(second, names)

    def write(pair: tuple[Any, Any], names: Names) -> str:
        return f"{left.write(pair[0], names)}:{right.write(pair[1], names)}"

    return WordCodec(read, write)


_CARD_WORDS = {card: str(card) for card in PACK}
_STRING = WordCodec(lambda word, _: word, lambda value, _: printable(value))
_PLAIN: dict[Any, WordCodec] = {
    str: _STRING,
    Text: _STRING,
    int: WordCodec(lambda word, _: read_integer(word), _as_string),
    bool: WordCodec(_read_flag, lambda value, _: "yes" if value else "no"),
    Card: WordCodec(lambda word, _: Card.parse(word), lambda card, _: _CARD_WORDS[card]),
    Seat: WordCodec(_read_seat, lambda seat, names: names[seat]),
}
