"""The ways in: a new name, a password, a token or an SSH key."""

import re

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule
from marias.hall.accounts import Accounts
from marias.hall.lobby import Lobby
from marias.hall.notices import Notices
from marias.hall.sanctions import Sanctions
from marias.hall.session import Connection, Session
from marias.hall.sessions import Sessions, token_hash
from marias.hall.storage import GuestKeySaved, SessionSaved, Store, check_saving, saved
from marias.wire import replies
from marias.wire.grammar import render
from marias.wire.text import Password, checked_name, name_key

DEVICE_KEY = re.compile(r"[0-9a-fA-F]{32,64}")

BAD_DEVICE = Rule("badDevice", "a device key is 32 to 64 hexadecimal digits")
NAME_TAKEN = Rule("nameTaken", "that name is taken")
NAME_REGISTERED = Rule("nameRegistered", "that name is registered, so log in or choose another")
UNKNOWN_TOKEN = Rule("unknownToken", "that session has ended")


class Reception:
    def __init__(
        self,
        sessions: Sessions,
        accounts: Accounts,
        lobby: Lobby,
        store: Store,
        sanctions: Sanctions,
        notices: Notices,
    ) -> None:
        self._sessions, self._accounts, self._lobby, self._store = sessions, accounts, lobby, store
        self._sanctions, self._notices = sanctions, notices

    def note_device(self, connection: Connection, key: str) -> None:
        if not DEVICE_KEY.fullmatch(key):
            raise Refusal(BAD_DEVICE)
        connection.device_hash = token_hash(key)

    async def take_name(self, connection: Connection, typed: str) -> None:
        self._sanctions.check_welcome(connection.address, typed)
        self._lobby.check_not_draining()
        name = checked_name(typed)
        holder = self._sessions.find(name)
        if self._accounts.is_registered(name):
            raise Refusal(NAME_REGISTERED)
        if self._lobby.is_bots_name(name_key(name)) or (holder and holder.holds_name):
            raise Refusal(NAME_TAKEN)
        check_saving(self._store)
        self._sessions.make_room(connection.household)
        if holder is not None and self._sessions.find(name) is holder:
            self._sessions.end(holder)
        session = self._sessions.open(name, None, connection.household)
        if connection.classic:
            self._sessions.attach(session, connection)
            await self._lobby.seat_classic(session)
        else:
            await self._admit_with_new_token(session, connection)

    async def log_in(self, connection: Connection, name: str, password: Password) -> None:
        self._sanctions.check_welcome(connection.address, name)
        name = await self._accounts.authenticate(connection, name, password)
        await self._admit_with_new_token(self._session_of(name, connection.address), connection)

    async def resume(self, connection: Connection, token: str) -> None:
        self._sanctions.check_welcome(connection.address)
        session = self._sessions.with_token(token) or await self._reopen(token)
        self._admit(session, connection)
        connection.send(render(replies.Resumed()))

    def is_claimed(self, name: str) -> bool:
        """Whether it takes a password, a token or a key to have the name."""
        holder = self._sessions.find(name)
        return self._accounts.is_registered(name) or bool(holder and holder.holds_name)

    def keep_for_key(self, token: str, fingerprint: str) -> None:
        """Let a guest come back to this token's session with an SSH key."""
        session = self._sessions.with_token(token)
        if session is not None and not self._accounts.is_registered(session.name):
            self._store.save([GuestKeySaved(session.name, fingerprint)], lambda: None)

    async def owner_of_key(self, name: str, fingerprint: str) -> str | None:
        """The name as its owner spells it, if the key leads to its account or a guest's session."""
        if (account := await self._store.account(name)) is not None:
            is_tied = fingerprint in await self._store.keys_of(name)
            return account.name if is_tied and self._accounts.is_registered(name) else None
        guest = self._sessions.find(name)
        if guest is None or guest.token_hash is None or not guest.holds_name:
            return None
        is_theirs = fingerprint == await self._store.guest_key(name, guest.token_hash)
        is_guest = self._sessions.find(name) is guest and not self._accounts.is_registered(name)
        return guest.name if is_theirs and is_guest else None

    async def token_for_key(self, name: str, fingerprint: str, address: str) -> str | None:
        """Log in one who has proved to hold the key. The token then resumes the session."""
        if (owner := await self.owner_of_key(name, fingerprint)) is None:
            return None
        session = self._session_of(owner, address)
        token = self._sessions.new_token(session)
        await self._save(session)
        return token

    async def log_out(self, session: Session) -> None:
        """Void the token and hang up. The seat is kept as for any absent player."""
        self._sessions.new_token(session)
        if (connection := session.connection) is not None:
            session.tell(replies.Bye(replies.Farewell.KICKED))
            connection.close()
        await self._save(session)

    def _session_of(self, name: str, address: str) -> Session:
        """For one who has just proved to own the name, which takes long enough for a ban."""
        self._sanctions.check_welcome(address, name)
        check_saving(self._store)
        if (session := self._sessions.find(name)) is not None:
            return session
        self._lobby.check_not_draining()
        self._sessions.make_room(None)
        return self._sessions.open(name, None)

    async def _reopen(self, token: str) -> Session:
        """A registered name's token outlives its session."""
        account = await self._store.account_with_token(token_hash(token))
        if account is not None and self._sessions.find(account.name) is None:
            self._sanctions.check_welcome(name=account.name)
            check_saving(self._store)
            await self._save(self._sessions.open(account.name, account.token_hash))
        if (session := self._sessions.with_token(token)) is None:
            raise Refusal(UNKNOWN_TOKEN)
        return session

    async def _admit_with_new_token(self, session: Session, connection: Connection) -> None:
        token = self._sessions.new_token(session)
        session.arriving = True
        await self._save(session)
        session.arriving = False
        self._sanctions.check_welcome(name=session.name)
        if self._sessions.with_token(token) is not session:
            raise Refusal(NAME_TAKEN)
        self._admit(session, connection, token)

    def _admit(self, session: Session, connection: Connection, token: str | None = None) -> None:
        if connection.closed:
            return
        self._sanctions.check_welcome(connection.address)
        self._sessions.attach(session, connection)
        session.tell(replies.Arrived(session.name))
        if token is not None:
            session.tell(replies.SessionToken(token))
        if self._accounts.is_registered(session.name):
            session.tell(replies.Account(replies.AccountState.REGISTERED))
        self._notices.greet(session)
        if session.table is not None:
            session.table.came_back(session)

    def _save(self, session: Session) -> Deferred[None]:
        assert session.token_hash is not None
        return saved(self._store, SessionSaved(session.name, session.token_hash))
