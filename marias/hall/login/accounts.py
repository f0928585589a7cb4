"""Registered names, their passwords and their SSH keys."""

import re
from collections.abc import Callable, Mapping

from marias.games import Refusal, Rule
from marias.hall.limits.addresses import household_of
from marias.hall.limits.quotas import HASHING, REGISTERING, TOO_MANY_TRIES, Quotas
from marias.hall.limits.rate import RateLimit
from marias.hall.lobby.lobby import BOT_NAME
from marias.hall.login.passwords import hashed, matches
from marias.hall.players.lookalikes import LOOKALIKE, Lookalikes, skeletons
from marias.hall.players.session import Connection, Session
from marias.hall.services import Services
from marias.hall.storage import (
    AccountDeleted,
    AccountSaved,
    GuestKeySaved,
    KeysUntied,
    KeyTied,
    check_saving,
    saved,
)
from marias.protocol.content import RESERVED_NAME, Password, name_key
from marias.protocol.replies import Account, AccountState, KeysListed

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 128
GUESS_BURST, GUESS_SECONDS = 5, 60
MAX_KEYS = 10
_BOT_SKELETON = re.compile(r"robot-[ol2-9]+")
"""In a skeleton, 0 and 1 stand as letters."""
FINGERPRINT = re.compile(r"SHA256:[A-Za-z0-9+/]{43}")

BAD_PASSWORD = Rule("badPassword", "a password has 8 to 128 characters")
WRONG_PASSWORD = Rule("wrongPassword", "wrong name or password")
ALREADY_REGISTERED = Rule("alreadyRegistered", "your name is already registered")
NOT_REGISTERED = Rule("notRegistered", "that name is not registered")
NAME_LOST = Rule("nameLost", "your session ended before the password was saved")
BAD_KEY = Rule("badKey", "a key is named by its SHA256 fingerprint, as ssh-keygen -l prints it")
TOO_MANY_KEYS = Rule("tooManyKeys", "an account has at most 10 keys")
NO_SUCH_KEY = Rule("noSuchKey", "that key is not tied to your account")


class Accounts:
    def __init__(
        self, services: Services, find_session: Callable[[str], Session | None], quotas: Quotas
    ) -> None:
        self._store, self._hashing, self._find_session = (
            services.store,
            services.hashing,
            find_session,
        )
        self._names: dict[str, str] = {}
        """By player id."""
        self._ids_by_key: dict[str, str] = {}
        self._lookalikes = Lookalikes()
        # Guesses count by name and address together, so that a stranger cannot lock an owner out.
        self._guesses = RateLimit(services.clock, GUESS_BURST, GUESS_SECONDS)
        self._quotas = quotas

    def __len__(self) -> int:
        return len(self._names)

    def restore(self, names: Mapping[str, str]) -> None:
        for player_id, name in names.items():
            self._add(player_id, name)

    def id_of(self, name: str) -> str | None:
        return self._ids_by_key.get(name_key(name))

    async def player_named(self, name: str) -> str:
        """The id of whoever has the name, or else had it last. It is empty if nobody had."""
        if (holder := self._find_session(name)) is not None:
            return holder.player_id
        return self.id_of(name) or await self._store.last_player_named(name) or ""

    def is_registered(self, name: str) -> bool:
        return name_key(name) in self._ids_by_key

    def is_account(self, player_id: str) -> bool:
        return player_id in self._names

    def check_distinct(self, name: str) -> None:
        """Refuse a name that could pass for the server's, a bot's or a registered one."""
        looks = skeletons(name)
        apes_a_bot = any(map(_BOT_SKELETON.fullmatch, looks)) and not BOT_NAME.fullmatch(
            name_key(name)
        )
        if "server" in looks or apes_a_bot:
            raise Refusal(RESERVED_NAME, name)
        if self._lookalikes.of(name):
            raise Refusal(LOOKALIKE)

    async def authenticate(
        self, connection: Connection, name: str, password: Password
    ) -> AccountSaved:
        guesser = (name_key(name), household_of(connection.address))
        self._quotas.spend(HASHING, connection.household)
        if not self._guesses.allows(guesser):
            raise Refusal(TOO_MANY_TRIES)
        account = await self.find(name)
        if account is None:
            raise Refusal(WRONG_PASSWORD)
        is_right: bool = await self._hashing(matches, account.password_hash, password.plain)
        # Meanwhile the account may have been deleted, and its name taken by another.
        if not is_right or not self.is_account(account.player_id):
            raise Refusal(WRONG_PASSWORD)
        self._guesses.forget(guesser)
        return account

    async def find(self, name: str) -> AccountSaved | None:
        player_id = self.id_of(name)
        return None if player_id is None else await self._store.account(player_id)

    async def register(self, session: Session, connection: Connection, password: Password) -> None:
        if self.is_registered(session.name):
            raise Refusal(ALREADY_REGISTERED)
        if BOT_NAME.fullmatch(session.key):
            raise Refusal(RESERVED_NAME, session.name)
        self.check_distinct(session.name)
        _check_length(password)
        self._quotas.spend(HASHING, connection.household)
        self._quotas.spend(REGISTERING, connection.household)
        await self._set_password(session, password)
        session.tell(Account(AccountState.REGISTERED))

    async def change_password(
        self, session: Session, connection: Connection, old: Password, new: Password
    ) -> None:
        await self._authenticate_again(session, connection, old)
        _check_length(new)
        await self._set_password(session, new)
        session.tell(Account(AccountState.CHANGED))

    async def delete(self, session: Session, connection: Connection, password: Password) -> None:
        await self._authenticate_again(session, connection, password)
        check_saving(self._store)
        if session.connection is not connection:
            raise Refusal(NAME_LOST)
        del self._names[session.player_id], self._ids_by_key[session.key]
        self._lookalikes.remove(session.name)
        session.muted = {}
        await saved(self._store, AccountDeleted(session.player_id), *device_of(session, connection))
        session.tell(Account(AccountState.DELETED))

    async def reset_password(self, name: str, password: str) -> None:
        secret = await self._hashing(hashed, password)
        if (player_id := self.id_of(name)) is None:
            raise Refusal(NOT_REGISTERED, name)
        check_saving(self._store)
        reset = AccountSaved(player_id, self._names[player_id], secret, token_hash=None)
        await saved(self._store, reset, KeysUntied(player_id))

    async def list_keys(self, session: Session) -> None:
        session.tell(KeysListed(await self._store.keys_of(session.player_id)))

    async def tie_key(
        self, session: Session, connection: Connection, fingerprint: str, password: Password
    ) -> None:
        """It takes the password, or a stolen token could be made to last for ever."""
        if not FINGERPRINT.fullmatch(fingerprint):
            raise Refusal(BAD_KEY)
        await self._authenticate_again(session, connection, password)
        if len({*await self._store.keys_of(session.player_id), fingerprint}) > MAX_KEYS:
            raise Refusal(TOO_MANY_KEYS)
        if session.connection is not connection:
            raise Refusal(NAME_LOST)
        await self._change_keys(session, KeyTied(session.player_id, fingerprint))

    async def untie_key(self, session: Session, fingerprint: str) -> None:
        if fingerprint not in await self._store.keys_of(session.player_id):
            raise Refusal(NO_SUCH_KEY)
        await self._change_keys(session, KeysUntied(session.player_id, fingerprint))

    async def _change_keys(self, session: Session, change: KeyTied | KeysUntied) -> None:
        check_saving(self._store)
        await saved(self._store, change)
        await self.list_keys(session)

    async def _authenticate_again(
        self, session: Session, connection: Connection, password: Password
    ) -> None:
        if not self.is_registered(session.name):
            raise Refusal(NOT_REGISTERED, session.name)
        await self.authenticate(connection, session.name, password)

    async def _set_password(self, session: Session, password: Password) -> None:
        secret = await self._hashing(hashed, password.plain)
        if self._find_session(session.name) is not session:
            raise Refusal(NAME_LOST)
        check_saving(self._store)
        if not self.is_account(session.player_id):
            self._add(session.player_id, session.name)
        account = AccountSaved(session.player_id, session.name, secret, session.token_hash)
        await saved(self._store, account)

    def _add(self, player_id: str, name: str) -> None:
        self._names[player_id], self._ids_by_key[name_key(name)] = name, player_id
        self._lookalikes.add(name)


def device_of(guest: Session, connection: Connection) -> list[GuestKeySaved]:
    """What must be stored for the connection's device to be known as this guest's."""
    key = connection.device_hash
    return [] if key is None else [GuestKeySaved(guest.player_id, guest.name, key)]


def _check_length(password: Password) -> None:
    if not SHORTEST_PASSWORD <= len(password.plain) <= LONGEST_PASSWORD:
        raise Refusal(BAD_PASSWORD)
