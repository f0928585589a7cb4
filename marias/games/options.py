"""Table rules, declared once. Validation, the table dialog and the docs all read them here."""

import dataclasses
import difflib
import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

from marias.games.refusal import Refusal, Rule
from marias.games.spelling import fold, read_integer

T = TypeVar("T")
OptionsT = TypeVar("OptionsT", bound="Options")

NOT_A_SETTING = Rule("notASetting", "an option is written as key=value")
UNKNOWN_OPTION = Rule("unknownOption", "there is no such option")
BAD_VALUE = Rule("badValue", "the option cannot have that value")
IMPOSSIBLE_MIX = Rule("impossibleMix", "these options do not go together")

_REMEMBERED_OPTIONS = 256


class Kind(Protocol):
    """The values that an option can have."""

    @property
    def allowed(self) -> tuple[str, ...]:
        """Each a word, or a range such as `1..12`."""

    def read(self, word: str) -> object:
        """The value of a folded word. Raises `ValueError` if it has none."""


@dataclass(frozen=True)
class Number:
    low: int
    high: int
    or_none: bool = False

    @property
    def allowed(self) -> tuple[str, ...]:
        span = str(self.low) if self.low == self.high else f"{self.low}..{self.high}"
        return (span, "none") if self.or_none else (span,)

    def read(self, word: str) -> int | None:
        if self.or_none and word == "none":
            return None
        if not self.low <= (number := read_integer(word)) <= self.high:
            raise ValueError(word)
        return number


class Choice:
    """One of some strings or enum members. `None` among them is written `none`."""

    def __init__(self, *values: str | bool | None) -> None:
        self._values = {fold(_written(value)): value for value in values}
        self.allowed = tuple(_written(value) for value in values)

    def read(self, word: str) -> object:
        if word not in self._values:
            raise ValueError(word)
        return self._values[word]


class Flag(Choice):
    def __init__(self) -> None:
        super().__init__(True, False)


class Option(NamedTuple):
    key: str
    kind: Kind
    description: str

    def read(self, word: str) -> object:
        try:
            return self.kind.read(word)
        except ValueError:
            allowed = ", ".join(self.kind.allowed)
            raise Refusal(BAD_VALUE, f"{self.key}={word} (allowed: {allowed})") from None


def option(default: T, kind: Kind, description: str) -> T:
    """Declare a field of an `Options` dataclass."""
    return dataclasses.field(default=default, metadata={"kind": kind, "description": description})


@dataclass(frozen=True)
class Options:
    """A frozen dataclass whose fields are all declared with `option`."""

    @classmethod
    def declared(cls) -> dict[str, Option]:
        return {
            field.name: Option(field.name, field.metadata["kind"], field.metadata["description"])
            for field in dataclasses.fields(cls)
        }

    @classmethod
    def parse(cls, settings: Iterable[str] = ()) -> Self:
        """Read `key=value` words. Of two for one key, the later wins."""
        return cls(**cls._values(settings))

    @classmethod
    def _values(cls, settings: Iterable[str]) -> dict[str, Any]:
        declared = cls.declared()
        values = {}
        for key, word in map(split_setting, settings):
            if key not in declared:
                near = difflib.get_close_matches(key, declared, n=1)
                hint = f"did you mean {near[0]}?" if near else f"known: {', '.join(declared)}"
                raise Refusal(UNKNOWN_OPTION, f"{key} ({hint})")
            values[key] = declared[key].read(word)
        return values

    def settings(self) -> tuple[str, ...]:
        """Every option as `key=value`, which `parse` reads back."""
        return _settings_of(self)


@dataclass(frozen=True)
class Rules(Options):
    """A game's options. Every game declares `preset` and `seats` among them.

    `presets` says how each preset differs from the defaults. To refuse a combination, raise
    `Refusal(IMPOSSIBLE_MIX, detail)` from `__post_init__`.
    """

    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {}

    preset: str
    seats: int

    @classmethod
    def parse(cls, settings: Iterable[str] = ()) -> Self:
        """Read `key=value` words. Wherever the preset stands, the others override it."""
        values = cls._values(settings)
        preset: Mapping[str, Any] = cls.presets.get(values.get("preset", ""), {})
        return cls(**{**preset, **values})


def shared_options(kind: type[OptionsT], settings: tuple[str, ...]) -> OptionsT:
    """As `kind.parse`, but tables with the same settings get the same object."""
    options: OptionsT = _parsed(kind, settings)
    return options


_parsed: Callable[..., Any] = functools.lru_cache(_REMEMBERED_OPTIONS)(
    lambda kind, settings: kind.parse(settings)
)


def split_setting(setting: str) -> tuple[str, str]:
    key, equals, word = (part.strip() for part in fold(setting).partition("="))
    if not (key and equals and word):
        raise Refusal(NOT_A_SETTING, setting)
    return key.replace("-", "_"), word


@functools.lru_cache(_REMEMBERED_OPTIONS)
def _settings_of(options: Options) -> tuple[str, ...]:
    """Most tables have the same options, and so share these strings."""
    fields = dataclasses.fields(options)
    return tuple(f"{field.name}={_written(getattr(options, field.name))}" for field in fields)


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
