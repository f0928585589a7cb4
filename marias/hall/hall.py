"""The hall as a whole: its parts, its start and its stop."""

import contextlib

from twisted.internet.defer import CancelledError, Deferred

from marias.games import Refusal, Rule, Text
from marias.hall.accounts import Accounts
from marias.hall.chat import Chat
from marias.hall.coaching import Coaching
from marias.hall.history import History
from marias.hall.lobby import Lobby
from marias.hall.reception import Reception
from marias.hall.sessions import Sessions
from marias.hall.storage import saved
from marias.hall.venue import Venue
from marias.wire import replies
from marias.wire.text import MAX_CLIENT_LINE

NO_SUCH_PLAYER = Rule("noSuchPlayer", "nobody of that name is here")


class Hall:
    def __init__(self, venue: Venue) -> None:
        clock, store = venue.clock, venue.store
        self.clock, self.store, self._random = clock, store, venue.random
        self.sessions = Sessions(clock, venue.random, store)
        self.accounts = Accounts(venue, self.sessions.find)
        self.lobby = Lobby(venue, self.accounts.is_registered, self.sessions.find)
        self.reception = Reception(self.sessions, self.accounts, self.lobby, store)
        self.chat = Chat(clock, self.sessions)
        self.history = History(store)
        self.coaching = Coaching(venue, self.history)
        self.opened_at = clock.seconds()
        self.closing = False
        self._last_write: Deferred[None] | None = None

    def open(self) -> None:
        """Bring back every session and table that the store holds."""
        stored = self.store.load()
        self.store.on_trouble = self._store_changed
        self.accounts.restore(stored.registered_names)
        self.sessions.restore(stored.sessions)
        self.lobby.restore(stored.tables)

    async def close(self) -> None:
        """Tell what is being saved, then the scores, and hang up. Nobody loses a seat by it."""
        self.closing = True
        for table in self.lobby.tables.values():
            table.stop()
        if self.store.trouble is None:
            self._last_write = saved(self.store)
            with contextlib.suppress(CancelledError):
                await self._last_write
        for table in self.lobby.tables.values():
            table.tell_scores()
        self.sessions.suspend_all()
        self.lobby.board.stop()

    def has_resumable_seat(self) -> bool:
        return any(session.seated and not session.classic for session in self.sessions)

    def kick(self, name: str) -> None:
        session = self.sessions.find(name)
        if session is None:
            raise Refusal(NO_SUCH_PLAYER, name)
        self.sessions.end(session, replies.Farewell.KICKED)

    def broadcast(self, text: str) -> int:
        """Returns how many heard it. The classic dialect has no line for a notice."""
        notice = replies.Announcement(Text(" ".join(text.split())[:MAX_CLIENT_LINE]))
        readers = [s for s in self.sessions if s.connection is not None and not s.classic]
        for reader in readers:
            reader.tell(notice)
        return len(readers)

    async def reset_password(self, name: str) -> str:
        """Returns the new password. Whoever knew the old one is logged out, but keeps the seat."""
        password = self._random.randbytes(8).hex()
        await self.accounts.reset_password(name, password)
        if (session := self.sessions.find(name)) is not None:
            await self.reception.log_out(session)
        return password

    def _store_changed(self) -> None:
        for table in list(self.lobby.tables.values()):
            table.store_changed()
        if self._last_write is not None:
            self._last_write.cancel()
