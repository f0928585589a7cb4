"""Hands each command of a named player to the part of the hall that carries it out."""

from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from twisted.internet.defer import Deferred

from marias.hall.hall import Hall
from marias.hall.players.mutes import list_muted
from marias.hall.players.session import Connection, Session
from marias.hall.table import requests
from marias.hall.table.table import Table
from marias.protocol import commands as c
from marias.protocol.replies import Farewell

Work = Deferred[None] | Coroutine[Deferred[Any], Any, None] | None
"""What is left to do of a command. The connection's next line waits for it."""


class Caller(NamedTuple):
    hall: Hall
    connection: Connection
    session: Session

    @property
    def table(self) -> Table:
        """The state table lets a table's commands through only when there is one."""
        assert self.session.table is not None
        return self.session.table


ANSWERED_LATER = frozenset({c.AskHint, c.AskReview})
"""These take long, so the connection's next lines do not wait for them."""

HANDLERS: dict[type[c.Command], Callable[[Caller, Any], Work]] = {
    c.Quit: lambda by, _: by.hall.sessions.end(by.session, Farewell.QUIT),
    c.Info: lambda by, it: by.connection.send(by.table.broadcaster.info(by.session, it.topic)),
    c.AddEntropy: lambda by, it: requests.add_entropy(by.table, by.session, it.entropy),
    c.ListGames: lambda by, _: by.hall.lobby.offer_games(by.session),
    c.ListTables: lambda by, _: by.hall.lobby.list_tables(by.session),
    c.ListPlayers: lambda by, _: by.hall.sessions.list_present(by.session),
    c.Create: lambda by, it: by.hall.lobby.create(by.session, it.game, it.options),
    c.QuickMatch: lambda by, it: by.hall.lobby.quick_match(by.session, it.game),
    c.Join: lambda by, it: by.hall.lobby.join(by.session, by.hall.lobby.table(it.table)),
    c.Watch: lambda by, it: requests.watch(by.hall.lobby.table(it.table), by.session),
    c.AddBot: lambda by, it: by.hall.lobby.add_bot(by.table, it.level or c.Level.NORMAL, it.seat),
    c.RemoveBot: lambda by, it: requests.remove_bot(by.table, by.session, it.name),
    c.StartEarly: lambda by, _: requests.start_early(by.table, by.session),
    c.Leave: lambda by, _: requests.leave(by.table, by.session),
    c.ChatTable: lambda by, it: by.hall.chat.to_table(by.session, by.table, it.text),
    c.ChatLobby: lambda by, it: by.hall.chat.to_lobby(by.session, it.text),
    c.ChatTo: lambda by, it: by.hall.chat.to_player(by.session, it.name, it.text),
    c.Mute: lambda by, it: by.hall.mutes.mute(by.session, it.name),
    c.Unmute: lambda by, it: by.hall.mutes.unmute(by.session, it.name),
    c.ListMuted: lambda by, _: list_muted(by.session),
    c.Register: lambda by, it: by.hall.accounts.register(by.session, by.connection, it.password),
    c.ChangePassword: lambda by, it: by.hall.accounts.change_password(
        by.session, by.connection, it.old, it.new
    ),
    c.DeleteAccount: lambda by, it: by.hall.accounts.delete(by.session, by.connection, it.password),
    c.ListKeys: lambda by, _: by.hall.accounts.list_keys(by.session),
    c.TieKey: lambda by, it: by.hall.accounts.tie_key(
        by.session, by.connection, it.fingerprint, it.password
    ),
    c.UntieKey: lambda by, it: by.hall.accounts.untie_key(by.session, it.fingerprint),
    c.ListDeals: lambda by, it: by.hall.history.list_deals(by.session, it.name, it.before),
    c.ShowDeal: lambda by, it: by.hall.history.show_deal(by.session, it.deal),
    c.ShowStats: lambda by, it: by.hall.history.show_statistics(by.session, it.name),
    c.AskHint: lambda by, _: by.hall.coaching.hint(by.session, by.table),
    c.AskReview: lambda by, it: by.hall.coaching.review(by.session, it.deal),
    c.ShowTop: lambda by, it: by.hall.history.show_leaders(
        by.session, by.hall.lobby.plugin(it.game).game.name
    ),
}
