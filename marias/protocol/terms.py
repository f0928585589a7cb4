"""What a table's creator decides about it, besides the rules of its game."""

from dataclasses import dataclass

from marias.games import Flag, Number, option
from marias.games.options import Options


@dataclass(frozen=True)
class Terms(Options):
    """The options of every table, whatever its game."""

    private: bool = option(False, Flag(), "Unlisted, and joined by its invitation code")
    clock: int | None = option(
        None, Number(1, 3600, or_none=True), "Seconds for a move, before a bot stands in"
    )
    hints: bool = option(False, Flag(), "Players may ask the coach for hints, and no deal is rated")
