"""A table that the player wants as soon as the server lets them in."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from marias.client.connection import news
from marias.client.connection.offers import USUAL_MATCH
from marias.client.connection.session import ClientSession
from marias.games import Rules
from marias.games.game import AnyGame
from marias.games.message import Message
from marias.games.options import Options, split_setting
from marias.games.spelling import fold
from marias.protocol import commands, replies
from marias.protocol.client import Entered, TableLine
from marias.protocol.table import GAME_PREFIX, START
from marias.protocol.table_model import TableModel
from marias.protocol.terms import MatchTerms, split_off_match
from marias.text.i18n import _

SOLO_TERMS = ("hints=yes",)
"""How a game against bots differs from other tables, unless the player says otherwise."""

_START = f"game {START}"


class TableRequest(NamedTuple):
    game: AnyGame
    settings: tuple[str, ...] = ()
    bots: commands.Level | None = None
    """The level of the bots that take the other seats. With `None`, the seats stay free."""
    afresh: bool = False
    """Whether to give up an unfinished game even if it was set up in the same way."""
    terms: Options = Options()
    match: MatchTerms = MatchTerms()

    @classmethod
    def of(cls, game: AnyGame, settings: Sequence[str], usual_terms: Options) -> "TableRequest":
        """From the game's options and the table's terms in one list. Raises a `Refusal`."""
        match, settings = split_off_match((*USUAL_MATCH.named(), *settings))
        terms = [word for word in settings if split_setting(word)[0] in usual_terms.declared()]
        rules = tuple(word for word in settings if word not in terms)
        _rules_in(game, rules)
        return cls(
            game, rules, terms=usual_terms.parse((*usual_terms.settings(), *terms)), match=match
        )

    @property
    def summary(self) -> str:
        """Raises a `Refusal` if the game does not take these settings."""
        rules = _rules_in(self.game, self.settings)
        settings = (*rules.settings(), *self.terms.settings(), *self._unusual_match)
        return " ".join((self.game.name, self.bots or "-", *settings))

    def fits(self, game: str, settings: Collection[str]) -> bool:
        """Whether an unfinished match has all that the player has asked for in so many words."""
        asked = {*map(fold, self.settings), *self._unusual_match}
        return game == self.game.name and asked <= {*settings}

    def make(self, session: ClientSession) -> None:
        # First, since the greeting depends on whether the table is kept.
        session.listeners.insert(0, _WayToTable(session, self).hear)

    @property
    def _unusual_match(self) -> list[str]:
        return [word for word in self.match.settings() if word not in USUAL_MATCH.settings()]


def _rules_in(game: AnyGame, settings: Sequence[str]) -> Rules:
    rules: Rules = game.rules.parse(word.removeprefix(GAME_PREFIX) for word in settings)
    return rules


class _WayToTable:
    def __init__(self, session: ClientSession, request: TableRequest) -> None:
        self._session, self._request = session, request

    def hear(self, message: Message) -> None:
        session, request = self._session, self._request
        if not isinstance(message, Entered):
            return
        session.listeners.remove(self.hear)
        if not session.table and request.afresh:
            self._create()
        elif not session.table:
            session.ask(commands.ListAdjourned(), self._continue_or_create, self._create)
        elif request.afresh or not self._goes_on_with(session.table):
            session.replaces_table = True
            session.ask(commands.Leave(), self._create, self._decline, replies.Left)

    def _goes_on_with(self, table: TableModel) -> bool:
        if table.match.stage is None:
            saved = self._session.saved
            return saved is not None and saved.setup == self._request.summary
        settings = (*table.settings, *table.match.terms.settings())
        return table.match.over is None and self._request.fits(table.game_name, settings)

    def _continue_or_create(self, lines: list[replies.Reply]) -> None:
        listed = (line for line in lines if isinstance(line, replies.AdjournedListed))
        if adjourned := next(
            (it for it in listed if self._request.fits(it.game, it.settings)), None
        ):
            command = commands.Join(adjourned.table)
            self._session.ask(command, lambda _: None, self._decline, replies.Joined)
        else:
            self._create()

    def _create(self, _outcome: object = None) -> None:
        request = self._request
        settings = (*request.settings, *request.terms.settings(), *request.match.named())
        command = commands.Create(request.game.name, settings)
        self._session.ask(command, self._fill, self._decline, replies.Joined)

    def _fill(self, _outcome: object) -> None:
        session, request = self._session, self._request
        session.update_saved(setup=request.summary)
        if request.bots:
            session.tell(news.BotsRequested())
            _start_when_asked(session)
            for _seat in range(1, _rules_in(request.game, request.settings).seats):
                session.send(commands.AddBot(request.bots))

    def _decline(self, why: str) -> None:
        self._session.tell(news.Declined(_("The table cannot be set up. {why}").format(why=why)))


def _start_when_asked(session: ClientSession) -> None:
    """No sooner, because only by then have we added to the shuffle."""

    def hear(message: Message) -> None:
        if isinstance(message, TableLine) and message.line == _START:
            session.listeners.remove(hear)
            session.send_line(_START)

    session.listeners.append(hear)
