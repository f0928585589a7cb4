"""The options of Mau-Mau."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from marias.games import PACK, Choice, Flag, Number, Rank, Refusal, Rules, option
from marias.games.options import IMPOSSIBLE_MIX

DEBT_RANK = Rank.SEVEN
DEBT_CARDS = 2

_SMALLEST_HAND = 3
_DEALABLE = len(PACK) - 1
_SPECIAL_RANK = Choice(*(rank for rank in Rank if rank is not DEBT_RANK), None)


@dataclass(frozen=True)
class MauMauRules(Rules):
    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {
        "prsi": {
            "hand_size": 4,
            "after_draw": "none",
            "seven_stacks": True,
            "play_after_penalty": False,
            "skip_rank": Rank.ESO,
            "skip_counter": True,
            "wild_rank": Rank.SVRSEK,
            "wild_last": True,
            "first_card": "active",
            "mau": "off",
        },
    }

    preset: str = option("classic", Choice("classic", "prsi"), "The set of rules to start from")
    seats: int = option(4, Number(1, 6), "Players at the table")
    hand_size: int = option(7, Number(_SMALLEST_HAND, 7), "Cards dealt to each player")
    after_draw: str = option(
        "any", Choice("any", "drawn", "none"), "Which card may be played after drawing one"
    )
    seven_stacks: bool = option(False, Flag(), "Whether a 7 passes a penalty on and raises it")
    play_after_penalty: bool = option(True, Flag(), "Whether a turn follows drawing a penalty")
    skip_rank: Rank | None = option(
        Rank.EIGHT, _SPECIAL_RANK, "The rank that makes the next player miss a turn"
    )
    skip_counter: bool = option(False, Flag(), "Whether the same rank passes a skip on")
    wild_rank: Rank | None = option(
        Rank.SPODEK, _SPECIAL_RANK, "The rank that goes on anything and names a suit"
    )
    wild_on_wild: bool = option(True, Flag(), "Whether a wild card may go on another")
    wild_last: bool = option(False, Flag(), "Whether a player's last card may be wild")
    first_card: str = option(
        "inert", Choice("inert", "active"), "Whether the card that starts the pile has its effect"
    )
    reverse_rank: Rank | None = option(
        None, _SPECIAL_RANK, "The rank that turns the direction of play"
    )
    mau: str = option(
        "auto", Choice("auto", "manual", "off"), "How a player's last card is announced"
    )
    finish: str = option(
        "first", Choice("first", "places"), "Stop when the first player is out, or play for places"
    )
    scoring: str = option(
        "wins", Choice("wins", "pips"), "Count wins, or pay the winner for the cards left"
    )

    def __post_init__(self) -> None:
        self._check_pack()
        self._check_ranks()

    def _check_pack(self) -> None:
        if (dealt := self.seats * self.hand_size) > _DEALABLE:
            raise Refusal(
                IMPOSSIBLE_MIX,
                f"seats={self.seats} and hand_size={self.hand_size} need {dealt + 1} cards, "
                f"and the pack has {len(PACK)} (allowed: seats=1..{_DEALABLE // self.hand_size} "
                f"or hand_size={_SMALLEST_HAND}..{_DEALABLE // self.seats})",
            )

    def _check_ranks(self) -> None:
        ranks = {key: getattr(self, key) for key in ("skip_rank", "wild_rank", "reverse_rank")}
        owners: dict[Rank, str] = {}
        for key, rank in ranks.items():
            if rank is not None and owners.setdefault(rank, key) != key:
                free = ", ".join(w for w in _SPECIAL_RANK.allowed if w not in ranks.values())
                raise Refusal(
                    IMPOSSIBLE_MIX,
                    f"{owners[rank]} and {key} are both {rank} (allowed for either: {free})",
                )
