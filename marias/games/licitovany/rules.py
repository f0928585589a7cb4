"""The options of licitovaný Mariáš, and the points that it fixes."""

from dataclasses import dataclass

from marias.games.marias_core.rules import CommonRules, play_option, sitter_option


@dataclass(frozen=True)
class LicitovanyRules(CommonRules):
    play: str = play_option("re")
    sitter_pays: bool = sitter_option()

    betl = 15
    durch = 30
    hundred_scale = "adding"
    hundred_marriage = "highest"
    max_flek = 4
    red_doubles = True  # The order of the ladder rests on it.
    limit_rises = True
