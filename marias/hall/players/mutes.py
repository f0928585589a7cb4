"""Whom a player does not want to read. The list is the player's, and is stored with them."""

from collections.abc import Iterable

from marias.games import Refusal, Rule
from marias.hall.players.session import Session
from marias.hall.storage import ChangeLog, MutesSaved, saved
from marias.protocol.content import checked_name, name_key
from marias.protocol.replies import MutedAre

MAX_MUTED = 100

TOO_MANY_MUTED = Rule("tooManyMuted", "you cannot mute more players")


class Mutes:
    def __init__(self, store: ChangeLog) -> None:
        self._store = store

    async def mute(self, session: Session, typed: str) -> None:
        name = checked_name(typed)
        muted = by_key([*session.muted.values(), name])
        if len(muted) > MAX_MUTED:
            raise Refusal(TOO_MANY_MUTED)
        await self._change(session, muted)

    async def unmute(self, session: Session, typed: str) -> None:
        key = name_key(typed)
        await self._change(session, {k: name for k, name in session.muted.items() if k != key})

    async def _change(self, session: Session, muted: dict[str, str]) -> None:
        if muted != session.muted:
            session.muted = muted
            stored = saved(self._store, MutesSaved(session.player_id, tuple(muted.values())))
            # A disk that fails is no reason to go on reading someone.
            if self._store.trouble is None:
                await stored
        list_muted(session)


def list_muted(session: Session) -> None:
    session.tell(MutedAre(tuple(session.muted.values())))


def by_key(names: Iterable[str]) -> dict[str, str]:
    return {name_key(name): name for name in names}
