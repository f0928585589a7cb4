"""The points on which tables differ. A variant offers some as options and fixes the others."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Protocol

from marias.games import Choice, Flag, Number, Rules, option


class MariasRules(Protocol):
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


def play_option(default: str) -> str:
    return option(
        default,
        Choice("flek", "re", "always"),
        "How far a plain game is doubled before it is played",
    )


def sitter_option() -> bool:
    return option(True, Flag(), "Whether a sitting dealer pays and collects")
