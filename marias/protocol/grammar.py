"""Writes and parses messages by their forms.

A field takes one word. A `Text` or a `tuple[X, ...]` takes the rest of the line. An `X | None`
is left out when it is `None`, so only other optional fields may follow it.
"""

import types
import typing
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from marias.games import Refusal, Rule, Text
from marias.games.message import Message
from marias.games.spelling import fold
from marias.protocol.fields import Names, codec_for

M = TypeVar("M", bound=Message)

UNKNOWN = Rule("unknown", "unknown command")
MALFORMED = Rule("malformed", "malformed command")

NO_NAMES: Names = types.MappingProxyType({})
_QUOTED_LENGTH = 60
_Keywords = list[tuple[int, str]]


class Malformed(Refusal):
    """A line that is no message at all, as opposed to a message that is not allowed now."""


def render(message: Message, names: Names = NO_NAMES) -> str:
    form = _FORMS[type(message)]
    if not form.writers:
        return form.template
    words = []
    for field, write in form.writers:
        words.append(write(getattr(message, field), names))
    return form.template.format(*words).rstrip()


def template(kind: type[Message]) -> str:
    """A form with `{}` for each field, for a line that is written too often to make a message."""
    return _FORMS[kind].template


def usage(kind: type[Message]) -> str:
    """A form as a manual shows it, such as `lobby bot [<level>]`."""
    return " ".join(
        token if isinstance(token, str) else token.usage for token in _FORMS[kind].tokens
    )


class Grammar(Generic[M]):
    """Parses lines into any of the given kinds of message."""

    def __init__(self, kinds: Iterable[type[M]]) -> None:
        self._by_first_word: dict[str, list[tuple[type[M], _Keywords]]] = defaultdict(list)
        # `trumf lid` has to be tried before `trumf {card}`.
        for kind in sorted(kinds, key=lambda kind: -len(_keywords(kind))):
            self._by_first_word[fold(kind.form.split()[0])].append((kind, _keywords(kind)[1:]))

    def parse(self, line: str, names: Names = NO_NAMES) -> M:
        words = line.split()
        folded = [fold(word) for word in words]
        problem = Malformed(UNKNOWN, " ".join(words[:2])[:_QUOTED_LENGTH])
        for kind, keywords in self._by_first_word.get(folded[0], ()) if words else ():
            if all(folded[at : at + 1] == [keyword] for at, keyword in keywords):
                try:
                    return kind(**_FORMS[kind].read(words, names))
                except ValueError as error:
                    if problem.rule is UNKNOWN:
                        cause = str(error)[-2 * _QUOTED_LENGTH :]
                        problem = Malformed(MALFORMED, f"{cause} (expected {usage(kind)})")
        raise problem


def _keywords(kind: type[Message]) -> _Keywords:
    return [(at, fold(word)) for at, word in enumerate(kind.form.split()) if word[0] != "{"]


class _Field:
    def __init__(self, placeholder: str, hints: dict[str, Any]) -> None:
        self.name, _, style = placeholder.strip("{}").partition(":")
        self.lower = style == "lower"
        kind = hints[self.name]
        self.optional = type(None) in typing.get_args(kind)
        if self.optional:
            kind = typing.get_args(kind)[0]
        self.repeated = Ellipsis in typing.get_args(kind)
        self.is_text = kind is Text
        self.codec = codec_for(typing.get_args(kind)[0] if self.repeated else kind)

    @property
    def usage(self) -> str:
        if self.repeated:
            return f"[<{self.name}>...]"
        return f"[<{self.name}>]" if self.optional else f"<{self.name}>"

    def read(self, words: Sequence[str], names: Names) -> Any:
        """Read this field's value from the start of `words`."""
        if self.repeated:
            return tuple(self.codec.read(word, names) for word in words)
        if words:
            return self.codec.read(" ".join(words) if self.is_text else words[0], names)
        if self.optional:
            return None
        raise ValueError(f"<{self.name}> is missing")

    def writer(self) -> Callable[[Any, Names], str]:
        write = self.codec.write
        if self.repeated:
            return lambda value, names: " ".join([write(item, names) for item in value])
        if self.optional or self.lower:
            return self._write_styled
        return write

    def _write_styled(self, value: Any, names: Names) -> str:
        written = "" if value is None else self.codec.write(value, names)
        return written.lower() if self.lower else written


class _Form:
    def __init__(self, kind: type[Message]) -> None:
        hints = typing.get_type_hints(kind)
        self.tokens = [
            _Field(word, hints) if word[0] == "{" else word for word in kind.form.split()
        ]
        fields = [token for token in self.tokens if isinstance(token, _Field)]
        self.writers = [(field.name, field.writer()) for field in fields]
        self.template = " ".join(token if isinstance(token, str) else "{}" for token in self.tokens)
        self._open_ended = any(field.repeated or field.is_text for field in fields)

    def read(self, words: Sequence[str], names: Names) -> dict[str, Any]:
        if len(words) > len(self.tokens) and not self._open_ended:
            raise ValueError("too many words")
        return {
            token.name: token.read(words[at:], names)
            for at, token in enumerate(self.tokens)
            if isinstance(token, _Field)
        }


class _Forms(dict[type[Message], _Form]):
    def __missing__(self, kind: type[Message]) -> _Form:
        return self.setdefault(kind, _Form(kind))


_FORMS = _Forms()
