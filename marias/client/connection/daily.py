"""Following the daily deals: a report is shown whenever one comes, whoever has asked for it."""

from collections.abc import Callable
from typing import NamedTuple

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.session import ClientSession
from marias.games import Text
from marias.games.message import Message
from marias.presenters.daily import DailyDisplay, daily_display
from marias.presenters.registry import presenter_class
from marias.protocol import commands, replies
from marias.protocol.client import Entered, TableLine
from marias.protocol.daily import DailyReader, DailyReply, ShowDaily

OFFLINE_KEY = "practice/daily"
"""Of the one server of our own that keeps the results and the streak."""


class DailyRequest(NamedTuple):
    """The daily deals, as soon as the server lets the player in."""

    game: str | None = None

    def make(self, session: ClientSession) -> None:
        def hear(message: Message) -> None:
            if isinstance(message, Entered):
                session.listeners.remove(hear)
                self._arrive(session)

        # Last, so that the games on offer are known by the time that the report comes.
        session.listeners.append(hear)

    def _arrive(self, session: ClientSession) -> None:
        if (table := session.table) and table.match.daily:
            if not table.match.over and self.game in (None, table.game_name):
                return
            session.replaces_table = True
            session.send(commands.Leave())
        session.send(ShowDaily(self.game))


class DailyFollower:
    def __init__(self, session: ClientSession, show: Callable[[DailyDisplay], object]) -> None:
        self._session, self._show = session, show
        self._reader = DailyReader()
        self._way_back: ShowDaily | None = None
        """To the day of the table at which the player sits."""
        self._has_just_left = False
        session.listeners.append(self._hear)

    def _hear(self, message: Message) -> None:
        session = self._session
        match message:
            case DailyReply() if report := self._reader.hear(message):
                # A tournament may have taken the player from that table to one of its own.
                is_unwanted = self._has_just_left and session.table is not None
                self._has_just_left = False
                if not is_unwanted:
                    self._show(daily_display(report))
            case TableLine() if (table := session.table) and table.match.daily:
                self._way_back = ShowDaily(table.game_name, Text(table.match.daily))
            case replies.Joined() | replies.Watching():
                self._way_back = None
            case replies.Left() if self._way_back:
                command, self._way_back = self._way_back, None
                if not session.replaces_table:
                    self._has_just_left = True
                    session.send_aside(command)


def daily_games(session: ClientSession, lobby: LobbyModel) -> dict[str, str]:
    """The titles of the games that have daily deals here, by their names."""
    if session.target.solo and session.target.key != OFFLINE_KEY:
        return {}
    names = [name for name, offer in lobby.offers.items() if offer.bots.coach]
    names.sort(key=lambda name: presenter_class(name).position)
    return {name: lobby.title_of(name) for name in names}
