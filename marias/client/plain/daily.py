"""The daily deals, told in lines."""

from collections.abc import Callable, Iterator
from functools import partial

from marias.client.connection.daily import DailyFollower, daily_games
from marias.client.connection.lobby import LobbyModel
from marias.client.connection.session import ClientSession
from marias.client.plain.console import Console, TypedCommand
from marias.client.plain.prompts import MenuItem, NumberedMenu
from marias.presenters.daily import DAILY_DEALS, DailyDisplay
from marias.protocol.daily import ShowDaily
from marias.protocol.grammar import render
from marias.text.i18n import _


class PlainDaily:
    """`review` tells the coach's review of a deal, and `back` asks the lobby's question."""

    def __init__(
        self,
        console: Console,
        session: ClientSession,
        lobby: LobbyModel,
        send_line: Callable[[str], None],
        review: Callable[[str], None],
        back: Callable[[], None],
    ) -> None:
        self._console, self._session, self._lobby = console, session, lobby
        self._send_line, self._review, self._back = send_line, review, back
        DailyFollower(session, self._show)

    def menu_items(self) -> list[MenuItem]:
        return (
            [MenuItem(_(DAILY_DEALS), self._ask)] if daily_games(self._session, self._lobby) else []
        )

    def vocabulary(self) -> list[TypedCommand]:
        typed = TypedCommand("daily [GAME] [DAY]", _(DAILY_DEALS), self._ask)
        return [typed] if daily_games(self._session, self._lobby) else []

    def _ask(self, words: str = "") -> None:
        self._send_line(f"{render(ShowDaily())} {words}".strip())

    def _play(self, line: str) -> None:
        self._console.ask(None)
        self._send_line(line)

    def _show(self, display: DailyDisplay) -> None:
        title = f"{_(DAILY_DEALS)}: {self._lobby.title_of(display.game)}, {display.day}."
        self._console.say(title, *_lines(display))
        options = list(self._options(display))
        self._console.ask(NumberedMenu(_("What would you like to do?"), options))

    def _options(self, display: DailyDisplay) -> Iterator[MenuItem]:
        if display.play:
            yield MenuItem(display.play.label, partial(self._play, display.play.line))
        for row in display.rows:
            if row.deal:
                label = _("Review deal {number}").format(number=row.label)
                yield MenuItem(label, partial(self._review, row.deal))
        for label, line in display.other_days:
            yield MenuItem(label, partial(self._send_line, line))
        for game, title in daily_games(self._session, self._lobby).items():
            if game != display.game:
                yield MenuItem(title, partial(self._ask, game))
        yield MenuItem(_("Back"), self._back)


def _lines(display: DailyDisplay) -> Iterator[str]:
    yield display.headline
    for row in display.rows:
        label = _("Deal {number}").format(number=row.label) if row.deal else row.label
        text = _("{label}: you {own}, the strong bot {strong}.")
        yield text.format(label=label, own=row.own, strong=row.strong)
    yield from filter(None, (display.streak, display.players))
    for place in display.places:
        yield _("Place {place} {name}: {total}.").format(**place._asdict())
