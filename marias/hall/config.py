"""What an operator decides about the hall."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from marias.games.state import Hands


@dataclass(frozen=True)
class HallConfig:
    classic_game: str
    """The game that clients of the classic dialect are seated at."""
    house_rules: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By game, the settings of a table that names no preset."""
    prepared_deals: Mapping[str, Sequence[Hands]] = field(default_factory=dict)
    rule_sets: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    """By game and then by name, the settings of the operator's own sets."""
    bot_replaces_leaver: bool = False
    bot_delay: float = 0.0
    keep_days: int | None = None
    """How long finished deals are kept. `None` is for ever."""
