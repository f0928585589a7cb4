"""A server's finished deal on the screen, with the coach's review for one who played it."""

from collections.abc import Callable, Mapping

from marias.client.connection.session import ClientSession
from marias.client.terminal.pages.table import replay_page, ways_back
from marias.client.terminal.table.coach import THINKING, decisions_in
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.window import Window
from marias.games.game import AnyGame
from marias.protocol import commands, replies
from marias.protocol.content import name_key
from marias.records.record import DealRecord
from marias.text.i18n import _

_REVIEW_TIMEOUT = 120


class CoachedReplay:
    """Raises a `Mistake` if the deal cannot be shown."""

    def __init__(
        self,
        window: Window,
        session: ClientSession,
        games: Mapping[str, AnyGame],
        record: DealRecord,
        back: Callable[[], object],
        has_coach: bool,
    ) -> None:
        self._session, self._record, self._back = session, record, back
        self._has_coach, self._asked = has_coach, False
        self.page = replay_page(record, games, window.look, self._actions)

    def review(self) -> None:
        screen = self.page.screen

        def show(lines: list[replies.Reply]) -> None:
            screen.show_review(decisions_in(lines))

        def fail(why: str) -> None:
            self._asked, screen.notice = False, why

        self._asked, screen.notice = True, _(THINKING)
        command = commands.AskReview(self._record.id)
        self._session.ask(command, show, fail, replies.ReviewEnd, _REVIEW_TIMEOUT)

    def _actions(self) -> list[UserAction]:
        played = name_key(self._session.name) in map(name_key, self._record.players.values())
        possible = played and self._has_coach and not self._asked
        return [UserAction(_("Review"), self.review, "c", possible), *ways_back(self._back)]
