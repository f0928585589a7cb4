"""What lasts from round to round: the chips, the bank, and who has held it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from marias.games import Seat, Setup
from marias.games.seating import round_from

STARTING_CHIPS = 100
STARTING_BANK = 20


@dataclass
class BankGame:
    chips: dict[Seat, int]
    banker: Seat
    """While the bank is empty, the last to have held it."""
    bank: int = 0
    rounds: int = 0
    held: set[Seat] = field(default_factory=set)
    is_new: bool = False
    number: int = 0
    """Which of the table's matches this is."""
    played: int = 0
    """Its rounds so far, under all bankers."""
    left: dict[Seat, int] = field(default_factory=dict)
    """The chips of those who left during this round."""

    @classmethod
    def resume(cls, setup: Setup) -> Self:
        """The match as the last round left it and as the table is seated now, or a new one."""
        fresh = dict.fromkeys(setup.players, STARTING_CHIPS)
        if (carried := setup.carried) is None:
            # The bank passes left from here, to the last seat, so the first seat stakes first.
            return cls(fresh, setup.players[-2], is_new=True)
        stayed = set(setup.players) - set(setup.newcomers)
        kept = {Seat(int(seat)): chips for seat, chips in carried["chips"].items()}
        match = cls(
            chips=fresh | {seat: chips for seat, chips in kept.items() if seat in stayed},
            banker=carried["banker"],
            bank=carried["bank"] if carried["banker"] in stayed else 0,
            rounds=carried["rounds"],
            held=stayed.intersection(carried["held"]),
            # Older records count neither.
            number=carried.get("number", 0),
            played=carried.get("played", 0),
        )
        if carried["over"] or match.is_over:
            return cls(fresh, match.banker, is_new=True, number=match.number + 1)
        return match

    def carried(self) -> dict[str, Any]:
        return {
            "chips": {str(seat): chips for seat, chips in self.chips.items()},
            "banker": self.banker,
            "bank": self.bank,
            "rounds": self.rounds,
            "held": sorted(self.held),
            "over": self.is_over,
            "number": self.number,
            "played": self.played,
            "left": {str(seat): chips for seat, chips in self.left.items()},
        }

    @property
    def solvent(self) -> set[Seat]:
        """Who is still in the match."""
        in_bank = {self.banker: self.bank}
        return {seat for seat, chips in self.chips.items() if chips or in_bank.get(seat)}

    @property
    def is_over(self) -> bool:
        return len(self.solvent) < 2 or (not self.bank and self.solvent <= self.held)

    def depends_on(self, seat: Seat) -> bool:
        """Whether the bank, or the match itself, would end sooner without this player."""
        others = self.solvent - {seat}
        is_last_to_bank = self.solvent - self.held == {seat}
        return seat == self.banker or len(others) < 2 or is_last_to_bank

    def let_go(self, seat: Seat) -> None:
        self.left[seat] = self.chips.pop(seat)

    def begin_round(self) -> None:
        if not self.bank:
            self.banker = round_from(self.banker, self.solvent - self.held)[0]
            self.held.add(self.banker)
            self.bank, self.rounds = min(STARTING_BANK, self.chips[self.banker]), 0
            self.chips[self.banker] -= self.bank
        self.rounds += 1
        self.played += 1

    def pay(self, seat: Seat, chips: int) -> None:
        """Move chips from the bank to a player, or with a negative amount the other way."""
        self.chips[seat] += chips
        self.bank -= chips

    def close_bank(self) -> None:
        self.pay(self.banker, self.bank)


def belongings(carried: Any) -> dict[Seat, Any]:
    everyone = {**carried["left"], **carried["chips"]}
    return {
        Seat(int(seat)): {
            "number": carried["number"],
            "played": carried["played"],
            "chips": chips,
            "bank": carried["bank"] if int(seat) == carried["banker"] else 0,
            "held": int(seat) in carried["held"],
        }
        for seat, chips in everyone.items()
    }


def give_back(carried: Any, back: Mapping[Seat, Any]) -> tuple[Any, list[Seat]]:
    """Chips last as long as their match. A bank stays open only if no round was played since."""
    back = {seat: own for seat, own in back.items() if own["number"] == carried["number"]}
    held = {*carried["held"]} - back.keys() | {seat for seat, own in back.items() if own["held"]}
    restored = {**carried, "chips": dict(carried["chips"]), "held": sorted(held)}
    if carried["banker"] in back:
        restored["bank"] = 0
    for seat, own in back.items():
        restored["chips"][str(seat)] = own["chips"] + own["bank"]
        if own["bank"] and own["played"] == carried["played"]:
            restored["chips"][str(seat)] = own["chips"]
            restored.update(banker=seat, bank=own["bank"])
    return restored, list(back)
