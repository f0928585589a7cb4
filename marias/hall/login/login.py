"""The ways in: a new name, a password, a token, or the key of a device or of SSH."""

import re
from collections.abc import Callable

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule
from marias.hall.lobby.lobby import Lobby
from marias.hall.login.accounts import Accounts, device_of
from marias.hall.moderation.notices import Notices
from marias.hall.moderation.sanctions import Sanctions
from marias.hall.players.lookalikes import LOOKALIKE
from marias.hall.players.mutes import by_key, list_muted
from marias.hall.players.player_ids import id_from_name, new_player_id
from marias.hall.players.session import Connection, Session
from marias.hall.players.sessions import Sessions, token_hash
from marias.hall.storage import (
    AccountSaved,
    AccountStore,
    GuestKeySaved,
    SessionSaved,
    check_saving,
    saved,
)
from marias.protocol import replies
from marias.protocol.content import Password, checked_name, name_key
from marias.protocol.grammar import render

DEVICE_KEY = re.compile(r"[0-9a-fA-F]{32,64}")

BAD_DEVICE = Rule("badDevice", "a device key is 32 to 64 hexadecimal digits")
NAME_TAKEN = Rule("nameTaken", "that name is taken")
NAME_REGISTERED = Rule("nameRegistered", "that name is registered, so log in or choose another")
UNKNOWN_TOKEN = Rule("unknownToken", "that session has ended")


class Login:
    def __init__(
        self,
        sessions: Sessions,
        accounts: Accounts,
        lobby: Lobby,
        store: AccountStore,
        sanctions: Sanctions,
        notices: Notices,
    ) -> None:
        self._sessions, self._accounts, self._lobby, self._store = sessions, accounts, lobby, store
        self._sanctions, self._notices = sanctions, notices
        self.on_arrival: list[Callable[[Session], None]] = []
        """They hear of each log-in and resume, before the player's table does."""
        self.trusts_names = False
        """Whether a guest's name is enough for their history, as where only one person plays."""

    def note_device(self, connection: Connection, key: str) -> None:
        if not DEVICE_KEY.fullmatch(key):
            raise Refusal(BAD_DEVICE)
        connection.device_hash = token_hash(key)

    async def take_name(self, connection: Connection, typed: str) -> None:
        self._sanctions.check_welcome(connection.address, typed)
        self._lobby.check_not_draining()
        name = checked_name(typed)
        known = await self._guest_with_key(name, connection.device_hash)
        session = self._sessions.find(name)
        if not (session and session.player_id == known and self._may_be_taken_back(session)):
            session = self._open_for_guest(name, known, connection.address, connection.household)
        if connection.classic:
            self._sessions.attach(session, connection)
            await self._lobby.seat_classic(session)
        else:
            await self._admit_with_new_token(session, connection, is_new=known is None)

    async def log_in(self, connection: Connection, name: str, password: Password) -> None:
        self._sanctions.check_welcome(connection.address, name)
        account = await self._accounts.authenticate(connection, name, password)
        await self._admit_with_new_token(self._session_of(account, connection.address), connection)

    async def resume(self, connection: Connection, token: str) -> None:
        self._sanctions.check_welcome(connection.address)
        session = self._sessions.with_token(token) or await self._reopen(token)
        self._admit(session, connection)
        connection.send(render(replies.Resumed()))
        if device := self._device_of(session, connection):
            self._store.save(device, lambda: None)

    def is_claimed(self, name: str) -> bool:
        """Whether it takes a password, a token or a key to have the name."""
        holder = self._sessions.find(name)
        return self._accounts.is_registered(name) or bool(holder and holder.holds_name)

    def keep_for_key(self, token: str, fingerprint: str) -> None:
        """Let the guest with this token come back with an SSH key."""
        guest = self._sessions.with_token(token)
        if guest is not None and not self._accounts.is_registered(guest.name):
            key = GuestKeySaved(guest.player_id, guest.name, fingerprint)
            self._store.save([key], lambda: None)

    async def owner_of_key(self, name: str, fingerprint: str) -> str | None:
        """The id of the account or the guest that the key leads to under this name."""
        if (account_id := self._accounts.id_of(name)) is not None:
            is_tied = fingerprint in await self._store.keys_of(account_id)
            return account_id if is_tied and self._accounts.is_account(account_id) else None
        guest_id = await self._guest_with_key(name, fingerprint)
        holder = self._sessions.find(name)
        is_held_by_another = holder and holder.holds_name and holder.player_id != guest_id
        return None if is_held_by_another or self._accounts.is_registered(name) else guest_id

    async def token_for_key(self, name: str, fingerprint: str, address: str) -> str | None:
        """Log in one who has proved to hold the key. The token then resumes the session."""
        account = await self._accounts.find(name)
        if (owner := await self.owner_of_key(name, fingerprint)) is None:
            return None
        session = self._sessions.find(name)
        if account is not None and account.player_id == owner:
            session = self._session_of(account, address)
        elif session is not None and session.player_id == owner:
            self._sanctions.check_welcome(address, name)
            check_saving(self._store)
        else:
            session = self._open_for_guest(checked_name(name), owner, address, None)
        token = self._sessions.new_token(session)
        await self._save(session)
        await self._recall_mutes(session)
        return token

    async def log_out(self, session: Session) -> None:
        """Void the token and hang up. The seat is kept as for any absent player."""
        self._sessions.new_token(session)
        if (connection := session.connection) is not None:
            session.tell(replies.Bye(replies.Farewell.KICKED))
            connection.close()
        await self._save(session)

    async def _guest_with_key(self, name: str, key: str | None) -> str | None:
        if self.trusts_names:
            return id_from_name(name)
        if key is None:
            return None
        holder = self._sessions.find(name)
        seated = holder.player_id if holder and holder.holds_name else None
        return await self._store.guest_with_key(name, key, seated)

    def _may_be_taken_back(self, session: Session) -> bool:
        """By its own guest, who has lost the token. A second window does not put out the first."""
        is_waiting = session.holds_name and session.connection is None and not session.arriving
        is_guest = not self._accounts.is_registered(session.name)
        return is_waiting and is_guest and self._store.trouble is None and not self.trusts_names

    def _open_for_guest(
        self, name: str, known_id: str | None, address: str, household: str | None
    ) -> Session:
        self._sanctions.check_welcome(address, name)
        self._lobby.check_not_draining()
        holder = self._sessions.find(name)
        if self._accounts.is_registered(name):
            raise Refusal(NAME_REGISTERED)
        if self._lobby.is_bots_name(name_key(name)) or (holder and holder.holds_name):
            raise Refusal(NAME_TAKEN)
        self._accounts.check_distinct(name)
        if self._sessions.has_lookalike(name):
            raise Refusal(LOOKALIKE)
        check_saving(self._store)
        self._sessions.make_room(household)
        if holder is not None and self._sessions.find(name) is holder:
            self._sessions.end(holder)
        return self._sessions.open(known_id or new_player_id(), name, None, household)

    def _session_of(self, account: AccountSaved, address: str) -> Session:
        """For one who has just proved to own the name, which takes long enough for a ban."""
        self._sanctions.check_welcome(address, account.name)
        check_saving(self._store)
        if (session := self._sessions.find(account.name)) is not None:
            return session
        self._lobby.check_not_draining()
        self._sessions.make_room(None)
        return self._sessions.open(account.player_id, account.name, None)

    async def _reopen(self, token: str) -> Session:
        """A registered name's token outlives its session."""
        hashed = token_hash(token)
        self._sanctions.check_token(hashed)
        account = await self._store.account_with_token(hashed)
        if account is not None and self._sessions.find(account.name) is None:
            self._sanctions.check_welcome(name=account.name)
            check_saving(self._store)
            reopened = self._sessions.open(account.player_id, account.name, hashed)
            await self._save(reopened)
            await self._recall_mutes(reopened)
        if (session := self._sessions.with_token(token)) is None:
            raise Refusal(UNKNOWN_TOKEN)
        return session

    async def _admit_with_new_token(
        self, session: Session, connection: Connection, is_new: bool = False
    ) -> None:
        token = self._sessions.new_token(session)
        session.arriving = True
        try:
            await self._save(session, *self._device_of(session, connection))
            if not is_new:
                await self._recall_mutes(session)
        finally:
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
        if session.muted:
            list_muted(session)
        self._notices.greet(session)
        table = self._lobby.table_of(session)
        for listener in self.on_arrival:
            listener(session)
        if table is not None and session.table_id == table.id:
            table.came_back(session)

    def _device_of(self, session: Session, connection: Connection) -> list[GuestKeySaved]:
        return [] if self._accounts.is_registered(session.name) else device_of(session, connection)

    async def _recall_mutes(self, session: Session) -> None:
        names = await self._store.mutes_of(session.player_id)
        if session.connection is None:
            session.muted = by_key(names)

    def _save(self, session: Session, *keys: GuestKeySaved) -> Deferred[None]:
        assert session.token_hash is not None
        stored = SessionSaved(session.player_id, session.name, session.token_hash)
        return saved(self._store, stored, *keys)
