"""The options of křížový Mariáš, and the points that it fixes."""

from dataclasses import dataclass

from marias.games import Number, option
from marias.games.marias_core.rules import CommonRules, play_option, red_option


@dataclass(frozen=True)
class KrizovyRules(CommonRules):
    seats: int = option(4, Number(4, 4), "Players at the table")
    play: str = play_option("re")
    red_doubles: bool = red_option()

    betl = 10
    durch = 20
    hundred_scale = "adding"
    hundred_marriage = "highest"
    max_flek = 12
    sitter_pays = False
    limit_rises = False
