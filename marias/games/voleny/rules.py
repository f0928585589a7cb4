"""The options of volený Mariáš."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from marias.games import IMPOSSIBLE_MIX, Choice, Number, Refusal, option
from marias.games.marias_core.rules import (
    CommonRules,
    house_rule,
    play_option,
    red_option,
    sitter_option,
)


@dataclass(frozen=True)
class VolenyRules(CommonRules):
    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {
        "club": {
            "betl": 15,
            "durch": 30,
            "play": "re",
            "hundred_marriage": "first",
            "shuffle": "first",
        },
    }

    betl: int = option(5, Number(1, 1000), "What a betl pays")
    durch: int = option(10, Number(1, 1000), "What a durch pays")
    play: str = play_option("flek")
    hundred_scale: str = option(
        "adding",
        Choice("adding", "doubling"),
        "How each further ten points raise a hundred's price",
    )
    hundred_marriage: str = option(
        "highest", Choice("highest", "first"), "Which of a side's marriages counts towards a sto"
    )
    max_flek: int = option(12, Number(1, 12), "How often one part can be doubled")
    sitter_pays: bool = sitter_option()
    red_doubles: bool = red_option()
    limit_rises: bool = house_rule(
        False, "Whether the limit rises by half if both defenders double"
    )
    blind_trump: bool = house_rule(True, "Whether trumps may be picked blind")
    stosedma_at_once: bool = house_rule(
        False, "Whether sto and sedma is named at once and cannot be taken over"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.limit_rises and self.limit is None:
            allowed = "limit=1..1000000, limit_rises=no"
            raise Refusal(IMPOSSIBLE_MIX, f"limit_rises=yes limit=none (allowed: {allowed})")
