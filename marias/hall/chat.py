"""Talk at a table, in the lobby and in private."""

from collections.abc import Callable, Iterable

from twisted.internet.interfaces import IReactorTime

from marias.games import Event, Refusal, Rule, Text
from marias.hall.limits.quotas import LOBBY_CHAT, Quotas
from marias.hall.limits.rate import RateLimit
from marias.hall.lobby.lobby import Lobby
from marias.hall.moderation.sanctions import SanctionKind, Sanctions, details_of
from marias.hall.players.session import Session
from marias.hall.players.sessions import Sessions
from marias.hall.table import Table
from marias.protocol import replies
from marias.protocol.content import printable
from marias.protocol.grammar import render

BURST, SECONDS_A_MESSAGE = 8, 2
DELIVERY_BURST, SECONDS_A_DELIVERY = 100_000, 1 / 10_000
"""Of lobby messages in all, since each reader costs a write."""
SEARCH_COST = 0.1
"""Of asking whether one player is in the lobby, as a share of a delivery."""

EMPTY = Rule("emptyMessage", "the message is empty")
TOO_FAST = Rule("chatTooFast", "you are writing too fast")
LOBBY_BUSY = Rule("lobbyBusy", "too much is being written in the lobby, so wait a little")
NOT_HERE = Rule("notHere", "nobody of that name can be written to now")
SPECTATOR = Rule("spectator", "spectators cannot write to players during a deal")
SILENCED = Rule("silenced", "the operator has muted you")
SAME_CARDS = Rule("sameCards", "you cannot write there while others have yet to play your cards")


class Chat:
    def __init__(
        self,
        clock: IReactorTime,
        sessions: Sessions,
        lobby: Lobby,
        sanctions: Sanctions,
        quotas: Quotas,
        sealed_group_of: Callable[[str], str | None],
    ) -> None:
        """`sealed_group_of` gives the duplicate round that a player id is in, until it ends."""
        self._sealed_group_of = sealed_group_of
        self._sessions, self._lobby, self._sanctions = sessions, lobby, sanctions
        self._rate = RateLimit(clock, BURST, SECONDS_A_MESSAGE)
        self._quotas = quotas
        self._deliveries = RateLimit(clock, DELIVERY_BURST, SECONDS_A_DELIVERY)

    def to_table(self, sender: Session, table: Table, text: str) -> None:
        if sender.watching and table.summary.in_deal:
            raise Refusal(SPECTATOR)
        is_elsewhere = table.plan.seal is None and self._sealed_group_of(sender.player_id)
        if is_elsewhere:
            self._check_apart(sender, table.listeners)
        message = replies.TableChat(sender.name, self._checked(sender, text))
        _deliver(sender, message, table.listeners)
        # What is noted is told to whoever comes later.
        if not is_elsewhere:
            table.note_chat(sender, message.text)

    def to_lobby(self, sender: Session, text: str) -> None:
        table = self._lobby.table_of(sender)
        if self._sealed_group_of(sender.player_id) or (table and table.plan.seal):
            raise Refusal(SAME_CARDS)
        message = replies.LobbyChat(sender.name, self._checked(sender, text))
        self._quotas.spend(LOBBY_CHAT, sender.calling_from)
        present = self._sessions.present
        self._charge_lobby(sender, len(present) * SEARCH_COST)
        readers = [s for s in present if s.table_id is None or s is sender]
        self._charge_lobby(sender, len(readers))
        _deliver(sender, message, readers)

    def to_player(self, sender: Session, name: str, text: str) -> None:
        reader = self._sessions.find(name)
        if reader is None or reader.connection is None or reader.classic:
            raise Refusal(NOT_HERE, name[:20])
        table = self._lobby.table_of(reader) if reader.seated else None
        if sender.watching and table and table.id == sender.table_id and table.summary.in_deal:
            raise Refusal(SPECTATOR)
        self._check_apart(sender, [reader])
        checked = self._checked(sender, text)
        _deliver(sender, replies.PrivateChat(sender.name, checked), [reader])
        sender.tell(replies.PrivateChatSent(reader.name, checked))

    def _check_apart(self, sender: Session, readers: Iterable[Session]) -> None:
        """Refuses if a reader plays the same duplicate round as the sender."""
        if (group := self._sealed_group_of(sender.player_id)) and any(
            self._sealed_group_of(reader.player_id) == group
            for reader in readers
            if reader is not sender
        ):
            raise Refusal(SAME_CARDS)

    def _charge_lobby(self, sender: Session, deliveries: float) -> None:
        if sender.calling_from and not self._deliveries.allows("lobby", deliveries):
            raise Refusal(LOBBY_BUSY)

    def _checked(self, sender: Session, text: str) -> Text:
        if mute := self._sanctions.find(SanctionKind.MUTE, sender.key):
            raise Refusal(SILENCED, details_of(mute))
        clean = printable(text).strip()
        if not clean:
            raise Refusal(EMPTY)
        if sender.calling_from and not self._rate.allows(sender.key):
            raise Refusal(TOO_FAST)
        return Text(clean)


def _deliver(sender: Session, message: Event, readers: Iterable[Session]) -> None:
    line = render(message)
    for reader in readers:
        if sender.key not in reader.muted:
            reader.send(line)
