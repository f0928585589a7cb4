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


def option(default: T, kind: Kind, description: str, *, omit_default: bool = False) -> T:
    """Declare a field of an `Options` dataclass.

    Give `omit_default` to an option that is added to a released game. It is then written only at
    tables that use it, so clients that do not know it can still play at all the others.
    """
    metadata = {"kind": kind, "description": description, "omit_default": omit_default}
    return dataclasses.field(default=default, metadata=metadata, kw_only=omit_default)


@dataclass(frozen=True)
class Options:
    """A frozen dataclass whose fields are all declared with `option`."""

    @classmethod
    def declared(cls) -> dict[str, Option]:
        """The options by their keys, those with `omit_default` last."""
        return {
            field.name: Option(field.name, field.metadata["kind"], field.metadata["description"])
            for field in sorted(dataclasses.fields(cls), key=lambda f: f.metadata["omit_default"])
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
        """The `key=value` words that `parse` reads back, without the omitted defaults."""
        return _settings_of(self)

    def all_settings(self) -> tuple[str, ...]:
        """Every option as `key=value`, in the order of `declared`."""
        return tuple(f"{key}={_written(getattr(self, key))}" for key in self.declared())

    def omitted(self) -> set[str]:
        """The keys that `settings` leaves out."""
        return {
            field.name
            for field in dataclasses.fields(self)
            if field.metadata["omit_default"] and getattr(self, field.name) == field.default
        }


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

    def omitted(self) -> set[str]:
        # A default that overrides the preset has to be written.
        return super().omitted() - self.presets.get(self.preset, {}).keys()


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
    omitted = options.omitted()
    return tuple(word for word in options.all_settings() if word.partition("=")[0] not in omitted)


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
