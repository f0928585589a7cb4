"""What has happened at the table, in sentences."""

from collections import deque
from typing import NamedTuple

from marias.games import Event, Seat
from marias.presenters.common import Wording
from marias.protocol import table as lines
from marias.protocol.replies import Reply

MAX_ENTRIES = 500
MAX_ENTRY_LENGTH = 300


class LogLine(NamedTuple):
    text: str
    notable: bool


class EventLog:
    def __init__(self) -> None:
        self.entries: deque[LogLine] = deque(maxlen=MAX_ENTRIES)
        self.written = 0
        """How many entries there ever were."""
        self.remarks: dict[Seat, str] = {}
        """What each player last said in this deal."""
        self.stand_in_moves = 0
        """How often a stand-in has moved for us in this deal."""

    def note(self, event: Event, wording: Wording) -> None:
        if isinstance(event, Reply):
            return
        if isinstance(event, lines.DealBegun):
            self.remarks, self.stand_in_moves = {}, 0
        self.stand_in_moves += isinstance(event, lines.StandInSaid)
        self.remarks.update(wording.remark(event))
        if text := wording.event(event):
            self.entries.append(
                LogLine(text[:MAX_ENTRY_LENGTH], isinstance(event, lines.TableEvent))
            )
            self.written += 1
