"""What a table's creator decides about it, besides the rules of its game."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from marias.games import Choice, Flag, Number, Refusal, option
from marias.games.options import IMPOSSIBLE_MIX, UNKNOWN_OPTION, Options, split_setting
from marias.games.spelling import fold
from marias.protocol.stake import Money, UnitWorth

MATCH_PREFIX = "match."


@dataclass(frozen=True)
class Terms(Options):
    """The options of every table, whatever its game."""

    private: bool = option(False, Flag(), "Unlisted, and joined by its invitation code")
    clock: int | None = option(
        None, Number(1, 3600, or_none=True), "Seconds for a move, before a bot stands in"
    )
    hints: bool = option(False, Flag(), "Players may ask the coach for hints, and no deal is rated")


class LayingDown(StrEnum):
    NO = "no"
    ASK = "ask"
    AUTO = "auto"


class Pace(StrEnum):
    NORMAL = "normal"
    BRISK = "brisk"


@dataclass(frozen=True)
class MatchTerms(Options):
    """The terms that are written `match.<key>`. A table tells only those that it names."""

    deals: int | None = option(None, Number(1, 500, or_none=True), "Deals in the match")
    minutes: int | None = option(
        None, Number(1, 600, or_none=True), "Minutes until the last round of the match"
    )
    open: bool = option(False, Flag(), "A match that lasts until somebody calls the last round")
    purse: int | None = option(
        None,
        Number(1, 1_000_000, or_none=True),
        "Units that each player starts with; the match ends when one cannot pay",
    )
    stake: Money | None = option(None, UnitWorth(), "What a unit is worth, such as 0.20 Kč")
    laydown: LayingDown = option(
        LayingDown.NO, Choice(*LayingDown), "Whether a hand that cannot lose is laid down"
    )
    pace: Pace = option(Pace.NORMAL, Choice(*Pace), "Brisk has quick bots, and no cut against them")

    def __post_init__(self) -> None:
        if sum(map(bool, (self.deals, self.minutes, self.open))) > 1:
            allowed = "match.deals, match.minutes, match.open"
            raise Refusal(IMPOSSIBLE_MIX, f"a match has one length (allowed: one of {allowed})")

    @property
    def is_match(self) -> bool:
        """With only a purse or a stake, the match is open-ended."""
        return any((self.deals, self.minutes, self.open, self.purse, self.stake))

    @classmethod
    def parse(cls, settings: Iterable[str] = ()) -> Self:
        """Read `match.key=value` words, and pass over all others, as in `table terms`."""
        declared = {MATCH_PREFIX + key: known for key, known in cls.declared().items()}
        values: dict[str, Any] = {}
        for setting in filter(_is_match_setting, settings):
            key, word = split_setting(setting)
            if (known := declared.get(key)) is None:
                near = difflib.get_close_matches(key, declared, n=1, cutoff=0.85)
                hint = f"did you mean {near[0]}?" if near else f"known: {', '.join(declared)}"
                raise Refusal(UNKNOWN_OPTION, f"{key} ({hint})")
            # A currency keeps its capitals and accents.
            typed = setting.partition("=")[2] if isinstance(known.kind, UnitWorth) else word
            values[known.key] = known._replace(key=key).read(typed)
        return cls(**values)

    def settings(self) -> tuple[str, ...]:
        return tuple(MATCH_PREFIX + setting for setting in super().settings())

    def named(self) -> tuple[str, ...]:
        """The settings that differ from the defaults."""
        usual = MatchTerms().settings()
        return tuple(setting for setting in self.settings() if setting not in usual)


def split_off_match(typed: Iterable[str]) -> tuple[MatchTerms, list[str]]:
    """The match's terms and the other settings, from words such as `match.stake = 0,20 Kč`."""
    settings: list[str] = []
    for word in re.sub(r" ?= ?", "=", " ".join(typed)).split():
        if "=" not in word and settings and fold(settings[-1]).startswith(f"{MATCH_PREFIX}stake="):
            settings[-1] += f" {word}"
        else:
            settings.append(word)
    return MatchTerms.parse(settings), [one for one in settings if not _is_match_setting(one)]


def _is_match_setting(setting: str) -> bool:
    return fold(setting).lstrip().startswith(MATCH_PREFIX)
