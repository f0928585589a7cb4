"""Who is here: names, tokens, and what becomes of a player whose connection is gone."""

import hashlib
import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from random import Random
from typing import Protocol

from twisted.internet.interfaces import IReactorTime

from marias.clock import Timer
from marias.games import Refusal
from marias.hall.limits.groups import Groups
from marias.hall.limits.quotas import NAMING, TOO_MANY_NAMES, Quotas
from marias.hall.players.lookalikes import Lookalikes
from marias.hall.players.mutes import by_key
from marias.hall.players.session import Connection, Dismissal, Session
from marias.hall.storage import ChangeLog, SessionEnded, SessionSaved
from marias.protocol.content import name_key
from marias.protocol.replies import Bye, Farewell, PlayersListed

ABSENCE_SECONDS = 30 * 60
MAX_ABSENT = 30_000
MAX_ABSENT_IN_LOBBY = 10_000
MAX_AN_ADDRESS = 400
# So many of the longest names fit one line.
MAX_NAMES_LISTED = 100


def token_hash(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.lower().encode()).hexdigest()


class SessionsTable(Protocol):
    """What the table of a session must hear of."""

    def went_away(self, session: Session) -> None: ...

    def leave(self, session: Session) -> object: ...


class Sessions:
    def __init__(
        self,
        clock: IReactorTime,
        random: Random,
        store: ChangeLog,
        quotas: Quotas,
        table_of: Callable[[Session], SessionsTable | None],
    ) -> None:
        self._clock, self._random, self._store = clock, random, store
        self._quotas, self._table_of = quotas, table_of
        self._by_household: Groups[Session] = Groups()
        self._present: dict[Session, None] = {}
        self._by_key: dict[str, Session] = {}
        self._lookalikes = Lookalikes()
        self._by_token: dict[str, Session] = {}
        self._expiries: dict[Session, Timer] = {}
        self._absent_in_lobby: dict[Session, None] = {}

    def __iter__(self) -> Iterator[Session]:
        return iter(list(self._by_key.values()))

    def __len__(self) -> int:
        return len(self._by_key)

    @property
    def present(self) -> Collection[Session]:
        """Those with a connection."""
        return self._present.keys()

    def find(self, name: str) -> Session | None:
        return self._by_key.get(name_key(name))

    def has_lookalike(self, name: str) -> bool:
        """Whether someone holds another name that looks like this one."""
        return any(self._by_key[key].holds_name for key in self._lookalikes.of(name))

    def with_token(self, token: str) -> Session | None:
        return self._by_token.get(token_hash(token))

    def list_present(self, reader: Session) -> None:
        names = (session.name for session in itertools.islice(self._present, MAX_NAMES_LISTED))
        reader.tell(PlayersListed(len(self._present), tuple(names)))

    def restore(self, stored: Iterable[SessionSaved], mutes: Mapping[str, Iterable[str]]) -> None:
        for player_id, name, hashed in stored:
            session = self.open(player_id, name, hashed)
            session.greeted, session.muted = True, by_key(mutes.get(player_id, ()))

    def make_room(self, household: str | None) -> None:
        """Before a new session. A neighbour's seat is never what gives way at an address."""
        self._quotas.spend(NAMING, household)
        neighbours = self._by_household.of(household)
        if len(neighbours) >= MAX_AN_ADDRESS * self._quotas.scale:
            if (idle := next((s for s in neighbours if not s.holds_name), None)) is None:
                raise Refusal(TOO_MANY_NAMES)
            self.end(idle)
        elif len(self._expiries) >= MAX_ABSENT:
            self.end(next(iter(self._absent_in_lobby or self._expiries)))

    def open(
        self, player_id: str, name: str, hashed_token: str | None, household: str | None = None
    ) -> Session:
        """The new session counts as absent until it is attached to a connection."""
        session = Session(player_id, name, hashed_token)
        self._by_key[session.key] = session
        self._lookalikes.add(name)
        if hashed_token is not None:
            self._by_token[hashed_token] = session
        self._count_at(household, session)
        self._expire_later(session)
        return session

    def new_token(self, session: Session) -> str:
        """Replaces the session's token. The caller stores it."""
        token = self._random.randbytes(16).hex()
        self._by_token.pop(session.token_hash or "", None)
        session.token_hash, session.greeted = token_hash(token), False
        self._by_token[session.token_hash] = session
        return token

    def attach(self, session: Session, connection: Connection) -> None:
        self._hang_up(session, Farewell.REPLACED)
        self._cancel_expiry(session)
        session.connection, connection.session = connection, session
        session.address = connection.address
        self._present[session] = None
        self._count_at(connection.household, session)

    def detach(self, session: Session) -> None:
        """The connection is gone. A seat is kept for a while, for a player who can resume."""
        session.connection = None
        del self._present[session]
        if session.classic:
            self.end(session)
            return
        self._expire_later(session)
        if table := self._table_of(session):
            if session.seated:
                table.went_away(session)
                return
            table.leave(session)
        self._absent_in_lobby[session] = None
        if len(self._absent_in_lobby) > MAX_ABSENT_IN_LOBBY:
            self.end(next(iter(self._absent_in_lobby)))

    def end(self, session: Session, farewell: Farewell | None = None) -> None:
        """With a `farewell`, the end is meant, and even a registered name's token is void."""
        self._hang_up(session, farewell)
        self._cancel_expiry(session)
        del self._by_key[session.key]
        self._lookalikes.remove(session.name)
        self._by_household.remove(session.household, session)
        if table := self._table_of(session):
            table.leave(session)
        if session.token_hash is not None:
            del self._by_token[session.token_hash]
            self._store.save([SessionEnded(session.player_id, farewell is not None)], lambda: None)

    def dismiss(self, session: Session, why: Dismissal) -> None:
        """End the session, unless that has happened, as it does when a classic table breaks up."""
        if self._by_key.get(session.key) is session:
            session.tell(why.last_words(session.classic))
            self._hang_up(session, None)
            self.end(session, why.farewell)

    def suspend_all(self) -> None:
        """The server is stopping. Nobody leaves by that, and every session stays stored."""
        for session in self:
            self._cancel_expiry(session)
            self._hang_up(session, Farewell.SHUTDOWN)

    def _hang_up(self, session: Session, farewell: Farewell | None) -> None:
        if (connection := session.connection) is not None:
            if farewell is not None:
                session.tell(Bye(farewell))
            session.connection = connection.session = None
            del self._present[session]
            connection.close()

    def _count_at(self, household: str | None, session: Session) -> None:
        if session.household is None:
            session.household = household
            self._by_household.add(household, session)

    def _expire_later(self, session: Session) -> None:
        expiry = self._expiries[session] = Timer(self._clock, lambda: self._expire(session))
        expiry.start(ABSENCE_SECONDS)

    def _expire(self, session: Session) -> None:
        """An entrant keeps the name and the token, but no seat outside the tournament."""
        if not session.tournaments:
            self.end(session)
            return
        self._expire_later(session)
        if table := self._table_of(session):
            table.leave(session)

    def _cancel_expiry(self, session: Session) -> None:
        self._absent_in_lobby.pop(session, None)
        if expiry := self._expiries.pop(session, None):
            expiry.stop()
