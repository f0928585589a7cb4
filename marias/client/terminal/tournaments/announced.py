"""The tournaments that head the lobby's list of tables."""

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.session import ClientSession
from marias.games.message import Message
from marias.presenters.tournament import TournamentRow, list_row
from marias.protocol import replies
from marias.protocol import tournament as lines

_MOST_OF_OTHERS, _LONGEST_LIST = 3, 200


class AnnouncedTournaments:
    """The server does not push its list, so it is asked whenever the lobby asks who is here."""

    def __init__(self, session: ClientSession, lobby: LobbyModel) -> None:
        self._session, self._lobby = session, lobby
        self._listed: list[str] = []
        self._coming: list[str] = []
        session.listeners.append(self._hear)

    def rows(self) -> list[TournamentRow]:
        tournaments = self._session.tournaments
        mine = tournaments.current
        listed = (tournaments.known.get(key) for key in self._listed)
        others = [it for it in listed if it and not it.finished and it not in mine]
        others.sort(key=lambda model: model.summary.stage is not lines.Stage.ENTERING)
        models = (*mine, *others[:_MOST_OF_OTHERS])
        return [list_row(model, self._lobby.title_of(model.summary.game)) for model in models]

    def _hear(self, message: Message) -> None:
        match message:
            case replies.LobbyEnd("games") | replies.Left() | replies.Pong():
                if self._lobby.has_tournaments and not self._session.table:
                    self._session.send_aside(lines.ListTournaments())
            case lines.TournamentIs(key) if key not in self._coming:
                self._coming = [*self._coming[-_LONGEST_LIST:], key]
            case lines.TournamentEnd(listing):
                self._listed = self._coming if listing == "list" else self._listed
                self._coming = []
