"""A table that the player wants as soon as the server lets them in."""

from collections.abc import Sequence
from typing import NamedTuple

from marias.client.connection import news
from marias.client.connection.session import ClientSession
from marias.games import Rules
from marias.games.game import AnyGame
from marias.games.message import Message
from marias.games.options import Options, split_setting
from marias.protocol import commands, replies
from marias.protocol.client import Entered, TableLine
from marias.protocol.table import GAME_PREFIX, START
from marias.text.i18n import _

PRACTICE_TERMS = ("hints=yes",)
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

    @classmethod
    def of(cls, game: AnyGame, settings: Sequence[str], usual_terms: Options) -> "TableRequest":
        """From the game's options and the table's terms in one list. Raises a `Refusal`."""
        terms = [word for word in settings if split_setting(word)[0] in usual_terms.declared()]
        rules = tuple(word for word in settings if word not in terms)
        _rules_in(game, rules)
        return cls(game, rules, terms=usual_terms.parse((*usual_terms.settings(), *terms)))

    @property
    def summary(self) -> str:
        """Raises a `Refusal` if the game does not take these settings."""
        rules = _rules_in(self.game, self.settings)
        return " ".join(
            (self.game.name, self.bots or "-", *rules.settings(), *self.terms.settings())
        )


def _rules_in(game: AnyGame, settings: Sequence[str]) -> Rules:
    rules: Rules = game.rules.parse(word.removeprefix(GAME_PREFIX) for word in settings)
    return rules


def request_table(session: ClientSession, request: TableRequest) -> None:
    def hear(message: Message) -> None:
        if not isinstance(message, Entered):
            return
        session.listeners.remove(hear)
        if not session.table:
            create()
        elif request.afresh or not session.saved or session.saved.setup != request.summary:
            session.replaces_table = True
            session.ask(commands.Leave(), lambda _: create(), decline, replies.Left)

    def create() -> None:
        command = commands.Create(request.game.name, (*request.settings, *request.terms.settings()))
        session.ask(command, lambda _: fill(), decline, replies.Joined)

    def fill() -> None:
        session.update_saved(setup=request.summary)
        if request.bots:
            session.tell(news.BotsRequested())
            _start_when_asked(session)
            for _seat in range(1, _rules_in(request.game, request.settings).seats):
                session.send(commands.AddBot(request.bots))

    def decline(why: str) -> None:
        session.tell(news.Declined(_("The table cannot be set up. {why}").format(why=why)))

    # First, since the greeting depends on whether the table is kept.
    session.listeners.insert(0, hear)


def _start_when_asked(session: ClientSession) -> None:
    """No sooner, because only by then have we added to the shuffle."""

    def hear(message: Message) -> None:
        if isinstance(message, TableLine) and message.line == _START:
            session.listeners.remove(hear)
            session.send_line(_START)

    session.listeners.append(hear)
