"""What one seat knows of a round of Siebzehn und Vier."""

from marias.games import Card, Event, Seat, View
from marias.games.siebzehn import messages
from marias.games.siebzehn.rules import SiebzehnRules


class SiebzehnView(View):
    def __init__(self, rules: SiebzehnRules, seat: Seat | None) -> None:
        super().__init__(seat)
        self.rules = rules
        self.chips: dict[Seat, int] = {}
        """Waiting stakes included, the bank not. Whoever begins a round with none is out."""
        self.banker: Seat | None = None
        self.bank = 0
        self.round = 0
        """Which of this banker's rounds it is, from 1."""
        self.hand_sizes: dict[Seat, int] = {}
        self.shown: dict[Seat, tuple[Card, ...]] = {}
        self.seen: set[Card] = set()
        """Every card shown in this round, those of leavers too."""
        self.stakes: dict[Seat, int] = {}
        """Those that are still waiting."""
        self.standing: set[Seat] = set()
        self.sitting_out: set[Seat] = set()
        self.settled: dict[Seat, messages.Settled] = {}
        self.match_over = False

    @property
    def total(self) -> int:
        return self.rules.total(self.hand)

    @property
    def free_bank(self) -> int:
        return self.bank - sum(self.stakes.values())

    @property
    def banker_is_bust(self) -> bool:
        return self.banker is not None and self.rules.is_bust(self.shown.get(self.banker, ()))

    def see(self, event: Event) -> None:
        super().see(event)
        self._see_chips(event)
        self._see_play(event)

    def _see_chips(self, event: Event) -> None:
        match event:
            case messages.ChipsAre(chips):
                self.chips = dict(chips)
            case messages.BankIs():
                self.banker, self.bank, self.round = event.banker, event.chips, event.round
            case messages.Staked(seat, chips):
                self.stakes[seat] = chips
            case messages.Settled(seat, _, chips):
                del self.stakes[seat]
                self.settled[seat] = event
                self._pay(seat, chips)
            case messages.BankClosed(banker, chips):
                self._pay(banker, chips)
            case messages.MatchOver():
                self.match_over = True

    def _see_play(self, event: Event) -> None:
        match event:
            case messages.Drew(seat):
                self.hand_sizes[seat] = self.hand_sizes.get(seat, 0) + 1
            case messages.Shown(seat, _, cards):
                self.shown[seat] = cards
                self.seen.update(cards)
            case messages.Stood(seat):
                self.standing.add(seat)
            case messages.SatOut(seat):
                self.sitting_out.add(seat)
            case messages.PlayerLeft(seat):
                self._forget(seat)

    def _pay(self, seat: Seat, chips: int) -> None:
        self.chips[seat] += chips
        self.bank -= chips

    def _forget(self, seat: Seat) -> None:
        """Leave nothing behind that would be taken for the seat's next occupant's."""
        for known in (self.chips, self.hand_sizes, self.shown, self.settled):
            known.pop(seat, None)
        self.standing.discard(seat)
        self.sitting_out.discard(seat)
        if seat == self.banker:
            self.banker, self.bank = None, 0
        if seat == self.seat:
            self.hand.clear()
