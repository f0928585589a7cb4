"""The felt of a game that has no scene of its own, and what every scene is asked."""

from collections.abc import Collection, Mapping, Sequence
from typing import Generic, TypeVar

from marias.client.look.faces import Shape
from marias.client.terminal.table.controls import Controls
from marias.client.terminal.table.drawing.frame import draw_entries
from marias.client.terminal.table.drawing.surface import Area
from marias.games import Card, Event, Seat
from marias.presenters import Wording
from marias.presenters.event_log import EventLog

W = TypeVar("W", bound=Wording)


class Scene(Generic[W]):
    tells_all = True
    """Whether the felt shows the journal, so that nothing else has to."""

    def __init__(self, wording: W, journal: EventLog) -> None:
        self.wording, self.journal, self.model = wording, journal, wording.model
        self.lingering = False
        """Whether what `deserves_a_look` is still to be shown."""
        self.open_hands: Mapping[Seat, Sequence[Card]] = {}
        """In a replay, everyone's cards."""

    def draw(self, felt: Area, shape: Shape, controls: Controls | None) -> None:
        draw_entries(felt.part(1, 0, felt.width - 2), self.journal.entries, stress_last=False)

    @property
    def has_last_trick(self) -> bool:
        return False

    def draw_last_trick(self, felt: Area, shape: Shape) -> None:
        """For a scene that has one."""

    def draw_aside(self, area: Area) -> Area:
        """Add to the side panel, and return the room that is left."""
        return area

    def deserves_a_look(self, event: Event) -> bool:
        """Whether the felt should stay as it is for a moment, whatever follows."""
        return False

    @property
    def behind(self) -> bool:
        """Whether lingering hides something that the player needs for the next answer."""
        return False

    def talon(self) -> Collection[Card]:
        """In a replay, the cards that lie aside."""
        return ()

    def from_me(self, seats: Collection[Seat]) -> list[Seat]:
        """In playing order, starting with our own seat or the next one."""
        mine = self.model.seat or 0
        return sorted(set(seats), key=lambda seat: (seat < mine, seat))
