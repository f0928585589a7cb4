"""Registered names and their passwords."""

from collections.abc import Callable, Iterable

from marias.games import Refusal, Rule
from marias.hall.lobby import BOT_NAME
from marias.hall.passwords import hashed, matches
from marias.hall.rate import RateLimit
from marias.hall.session import Connection, Session
from marias.hall.storage import AccountDeleted, AccountSaved, check_saving, saved
from marias.hall.venue import Venue
from marias.wire.replies import Account, AccountState
from marias.wire.text import RESERVED_NAME, Password, name_key

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 128
GUESS_BURST, GUESS_SECONDS = 5, 60
ADDRESS_BURST, ADDRESS_SECONDS = 60, 2

BAD_PASSWORD = Rule("badPassword", "a password has 8 to 128 characters")
WRONG_PASSWORD = Rule("wrongPassword", "wrong name or password")
TOO_MANY_TRIES = Rule("tooManyTries", "too many tries, so wait a minute")
ALREADY_REGISTERED = Rule("alreadyRegistered", "your name is already registered")
NOT_REGISTERED = Rule("notRegistered", "that name is not registered")
NAME_LOST = Rule("nameLost", "your session ended before the password was saved")


class Accounts:
    def __init__(self, venue: Venue, find_session: Callable[[str], Session | None]) -> None:
        self._store, self._hashing, self._find_session = venue.store, venue.hashing, find_session
        self._keys: set[str] = set()
        # Guesses count by name and address together, so that a stranger cannot lock an owner out.
        self._guesses = RateLimit(venue.clock, GUESS_BURST, GUESS_SECONDS)
        self._hashes = RateLimit(venue.clock, ADDRESS_BURST, ADDRESS_SECONDS)

    def __len__(self) -> int:
        return len(self._keys)

    def restore(self, names: Iterable[str]) -> None:
        self._keys.update(map(name_key, names))

    def is_registered(self, name: str) -> bool:
        return name_key(name) in self._keys

    async def authenticate(self, connection: Connection, name: str, password: Password) -> str:
        """Returns the name as it was registered."""
        guesser = (name_key(name), connection.address)
        self._throttle(connection)
        if not self._guesses.allows(guesser):
            raise Refusal(TOO_MANY_TRIES)
        account = await self._store.account(name)
        if account is None:
            raise Refusal(WRONG_PASSWORD)
        is_right: bool = await self._hashing(matches, account.password_hash, password.plain)
        if not is_right:
            raise Refusal(WRONG_PASSWORD)
        self._guesses.forget(guesser)
        return account.name

    async def register(self, session: Session, connection: Connection, password: Password) -> None:
        if self.is_registered(session.name):
            raise Refusal(ALREADY_REGISTERED)
        if BOT_NAME.fullmatch(session.key):
            raise Refusal(RESERVED_NAME, session.name)
        self._throttle(connection)
        await self._set_password(session, password)
        session.tell(Account(AccountState.REGISTERED))

    async def change_password(
        self, session: Session, connection: Connection, old: Password, new: Password
    ) -> None:
        await self._authenticate_again(session, connection, old)
        await self._set_password(session, new)
        session.tell(Account(AccountState.CHANGED))

    async def delete(self, session: Session, connection: Connection, password: Password) -> None:
        await self._authenticate_again(session, connection, password)
        check_saving(self._store)
        self._keys.discard(session.key)
        await saved(self._store, AccountDeleted(session.name))
        session.tell(Account(AccountState.DELETED))

    async def reset_password(self, name: str, password: str) -> None:
        account = await self._store.account(name)
        if account is None:
            raise Refusal(NOT_REGISTERED, name)
        secret = await self._hashing(hashed, password)
        check_saving(self._store)
        await saved(self._store, AccountSaved(account.name, secret, token_hash=None))

    async def _authenticate_again(
        self, session: Session, connection: Connection, password: Password
    ) -> None:
        if not self.is_registered(session.name):
            raise Refusal(NOT_REGISTERED, session.name)
        await self.authenticate(connection, session.name, password)

    async def _set_password(self, session: Session, password: Password) -> None:
        if not SHORTEST_PASSWORD <= len(password.plain) <= LONGEST_PASSWORD:
            raise Refusal(BAD_PASSWORD)
        secret = await self._hashing(hashed, password.plain)
        if self._find_session(session.name) is not session:
            raise Refusal(NAME_LOST)
        check_saving(self._store)
        self._keys.add(session.key)
        await saved(self._store, AccountSaved(session.name, secret, session.token_hash))

    def _throttle(self, connection: Connection) -> None:
        if not connection.local and not self._hashes.allows(connection.address):
            raise Refusal(TOO_MANY_TRIES)
