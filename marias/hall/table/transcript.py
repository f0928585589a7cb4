"""All the lines of one deal. They are most of a table's memory, so they are kept packed."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from marias.games import Event, Seat
from marias.records.record import Told


class Line(Struct, frozen=True, gc=False):
    """A rendered event."""

    text: str
    audience: tuple[Seat, ...] | None
    classic: bool = False
    event: Event | None = None
    """The event itself if it is the game's own, for the seats' views."""


class Transcript:
    """It only grows, so a position in it means the same for ever."""

    __slots__ = ("_audiences", "_text", "events")

    def __init__(self, told: Iterable[Told] = ()) -> None:
        self._text = bytearray()
        self._audiences: dict[int, tuple[Seat, ...]] = {}
        self.events: list[Event | None] = []
        """One for each line."""
        self.extend(Line(text, audience) for text, audience in told)

    def extend(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line.audience is not None:
                self._audiences[len(self.events)] = line.audience
            self.events.append(line.event)
            self._text += f"{line.text}\n".encode()

    def texts(self) -> list[str]:
        return self._text.decode().split("\n")[:-1]

    def told(self) -> tuple[Told, ...]:
        audiences = map(self._audiences.get, range(len(self.events)))
        return tuple(zip(self.texts(), audiences, strict=True))

    def heard_by(self, seat: Seat | None, since: int, among: range) -> Iterator[int]:
        """The positions of the public lines, and from `since` on of those for this seat."""
        for position in among:
            audience = self._audiences.get(position)
            if audience is None or (position >= since and seat in audience):
                yield position
