"""What one seat knows of a deal."""

from marias.games.cards import Card
from marias.games.message import CardsDealt, Event, Seat


class View:
    """Built only from the events that the seat heard. A spectator's `seat` is `None`.

    Bots, clients and the server's `info` replies all read a view, never the deal itself.
    """

    def __init__(self, seat: Seat | None) -> None:
        self.seat = seat
        self.hand: list[Card] = []

    def see(self, event: Event) -> None:
        """Take in an event, and ignore one that this view has no use for."""
        if isinstance(event, CardsDealt):
            self.hand.extend(event.cards)

    def info(self, topic: str) -> Event | None:
        """The reply to `info <topic>`, or `None` if there is nothing to tell."""
        return None
