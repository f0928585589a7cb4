"""The options of volený Mariáš."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from marias.games import Choice, Flag, Number, Rules, option


@dataclass(frozen=True)
class VolenyRules(Rules):
    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {
        "club": {
            "betl": 15,
            "durch": 30,
            "play": "re",
            "hundred_marriage": "first",
            "shuffle": "first",
        },
    }

    preset: str = option("pub", Choice("pub", "club"), "The set of rules to start from")
    seats: int = option(3, Number(3, 4), "Players at the table; of four, the dealer sits out")
    betl: int = option(5, Number(1, 1000), "What a betl pays")
    durch: int = option(10, Number(1, 1000), "What a durch pays")
    play: str = option(
        "flek",
        Choice("flek", "re", "always"),
        "How far a plain game is doubled before it is played",
    )
    hundred_scale: str = option(
        "adding",
        Choice("adding", "doubling"),
        "How each further ten points raise a hundred's price",
    )
    hundred_marriage: str = option(
        "highest", Choice("highest", "first"), "Which of a side's marriages counts towards a sto"
    )
    marriage_card: str = option(
        "either", Choice("either", "svrsek"), "Which card of a marriage may be played first"
    )
    limit: int | None = option(
        500, Number(1, 1_000_000, or_none=True), "The most that one player pays another in a deal"
    )
    max_flek: int = option(12, Number(1, 12), "How often one part can be doubled")
    shuffle: str = option(
        "always", Choice("always", "first"), "Shuffle before every deal, or only before the first"
    )
    sitter_pays: bool = option(True, Flag(), "Whether a sitting dealer pays and collects")
