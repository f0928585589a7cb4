"""What one seat knows of a deal of křížový."""

from marias.games import Card, Event, Rank, Seat
from marias.games.krizovy.messages import Called, DeclarersAre, HandOpened, SideShown
from marias.games.krizovy.rules import KrizovyRules
from marias.games.marias_core import events
from marias.games.marias_core.contract import GameType, Side
from marias.games.marias_core.view import MariasView


class KrizovyView(MariasView):
    """Ask `sides` who plays with whom: `contract.side` takes an unknown player for a defender."""

    def __init__(self, rules: KrizovyRules, seat: Seat | None) -> None:
        super().__init__(rules, seat)
        self.called_rank: Rank | None = None
        self.passed: list[Seat] = []
        """Who declined a betl or a durch."""
        self.sides: dict[Seat, Side] = {}
        """Each side that this seat knows, from the table or from its own cards."""
        self.sides_public = False
        self.open_hands: dict[Seat, list[Card]] = {}
        """What is left of the hands turned up in a betl."""

    @property
    def called(self) -> Card | None:
        """The called card, once this seat knows trumps."""
        if self.trumps is None or self.called_rank is None:
            return None
        return Card(self.trumps, self.called_rank)

    def see(self, event: Event) -> None:
        super().see(event)
        match event:
            case Called(_, rank):
                self.called_rank = rank
            case events.Passed(seat):
                self.passed.append(seat)
            case events.GameNamed(forhont, GameType.NORMAL):
                self._see_own_side(forhont)
            case SideShown(seat, side):
                self._see_side(seat, side)
            case DeclarersAre(seats):
                self._know_declarers(*seats)
                self.sides_public = True
            case HandOpened(seat, cards):
                self.open_hands[seat] = list(cards)
            case events.CardPlayed(seat, card) if seat in self.open_hands:
                self.open_hands[seat].remove(card)

    def _see_own_side(self, forhont: Seat) -> None:
        self.sides = {forhont: Side.DECLARER}
        if self.seat is None:
            return
        if self.called in self.hand:
            self._know_declarers(forhont, self.seat)
        else:
            self.sides.setdefault(self.seat, Side.DEFENCE)

    def _see_side(self, seat: Seat, side: Side) -> None:
        self.sides[seat] = side
        unknown = [other for other in self.order if other not in self.sides]
        # A forhont with players left to wonder about lacks the called card, so one of them has it.
        if self.seat == self.order[0] and side is Side.DEFENCE and len(unknown) == 1:
            self._know_declarers(self.order[0], *unknown)

    def _know_declarers(self, *seats: Seat) -> None:
        self.sides = {s: Side.DECLARER if s in seats else Side.DEFENCE for s in self.order}
        if self.contract is not None and seats[-1] != self.contract.declarer:
            self.contract.partner = seats[-1]
