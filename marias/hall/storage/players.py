"""Sessions, accounts, keys and what the operator has decided about players."""

from typing import NamedTuple


class SessionSaved(NamedTuple):
    player_id: str
    name: str
    token_hash: str


class SessionEnded(NamedTuple):
    """Unless it is `revoked`, the token of a registered name still opens a new session."""

    player_id: str
    revoked: bool


class AccountSaved(NamedTuple):
    player_id: str
    name: str
    password_hash: str
    token_hash: str | None


class AccountDeleted(NamedTuple):
    player_id: str


class KeyTied(NamedTuple):
    player_id: str
    fingerprint: str


class KeysUntied(NamedTuple):
    """One SSH key of an account, or all of them."""

    player_id: str
    fingerprint: str | None = None


class GuestKeySaved(NamedTuple):
    """A device key's hash or an SSH key's fingerprint. It goes when the guest registers."""

    player_id: str
    name: str
    key: str


class MutesSaved(NamedTuple):
    """All the names that a player mutes."""

    player_id: str
    names: tuple[str, ...]


class TokenBanned(NamedTuple):
    """The ban of this name has voided the token. It is remembered until the ban is lifted."""

    token_hash: str
    name_key: str


class Sanction(NamedTuple):
    """A ban or a mute. It replaces an earlier one of the same `kind` and `subject`."""

    kind: str
    subject: str
    reason: str
    until: int | None
    """In seconds since 1970. `None` is for ever."""


class SanctionLifted(NamedTuple):
    kind: str
    subject: str


class MotdSet(NamedTuple):
    """The message of the day, which may be empty."""

    text: str
