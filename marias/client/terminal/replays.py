"""A server's finished deals and matches on the screen, with the coach's review of a deal."""

from collections.abc import Callable

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.records import (
    FetchedReview,
    fetch_match,
    fetch_record,
    fetch_review,
    leaving_to_play_on,
    play_on,
)
from marias.client.connection.session import ClientSession
from marias.client.look.times import local_time
from marias.client.terminal.dialogs.notices import confirmation, notice
from marias.client.terminal.pages.sheet import SheetScreen
from marias.client.terminal.pages.table import ScreenPage, replay_page, ways_back
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.dialog import Dialog, Mistake
from marias.client.terminal.window import Window
from marias.presenters.hint import THINKING
from marias.presenters.review import PLAY_ON
from marias.presenters.sheet import PastMatch
from marias.protocol import replies
from marias.protocol.content import name_key
from marias.records.record import DealRecord
from marias.text.i18n import _


class Replays:
    """Each page lies over the one from which it was opened, and leads back there."""

    def __init__(self, window: Window, session: ClientSession, lobby: LobbyModel) -> None:
        self.window, self.session, self.lobby = window, session, lobby

    def show(self, deal: str, reviewed: bool = False) -> None:
        def complain(why: str) -> None:
            self.window.notify(notice(_("Review") if reviewed else _("Replay"), why))

        def show(record: DealRecord) -> None:
            if self.window.page is page:
                replay = self._open(record, self.window.pop, complain)
                if replay and reviewed:
                    replay.review()

        page = self.window.page
        fetch_record(self.session, deal, show, complain)

    def show_listed(self, deal: str, listing: Dialog, reviewed: bool = False) -> None:
        def show(record: DealRecord) -> None:
            if listing.closed:
                return
            if replay := self._open(record, self._back_to(listing), listing.complain):
                listing.close()
                if reviewed:
                    replay.review()

        fetch_record(self.session, deal, show, listing.complain)

    def show_match(self, listed: replies.MatchListed, listing: Dialog) -> None:
        def show(match: PastMatch) -> None:
            if not listing.closed:
                game = self.lobby.title_under(listed.game, listed.preset)
                title = f"{game} · {local_time(listed.ended)}"
                screen = SheetScreen(title, match, self.window.look, self.show)
                self.window.push(ScreenPage(screen, lambda: ways_back(self._back_to(listing))))
                listing.close()

        fetch_match(self.session, listed.match, show, listing.complain)

    def _back_to(self, listing: Dialog) -> Callable[[], None]:
        def back() -> None:
            self.window.pop()
            self.window.open(listing)

        return back

    def _open(
        self, record: DealRecord, back: Callable[[], None], complain: Callable[[str], None]
    ) -> "_CoachedReplay | None":
        try:
            replay = _CoachedReplay(self, record, back)
        except Mistake as mistake:
            complain(str(mistake))
            return None
        self.window.push(replay.page)
        return replay


class _CoachedReplay:
    """Raises a `Mistake` if the deal cannot be shown."""

    def __init__(self, replays: Replays, record: DealRecord, back: Callable[[], object]) -> None:
        self._window, self._session, self._lobby = replays.window, replays.session, replays.lobby
        self._record, self._back, self._asked = record, back, False
        self.page = replay_page(record, self._session.games, self._window.look, self._actions)
        self._game = self._session.games[record.game]

    def review(self) -> None:
        screen = self.page.screen

        def fail(why: str) -> None:
            self._asked, screen.notice = False, why

        def show(reviewed: FetchedReview) -> None:
            screen.show_review(reviewed.display)
            screen.notice = reviewed.remark

        self._asked, screen.notice = True, _(THINKING)
        fetch_review(self._session, self._record, self._game, show, fail)

    def _actions(self) -> list[UserAction]:
        played = name_key(self._session.name) in map(name_key, self._record.players.values())
        has_coach = self._lobby.offer_of(self._record.game).bots.coach
        can_play_on = self.page.screen.can_play_on and self._lobby.has_matches
        return [
            UserAction(_("Review"), self.review, "c", played and has_coach and not self._asked),
            UserAction(_(PLAY_ON), self._ask_to_play_on, "g", can_play_on),
            *ways_back(self._back),
        ]

    def _ask_to_play_on(self) -> None:
        def go() -> None:
            play_on(self._session, self._record.id, step, lambda _: self._window.pop_all(), fail)

        def fail(why: str) -> None:
            self._window.notify(notice(_(PLAY_ON), why))

        assert self.page.screen.decision
        step = self.page.screen.decision.step
        if warning := leaving_to_play_on(self._session):
            self._window.open(confirmation(_(PLAY_ON), warning, UserAction(_(PLAY_ON), go)))
        else:
            go()
