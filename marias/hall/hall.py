"""The hall as a whole: its parts, its start and its stop."""

import contextlib

from twisted.internet.defer import CancelledError, Deferred

from marias.games import Refusal, Rule
from marias.hall.chat import Chat
from marias.hall.coaching import Coaching
from marias.hall.daily.daily import DailyDeals
from marias.hall.history import History
from marias.hall.limits.quotas import Quotas
from marias.hall.lobby.lobby import Lobby
from marias.hall.login.accounts import Accounts
from marias.hall.login.login import Login
from marias.hall.moderation.drain import Drain
from marias.hall.moderation.moderation import Moderation
from marias.hall.moderation.notices import Notices
from marias.hall.moderation.sanctions import Sanctions
from marias.hall.players.mutes import Mutes
from marias.hall.players.session import Session
from marias.hall.players.sessions import Sessions
from marias.hall.services import Services
from marias.hall.storage import saved
from marias.hall.table import Table
from marias.hall.tournaments.hall_parts import HallParts
from marias.hall.tournaments.handlers import TournamentHandlers
from marias.hall.tournaments.registry import TournamentRegistry
from marias.protocol import replies

NO_SUCH_PLAYER = Rule("noSuchPlayer", "nobody of that name is here")


class Hall:
    def __init__(self, services: Services) -> None:
        clock, store = services.clock, services.store
        self.clock, self.store, self._random = clock, store, services.random
        self.thinking, self.reviewing = services.thinking, services.reviewing
        self.quotas = quotas = Quotas(clock)
        self.sessions = Sessions(clock, services.random, store, quotas, self._table_of)
        self.accounts = Accounts(services, self.sessions.find, quotas)
        self.lobby = Lobby(services, self.accounts.is_registered, self.sessions.find, quotas)
        self._sanctions = sanctions = Sanctions(services.wall_time, store)
        self._notices = notices = Notices(self.sessions, store)
        drain = Drain(clock, self.lobby, notices)
        self.moderation = Moderation(services, self.sessions, sanctions, notices, drain)
        self.login = Login(self.sessions, self.accounts, self.lobby, store, sanctions, notices)
        parts = HallParts(services, self.sessions, self.lobby, sanctions)
        self.tournaments = TournamentRegistry(parts, self.accounts.is_registered, quotas)
        self.tournament_handlers = TournamentHandlers(self.tournaments, parts, self.accounts)
        self.login.on_arrival.append(self.tournaments.welcome)
        self.chat = Chat(
            clock, self.sessions, self.lobby, sanctions, quotas, self.tournaments.sealed_group_of
        )
        self.mutes = Mutes(store)
        self.history = History(store, services.catalog, self.accounts)
        self.coaching = Coaching(services, self.history)
        self.daily = DailyDeals(services, self.lobby, quotas)
        self.opened_at = clock.seconds()
        self.closing = False
        self._last_write: Deferred[None] | None = None

    def open(self) -> None:
        """Bring back every session and table that the store holds."""
        stored = self.store.load()
        self.store.on_trouble = self._store_changed
        self._sanctions.restore(stored.sanctions, stored.banned_tokens)
        self._notices.motd = stored.motd
        self.accounts.restore(stored.registered_names)
        self.sessions.restore(stored.sessions, stored.mutes)
        self.lobby.restore(stored.tables, stored.issued)
        self.tournaments.restore(stored.tournaments)
        self.daily.restore(stored.days)

    async def close(self) -> None:
        """Tell what is being saved, then the scores, and hang up. Nobody loses a seat by it."""
        self.closing = True
        self.tournaments.stop()
        for table in self.lobby.tables.values():
            table.stop()
        if self.store.trouble is None:
            self._last_write = saved(self.store)
            with contextlib.suppress(CancelledError):
                await self._last_write
        for table in self.lobby.tables.values():
            table.tell_scores()
        self.sessions.suspend_all()
        self.lobby.listing.stop()

    def kick(self, name: str) -> None:
        session = self.sessions.find(name)
        if session is None:
            raise Refusal(NO_SUCH_PLAYER, name)
        self.sessions.end(session, replies.Farewell.KICKED)

    def broadcast(self, text: str) -> int:
        """Returns how many heard it."""
        return self._notices.broadcast(text)

    async def reset_password(self, name: str) -> str:
        """Returns the new password. Whoever knew the old one is logged out, but keeps the seat."""
        password = self._random.randbytes(8).hex()
        await self.accounts.reset_password(name, password)
        if (session := self.sessions.find(name)) is not None:
            await self.login.log_out(session)
        return password

    def _table_of(self, session: Session) -> Table | None:
        return self.lobby.table_of(session)

    def _store_changed(self) -> None:
        for table in list(self.lobby.tables.values()):
            table.store_changed()
        if self._last_write is not None:
            self._last_write.cancel()
