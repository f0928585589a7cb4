"""The operator's bans and mutes: which are in force, and whom they meet."""

import time
from collections.abc import Callable, Iterable
from enum import StrEnum

from marias.games import Rule
from marias.hall.limits.addresses import around
from marias.hall.players.session import Dismissal
from marias.hall.storage import ChangeLog, Sanction, SanctionLifted, TokenBanned
from marias.protocol.content import name_key
from marias.protocol.replies import Farewell

BANNED = Rule("banned", "you are banned from this server")


class SanctionKind(StrEnum):
    """They are stored, so their spelling is fixed. A subject is a name's key or a network."""

    NAME = "name"
    ADDRESS = "address"
    MUTE = "mute"


class Sanctions:
    def __init__(self, wall_time: Callable[[], float], store: ChangeLog) -> None:
        self._wall_time, self._store = wall_time, store
        self._all: dict[tuple[str, str], Sanction] = {}
        self._prefixes: set[int] = set()
        """The sizes of the banned networks, so that a check takes one look-up for each."""
        self._banned_tokens: dict[str, str] = {}
        """The key of the banned name, by its token's hash."""

    def restore(self, stored: Iterable[Sanction], tokens: Iterable[TokenBanned]) -> None:
        self._banned_tokens.update(tokens)
        for sanction in stored:
            self._note(sanction)

    def impose(self, sanction: Sanction) -> None:
        self._note(sanction)
        self._store.save([sanction], lambda: None)

    def note_token(self, token_hash: str, ban: Sanction) -> None:
        """The ban of a name voids this token, and whoever resumes with it is to hear why."""
        self._banned_tokens[token_hash] = ban.subject
        self._store.save([TokenBanned(token_hash, ban.subject)], lambda: None)

    def check_token(self, token_hash: str) -> None:
        self.check_welcome(name=self._banned_tokens.get(token_hash, ""))

    def lift(self, sanction: Sanction) -> None:
        del self._all[sanction.kind, sanction.subject]
        if sanction.kind == SanctionKind.NAME:
            tokens = self._banned_tokens.items()
            self._banned_tokens = {token: key for token, key in tokens if key != sanction.subject}
        self._store.save([SanctionLifted(sanction.kind, sanction.subject)], lambda: None)

    def in_force(self, *kinds: SanctionKind) -> list[Sanction]:
        known = [key for key in sorted(self._all) if key[0] in kinds]
        return [sanction for key in known if (sanction := self.find(*key))]

    def find(self, kind: str, subject: str) -> Sanction | None:
        sanction = self._all.get((kind, subject))
        if sanction and sanction.until is not None and sanction.until <= self._wall_time():
            self.lift(sanction)
            return None
        return sanction

    def check_welcome(self, address: str = "", name: str = "") -> None:
        networks = filter(None, (around(address, prefix) for prefix in self._prefixes))
        for key in (
            (SanctionKind.NAME, name_key(name)),
            *((SanctionKind.ADDRESS, net) for net in networks),
        ):
            if ban := self.find(*key):
                raise dismissal_for(ban)

    def _note(self, sanction: Sanction) -> None:
        self._all[sanction.kind, sanction.subject] = sanction
        if sanction.kind == SanctionKind.ADDRESS:
            self._prefixes.add(int(sanction.subject.partition("/")[2]))


def dismissal_for(ban: Sanction) -> Dismissal:
    return Dismissal(BANNED, details_of(ban), Farewell.BANNED)


def details_of(sanction: Sanction) -> str:
    """What the player is told."""
    if sanction.until is None:
        return sanction.reason
    until = time.strftime("until %Y-%m-%d %H:%M UTC", time.gmtime(sanction.until))
    return f"{sanction.reason} ({until})" if sanction.reason else until
