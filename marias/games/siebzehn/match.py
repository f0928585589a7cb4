"""What lasts from round to round: the chips, the bank, and who has held it."""

from dataclasses import dataclass, field
from typing import Any, Self

from marias.games import Seat, Setup
from marias.games.seating import round_from

STARTING_CHIPS = 100
STARTING_BANK = 20


@dataclass
class Match:
    chips: dict[Seat, int]
    banker: Seat
    """While the bank is empty, the last to have held it."""
    bank: int = 0
    rounds: int = 0
    held: set[Seat] = field(default_factory=set)
    is_new: bool = False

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
        )
        return cls(fresh, match.banker, is_new=True) if carried["over"] or match.is_over else match

    def carried(self) -> dict[str, Any]:
        return {
            "chips": {str(seat): chips for seat, chips in self.chips.items()},
            "banker": self.banker,
            "bank": self.bank,
            "rounds": self.rounds,
            "held": sorted(self.held),
            "over": self.is_over,
        }

    @property
    def solvent(self) -> set[Seat]:
        """Who is still in the match."""
        in_bank = {self.banker: self.bank}
        return {seat for seat, chips in self.chips.items() if chips or in_bank.get(seat)}

    @property
    def is_over(self) -> bool:
        return len(self.solvent) < 2 or (not self.bank and self.solvent <= self.held)

    def begin_round(self) -> None:
        if not self.bank:
            self.banker = round_from(self.banker, self.solvent - self.held)[0]
            self.held.add(self.banker)
            self.bank, self.rounds = min(STARTING_BANK, self.chips[self.banker]), 0
            self.chips[self.banker] -= self.bank
        self.rounds += 1

    def pay(self, seat: Seat, chips: int) -> None:
        """Move chips from the bank to a player, or with a negative amount the other way."""
        self.chips[seat] += chips
        self.bank -= chips

    def close_bank(self) -> None:
        self.pay(self.banker, self.bank)
