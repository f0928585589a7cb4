"""What one seat knows of a deal of volený."""

from marias.games import Event, Seat
from marias.games.marias_core.view import MariasView
from marias.games.voleny.messages import Colour, ColourSaid, YouPickedBlind
from marias.games.voleny.rules import VolenyRules


class VolenyView(MariasView):
    def __init__(self, rules: VolenyRules, seat: Seat | None) -> None:
        super().__init__(rules, seat)
        self.taken_over = False
        """Whether the leader is bound to a betl or a durch."""

    def see(self, event: Event) -> None:
        super().see(event)
        match event:
            case YouPickedBlind(card):
                self.picked, self.trumps = card, card.suit
            case ColourSaid(_, Colour.BAD):
                self.picked = self.trumps = None
                self.taken_over = True
