"""What an operator decides about the hall, and what a table's creator decides about a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from marias.games import Flag, Number, option
from marias.games.options import Options
from marias.games.state import Hands


@dataclass(frozen=True)
class HallConfig:
    classic_game: str
    """The game that clients of the classic dialect are seated at."""
    house_rules: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By game, the settings of a table that names no preset."""
    prepared_deals: Mapping[str, Sequence[Hands]] = field(default_factory=dict)
    bot_replaces_leaver: bool = False
    bot_delay: float = 0.0
    keep_days: int | None = None
    """How long finished deals are kept. `None` is for ever."""


@dataclass(frozen=True)
class Terms(Options):
    """The options of every table, whatever its game."""

    private: bool = option(False, Flag(), "Unlisted, and joined by its invitation code")
    clock: int | None = option(
        None, Number(1, 3600, or_none=True), "Seconds for a move, before a bot stands in"
    )
    hints: bool = option(False, Flag(), "Players may ask the coach for hints, and no deal is rated")
