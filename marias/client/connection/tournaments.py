"""Following tournaments: their clocks, their news, and the one whose standings are live."""

from twisted.internet.interfaces import IReactorTime

from marias.client.connection.session import ClientSession
from marias.games.message import Message
from marias.presenters.tournament import seconds_left
from marias.presenters.tournament_words import clock_text, tournament_sentence
from marias.protocol import tournament as lines
from marias.protocol.client import Entered
from marias.protocol.tournament_model import TournamentModel
from marias.text.i18n import _

_LEAST_EXTENSION = 30
"""A clock that has gained fewer seconds has only been rounded or delayed."""


class TournamentWatch:
    """Make it before the listeners that ask it, so that it hears each line first."""

    def __init__(self, session: ClientSession, clock: IReactorTime) -> None:
        self._session, self._clock = session, clock
        self._shown = ""
        self._heard_at: dict[str, float] = {}
        self._extended = False
        session.listeners.append(self._hear)

    def elapsed(self, model: TournamentModel) -> float:
        """The seconds since the server last told the tournament's clock."""
        now = self._clock.seconds()
        return now - self._heard_at.get(model.id, now)

    def show(self, key: str) -> None:
        """Keep its model live, over lost connections too. The server follows one at a time."""
        self._shown = key
        self._session.send(lines.ShowTournament(key))

    def hide(self, key: str) -> None:
        if key == self._shown:
            self._shown = ""
            self._session.send_aside(lines.HideTournament(key))

    def news(self, message: Message) -> str:
        """A sentence about what has just been heard, if it deserves one."""
        model = self._session.tournaments.known.get(getattr(message, "id", ""))
        if model is None or not isinstance(message, lines.TournamentReply):
            return ""
        if isinstance(message, lines.TournamentIs) and self._extended:
            text = _("The round is extended: {time} left.")
            return text.format(time=clock_text(seconds_left(model, 0) or 0))
        return tournament_sentence(message, model, self._session.name)

    def _hear(self, message: Message) -> None:
        known = self._session.tournaments.known
        match message:
            case Entered() if self._shown:
                self._session.send_aside(lines.ShowTournament(self._shown))
            case lines.TournamentIs(key):
                self._extended = self._has_gained(known[key])
                self._heard_at = {it: at for it, at in self._heard_at.items() if it in known}
                self._heard_at[key] = self._clock.seconds()

    def _has_gained(self, model: TournamentModel) -> bool:
        old, new = model.before, model.summary
        if old is None or not (new.entered or new.organising) or new.seconds <= 0:
            return False
        if (old.stage, old.round, old.paused) != (lines.Stage.PLAYING, new.round, new.paused):
            return False
        expected = old.seconds if old.paused else old.seconds - self.elapsed(model)
        return new.stage is old.stage and new.seconds - max(0, expected) > _LEAST_EXTENSION
