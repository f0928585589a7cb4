"""One row for each command: the states that accept it, its quota, and what carries it out."""

from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, Protocol

from msgspec import Struct
from twisted.internet.defer import Deferred

from marias import __version__
from marias.frontends.line.states import ConnectionState
from marias.frontends.line.throttle import Cost
from marias.games import Event, Refusal, Rule
from marias.hall.hall import Hall
from marias.hall.players.mutes import list_muted
from marias.hall.players.session import Connection, Session
from marias.hall.table import Table
from marias.hall.tournaments.handlers import TournamentHandlers
from marias.protocol import commands as c
from marias.protocol import tournament as t
from marias.protocol.content import DIALECT
from marias.protocol.daily import PlayDaily, ShowDaily
from marias.protocol.replies import Farewell, Greeting, Pong

OLD_DIALECT = Rule("oldDialect", "serv hello is for dialect 2 and later")

GREETING, NAMING = {ConnectionState.GREETING}, {ConnectionState.NAMING}
RESUMING, LOBBY = {ConnectionState.RESUMING}, {ConnectionState.LOBBY}
SEATED = {ConnectionState.SEATED}
AT_TABLE = SEATED | {ConnectionState.WATCHING}
NAMED = LOBBY | AT_TABLE

Work = Deferred[None] | Coroutine[Deferred[Any], Any, None] | None
"""What is left to do of a command."""


class CallingConnection(Connection, Protocol):
    pings: bool

    def tell(self, event: Event) -> None: ...


class Caller(Struct, frozen=True):
    """A row's states ensure that there is a session, or a table, if its handler asks for one."""

    hall: Hall
    connection: CallingConnection

    @property
    def session(self) -> Session:
        assert self.connection.session is not None
        return self.connection.session

    @property
    def table(self) -> Table:
        table = self.hall.lobby.table_of(self.session)
        assert table is not None
        return table

    @property
    def tournaments(self) -> TournamentHandlers:
        return self.hall.tournament_handlers


class Route(NamedTuple):
    states: set[ConnectionState]
    cost: Cost
    handler: Callable[[Caller, Any], Work]
    answered_later: bool = False
    """It takes long, so the connection's next lines do not wait for it."""


async def _show_deal(by: Caller, command: c.ShowDeal) -> None:
    """A shared link leads here before any name is given."""
    session = by.connection.session
    lines = await by.hall.history.deal_lines(session.player_id if session else "", command.deal)
    (session or by.connection).send(lines)


def _greet(by: Caller, hello: c.Hello) -> None:
    if hello.dialect < DIALECT:
        raise Refusal(OLD_DIALECT)
    by.connection.classic = False
    by.connection.tell(Greeting(DIALECT, f"marias/{__version__}"))


def _pong(by: Caller, _: c.Ping) -> None:
    by.connection.pings = True
    by.connection.tell(Pong())


def _take_name(by: Caller, command: c.NewClient | c.ChangeName) -> Work:
    return by.hall.login.take_name(by.connection, command.name or "")


async def _retry(by: Caller, command: c.Retry) -> None:
    session = by.session
    record, seat = await by.hall.history.own_record(session, command.deal)
    # While the deal was read, the player may have gone, or sat down through another connection.
    if session.connection is by.connection and session.table_id is None:
        await by.hall.lobby.retry(session, record, seat, command.step)


def _offer_games(by: Caller, _: c.ListGames) -> None:
    by.tournaments.offer_terms(by.session)
    by.hall.lobby.offer_games(by.session)


async def _create_tournament(by: Caller, command: t.CreateTournament) -> None:
    await by.hall.tournaments.create(by.session, command.game, command.settings)


ROWS: dict[type[c.Command], Route] = {
    c.Hello: Route(GREETING | RESUMING, Cost.LINE, _greet),
    c.NewClient: Route(GREETING | NAMING, Cost.LINE, _take_name),
    c.ChangeName: Route(GREETING | NAMING, Cost.LINE, _take_name),
    c.LogIn: Route(NAMING, Cost.LINE,
        lambda by, it: by.hall.login.log_in(by.connection, it.name, it.password)),
    c.Resume: Route(NAMING | RESUMING, Cost.LINE,
        lambda by, it: by.hall.login.resume(by.connection, it.token)),
    c.NameDevice: Route(NAMING | RESUMING, Cost.LINE,
        lambda by, it: by.hall.login.note_device(by.connection, it.key)),
    c.Ping: Route(NAMING | RESUMING | NAMED, Cost.LINE, _pong),
    c.Quit: Route(NAMED, Cost.LINE, lambda by, _: by.hall.sessions.end(by.session, Farewell.QUIT)),
    c.Move: Route(SEATED, Cost.MOVE, lambda by, it: by.table.move(by.session, it.answer or "")),
    c.Info: Route(AT_TABLE, Cost.LINE,
        lambda by, it: by.connection.send(by.table.info(by.session, it.topic))),
    c.AddEntropy: Route(SEATED, Cost.LINE,
        lambda by, it: by.table.add_entropy(by.session, it.entropy)),
    c.ListGames: Route(NAMED, Cost.LOOK_UP, _offer_games),
    c.ListTables: Route(NAMED, Cost.LOOK_UP, lambda by, _: by.hall.lobby.list_tables(by.session)),
    c.ListPlayers: Route(NAMED, Cost.LOOK_UP,
        lambda by, _: by.hall.sessions.list_present(by.session)),
    c.Create: Route(LOBBY, Cost.SEATING,
        lambda by, it: by.hall.lobby.create(by.session, it.game, it.options)),
    c.QuickMatch: Route(LOBBY, Cost.SEATING,
        lambda by, it: by.hall.lobby.quick_match(by.session, it.game)),
    c.Join: Route(LOBBY, Cost.SEATING,
        lambda by, it: by.hall.lobby.join(by.session, by.hall.lobby.table(it.table))),
    c.Watch: Route(LOBBY, Cost.SEATING,
        lambda by, it: by.hall.lobby.table(it.table).watch(by.session)),
    c.AddBot: Route(SEATED, Cost.SEATING,
        lambda by, it: by.hall.lobby.add_bot(by.table, it.level or c.Level.NORMAL, it.seat)),
    c.RemoveBot: Route(SEATED, Cost.LINE, lambda by, it: by.table.remove_bot(by.session, it.name)),
    c.StartEarly: Route(SEATED, Cost.LINE, lambda by, _: by.table.start_early(by.session)),
    c.Leave: Route(AT_TABLE, Cost.LINE, lambda by, _: by.table.ask_to_leave(by.session)),
    c.ListAdjourned: Route(NAMED, Cost.LOOK_UP,
        lambda by, _: by.hall.lobby.adjourned.show(by.session)),
    c.CallLastRound: Route(SEATED, Cost.LINE, lambda by, _: by.table.call_last_round(by.session)),
    c.Adjourn: Route(SEATED, Cost.LOOK_UP,
        lambda by, _: by.hall.lobby.adjourned.adjourn(by.session, by.table)),
    c.EndMatch: Route(SEATED, Cost.LINE, lambda by, _: by.table.end_match(by.session)),
    c.Rematch: Route(SEATED, Cost.LINE, lambda by, _: by.table.rematch(by.session)),
    c.Claim: Route(SEATED, Cost.LINE, lambda by, _: by.table.claim(by.session)),
    c.GiveUp: Route(SEATED, Cost.LINE, lambda by, _: by.table.give_up(by.session)),
    c.Retry: Route(LOBBY, Cost.QUERY, _retry),
    c.ChatTable: Route(AT_TABLE, Cost.LINE,
        lambda by, it: by.hall.chat.to_table(by.session, by.table, it.text)),
    c.ChatLobby: Route(NAMED, Cost.LINE, lambda by, it: by.hall.chat.to_lobby(by.session, it.text)),
    c.ChatTo: Route(NAMED, Cost.LINE,
        lambda by, it: by.hall.chat.to_player(by.session, it.name, it.text)),
    c.Mute: Route(NAMED, Cost.LINE, lambda by, it: by.hall.mutes.mute(by.session, it.name)),
    c.Unmute: Route(NAMED, Cost.LINE, lambda by, it: by.hall.mutes.unmute(by.session, it.name)),
    c.ListMuted: Route(NAMED, Cost.LINE, lambda by, _: list_muted(by.session)),
    c.Register: Route(NAMED, Cost.LINE,
        lambda by, it: by.hall.accounts.register(by.session, by.connection, it.password)),
    c.ChangePassword: Route(NAMED, Cost.LINE,
        lambda by, it: by.hall.accounts.change_password(by.session, by.connection, it.old, it.new)),
    c.DeleteAccount: Route(NAMED, Cost.LINE,
        lambda by, it: by.hall.accounts.delete(by.session, by.connection, it.password)),
    c.ListKeys: Route(NAMED, Cost.QUERY, lambda by, _: by.hall.accounts.list_keys(by.session)),
    c.TieKey: Route(NAMED, Cost.LINE,
        lambda by, it: by.hall.accounts.tie_key(
            by.session, by.connection, it.fingerprint, it.password)),
    c.UntieKey: Route(NAMED, Cost.LINE,
        lambda by, it: by.hall.accounts.untie_key(by.session, it.fingerprint)),
    c.ListDeals: Route(NAMED, Cost.QUERY,
        lambda by, it: by.hall.history.list_deals(by.session, it.name, it.before)),
    c.ShowDeal: Route(NAMING | NAMED, Cost.QUERY, _show_deal),
    c.ListMatches: Route(NAMED, Cost.QUERY,
        lambda by, it: by.hall.history.list_matches(by.session, it.name, it.before)),
    c.ShowSheet: Route(NAMED, Cost.QUERY,
        lambda by, it: by.hall.history.show_sheet(by.session, it.match)),
    c.ShowStats: Route(NAMED, Cost.QUERY,
        lambda by, it: by.hall.history.show_statistics(by.session, it.name)),
    c.ShowTop: Route(NAMED, Cost.QUERY,
        lambda by, it: by.hall.history.show_leaders(
            by.session, by.hall.lobby.plugin(it.game).game.name)),
    ShowDaily: Route(NAMED, Cost.QUERY,
        lambda by, it: by.hall.daily.show(by.session, it.game, it.day)),
    PlayDaily: Route(LOBBY, Cost.QUERY,
        lambda by, it: by.hall.daily.play(by.session, it.game, it.day)),
    c.AskHint: Route(SEATED, Cost.LOOK_UP,
        lambda by, _: by.hall.coaching.hint(by.session, by.table), answered_later=True),
    c.AskReview: Route(NAMED, Cost.QUERY,
        lambda by, it: by.hall.coaching.review(by.session, it.deal), answered_later=True),
    t.CreateTournament: Route(NAMED, Cost.SEATING, _create_tournament),
    t.ListTournaments: Route(NAMED, Cost.LOOK_UP,
        lambda by, _: by.tournaments.list_running(by.session)),
    t.ListPastTournaments: Route(NAMED, Cost.QUERY,
        lambda by, it: by.tournaments.list_past(by.session, it.name)),
    t.ShowTournament: Route(NAMED, Cost.QUERY,
        lambda by, it: by.tournaments.show(by.session, it.id)),
    t.HideTournament: Route(NAMED, Cost.LINE,
        lambda by, it: by.tournaments.hide(by.session, it.id)),
    t.ShowStandings: Route(NAMED, Cost.QUERY,
        lambda by, it: by.tournaments.show_standings(by.session, it.id)),
    t.ShowSeating: Route(NAMED, Cost.QUERY,
        lambda by, it: by.tournaments.show_seating(by.session, it.id, it.round)),
    t.CompareDeals: Route(NAMED, Cost.QUERY,
        lambda by, it: by.tournaments.compare(by.session, it.id, it.round)),
    t.JoinTournament: Route(NAMED, Cost.SEATING,
        lambda by, it: by.tournaments.join(by.session, it.id)),
    t.Withdraw: Route(NAMED, Cost.SEATING,
        lambda by, it: by.tournaments.withdraw(by.session, it.id)),
    t.EnterResult: Route(NAMED, Cost.SEATING,
        lambda by, it: by.tournaments.enter_result(by.session, it)),
    t.StartTournament: Route(NAMED, Cost.LOOK_UP,
        lambda by, it: by.tournaments.start(by.session, it.id)),
    t.PauseTournament: Route(NAMED, Cost.LOOK_UP,
        lambda by, it: by.tournaments.pause(by.session, it.id, paused=True)),
    t.ResumeTournament: Route(NAMED, Cost.LOOK_UP,
        lambda by, it: by.tournaments.pause(by.session, it.id, paused=False)),
    t.ExtendRound: Route(NAMED, Cost.LOOK_UP,
        lambda by, it: by.tournaments.extend(by.session, it.id, it.minutes)),
    t.EndSitting: Route(NAMED, Cost.LOOK_UP,
        lambda by, it: by.tournaments.end_sitting(by.session, it.id, it.number)),
    t.AddEntrant: Route(NAMED, Cost.LOOK_UP,
        lambda by, it: by.tournaments.enter(by.session, it.id, it.name)),
    t.RemoveEntrant: Route(NAMED, Cost.LOOK_UP,
        lambda by, it: by.tournaments.remove(by.session, it.id, it.name)),
    t.SayToEntrants: Route(NAMED, Cost.LOOK_UP,
        lambda by, it: by.tournaments.say(by.session, it.id, it.text)),
    t.CorrectResult: Route(NAMED, Cost.QUERY,
        lambda by, it: by.tournaments.correct(by.session, it.id, it.round, it.correction)),
    t.CancelTournament: Route(NAMED, Cost.LOOK_UP,
        lambda by, it: by.tournaments.cancel(by.session, it.id)),
}  # fmt: skip
