"""The points on which tables differ. A variant offers some as options and fixes the others."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, replace
from typing import Any, ClassVar, Protocol, TypeVar

from marias.games import IMPOSSIBLE_MIX, Choice, Flag, Number, Refusal, Rules, option


class MariasRules(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def hra(self) -> int: ...
    @property
    def sedma(self) -> int: ...
    @property
    def sto(self) -> int: ...
    @property
    def quiet_sedma(self) -> int: ...
    @property
    def quiet_sto(self) -> int: ...
    @property
    def betl(self) -> int: ...
    @property
    def durch(self) -> int: ...
    @property
    def play(self) -> str: ...
    @property
    def hundred_scale(self) -> str: ...
    @property
    def hundred_marriage(self) -> str: ...
    @property
    def marriage_card(self) -> str: ...
    @property
    def limit(self) -> int | None: ...
    @property
    def max_flek(self) -> int: ...
    @property
    def shuffle(self) -> str: ...
    @property
    def sitter_pays(self) -> bool: ...
    @property
    def red_doubles(self) -> bool: ...
    @property
    def lost_sto_marriages(self) -> bool: ...
    @property
    def must_flek(self) -> bool: ...
    @property
    def limit_rises(self) -> bool: ...


R = TypeVar("R", bound=MariasRules)


def with_raised_limit(rules: R) -> R:
    """The rules that hold once both defenders have doubled."""
    if not rules.limit_rises or rules.limit is None:
        return rules
    return replace(rules, limit=rules.limit * 3 // 2)


def _price_option(default: int, description: str) -> int:
    return option(default, Number(1, 100), description, omit_default=True)


def house_rule(default: bool, description: str) -> bool:
    return option(default, Flag(), description, omit_default=True)


@dataclass(frozen=True)
class CommonRules(Rules):
    """The options that every variant offers."""

    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {"club": {"shuffle": "first"}}

    preset: str = option("pub", Choice("pub", "club"), "The set of rules to start from")
    seats: int = option(3, Number(3, 4), "Players at the table; of four, the dealer sits out")
    marriage_card: str = option(
        "either", Choice("either", "svrsek"), "Which card of a marriage may be played first"
    )
    limit: int | None = option(
        500, Number(1, 1_000_000, or_none=True), "The most that one player pays another in a deal"
    )
    shuffle: str = option(
        "always", Choice("always", "first"), "Shuffle before every deal, or only before the first"
    )
    hra: int = _price_option(1, "What a hra pays")
    sedma: int = _price_option(2, "What a sedma pays")
    sto: int = _price_option(4, "What a sto pays")
    quiet_sedma: int = _price_option(1, "What a quiet sedma pays")
    quiet_sto: int = _price_option(2, "What a quiet sto pays")
    lost_sto_marriages: bool = house_rule(
        True, "Whether a lost sto also pays for the other side's marriages"
    )
    must_flek: bool = house_rule(
        False, "Whether a defender with the trump král or svršek must double the hra"
    )

    def __post_init__(self) -> None:
        # A quiet sto takes the place of the hra, so more points would win less.
        if self.quiet_sto < self.hra:
            detail = f"quiet_sto={self.quiet_sto} hra={self.hra}"
            raise Refusal(IMPOSSIBLE_MIX, f"{detail} (allowed: quiet_sto={self.hra}..100)")


def play_option(default: str) -> str:
    return option(
        default,
        Choice("flek", "re", "always"),
        "How far a plain game is doubled before it is played",
    )


def red_option() -> bool:
    return house_rule(True, "Whether red trumps double the bill")


def sitter_option() -> bool:
    return option(True, Flag(), "Whether a sitting dealer pays and collects")
