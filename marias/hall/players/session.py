"""A named player, who outlives any one connection."""

from collections.abc import Hashable
from typing import Protocol

from marias.games import Event, Refusal, Rule, Text
from marias.protocol.content import name_key
from marias.protocol.grammar import render
from marias.protocol.replies import BadCommand, Bye, Farewell

WHEREABOUTS = ("lobby", "seated", "watching", "away")


class Dismissal(Refusal):
    """A refusal after which the server hangs up."""

    def __init__(self, rule: Rule, detail: str, farewell: Farewell) -> None:
        super().__init__(rule, detail)
        self.farewell = farewell

    def last_words(self, classic: bool) -> Event:
        return BadCommand(Text(str(self))) if classic else Bye(self.farewell, Text(self.detail))


class Connection(Hashable, Protocol):
    """What the hall needs of a front end."""

    classic: bool
    """Whether the client speaks only the classic dialect."""
    address: str
    household: str | None
    """What it counts under for the limits, or `None` if it comes directly from loopback."""

    device_hash: str | None
    """The hash of the key by which a guest's device is known again, if it has given one."""

    session: "Session | None"
    closed: bool

    def send(self, line: str) -> None:
        """Several lines may go at once, with LF between them."""

    def close(self) -> None:
        """Deliver what was sent, then hang up. A session still attached is then detached."""


class Session:
    def __init__(self, player_id: str, name: str, token_hash: str | None) -> None:
        self.player_id = player_id
        self.name = name
        self.key = name_key(name)
        self.token_hash = token_hash
        self.connection: Connection | None = None
        self.address = ""
        """Where it was last connected from. A restart forgets that."""
        self.household: str | None = None
        """What it counts under, wherever it is resumed from."""
        self.greeted = False
        """Whether it has had the message of the day."""
        self.arriving = False
        """Its token is being stored."""
        self.table_id: str | None = None
        self.watching = False
        self.tournaments: set[str] = set()
        """The ids of those that it has entered, and for whose end it is kept."""
        self.muted: dict[str, str] = {}
        """Names by their keys."""

    @property
    def classic(self) -> bool:
        """A classic client gets no token, and so cannot resume."""
        return self.token_hash is None

    @property
    def holds_name(self) -> bool:
        """A guest who is gone, with no seat and no entry, gives way to a newcomer of that name."""
        is_expected = self.arriving or self.table_id is not None or bool(self.tournaments)
        return is_expected or self.connection is not None

    @property
    def calling_from(self) -> str | None:
        """The household of its connection, unless that is exempt or gone."""
        return self.connection.household if self.connection else None

    @property
    def seated(self) -> bool:
        return self.table_id is not None and not self.watching

    @property
    def whereabouts(self) -> str:
        """One of `WHEREABOUTS`."""
        if self.connection is None:
            return "away"
        if self.table_id is None:
            return "lobby"
        return "watching" if self.watching else "seated"

    def send(self, line: str, classic: bool = False) -> None:
        if self.connection is not None and (classic or not self.classic):
            self.connection.send(line)

    def tell(self, event: Event) -> None:
        self.send(render(event), event.classic)
