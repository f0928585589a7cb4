"""The ways through the course and practice. Their pages lie over whatever the player was at."""

from collections.abc import Callable, Sequence
from functools import partial

from marias.client import study
from marias.client.connection.mistakes import look_for_mistakes
from marias.client.connection.session import ClientSession
from marias.client.look.writing import as_on_the_cards
from marias.client.terminal.app import App
from marias.client.terminal.course.listing import CourseEntry, CoursePage
from marias.client.terminal.course.screen import StudyHooks, StudyScreen
from marias.client.terminal.dialogs.glossary import glossary_dialog
from marias.client.terminal.dialogs.notices import notice
from marias.client.terminal.pages.table import ScreenPage, ways_back
from marias.client.terminal.widgets.action import UserAction
from marias.learning.course import LESSONS
from marias.learning.exercise import Lesson
from marias.learning.practice import LOOK_FOR_MISTAKES, LOOKING, NothingToPractise
from marias.protocol.puzzle import Puzzle
from marias.text.i18n import _


class _StudyPage(ScreenPage[StudyScreen]):
    def close(self) -> None:
        self.screen.close()


class CourseScreens:
    def __init__(self, app: App, name: str = "") -> None:
        """`name` is for the game that follows the course."""
        self._app, self._window, self._environment = app, app.window, app.environment
        self._name = name

    def show_course(self) -> None:
        def actions() -> list[UserAction]:
            glossary = UserAction(_("Glossary"), lambda: window.open(glossary_dialog()), "g")
            return [glossary, *ways_back(window.pop)]

        window = self._window
        window.pop_all()
        window.push(CoursePage(self._heading, self._entries, actions))
        self._tell_faults()

    def practise(self, stock: Sequence[Puzzle] | None = None, game: str | None = None) -> None:
        try:
            drill = study.study_positions(self._environment, stock, game)
        except NothingToPractise as nothing:
            self._window.open(notice(_("Practice"), str(nothing)))
            self._tell_faults()
            return
        if isinstance(self._window.page, _StudyPage):
            self._window.pop()
        self._show(drill, partial(self.practise, stock, game), lambda: _("Another round"))

    def look_for_mistakes(self, session: ClientSession) -> None:
        def tell(sentence: str, *actions: UserAction) -> None:
            waiting.close()
            close = UserAction(_("Close"))
            self._window.notify(notice(_("Practice"), sentence, actions=[*actions, close]))
            self._tell_faults()

        waiting = notice(_(LOOK_FOR_MISTAKES), _(LOOKING))
        self._window.open(waiting)
        practise = UserAction(_("Practice"), self.practise)
        look_for_mistakes(session, lambda sentence: tell(sentence, practise), tell)

    def _heading(self) -> str:
        return study.course_heading(self._environment.learning.progress())

    def _entries(self) -> list[CourseEntry]:
        progress = self._environment.learning.progress()
        return [
            *(
                CourseEntry(
                    f"{number:2}. {_(lesson.title)}",
                    _(lesson.summary),
                    partial(self._take, lesson),
                    progress.has_done(lesson),
                )
                for number, lesson in enumerate(LESSONS, 1)
            ),
            CourseEntry(_(study.FIRST_GAME), _(study.FIRST_GAME_SUMMARY), self._play),
            CourseEntry(_("Practice"), study.practice_summary(self._environment), self.practise),
        ]

    def _take(self, lesson: Lesson) -> None:
        def finish() -> None:
            self._back()
            self._take(following) if following else self._play()

        following = study.lesson_after(lesson)
        self._show(
            study.study_lesson(self._environment, lesson),
            finish,
            lambda: study.lesson_title(following) if following else _(study.FIRST_GAME),
        )

    def _show(
        self, studied: study.Study, finish: Callable[[], None], label: Callable[[], str]
    ) -> None:
        def changed() -> None:
            self._tell_faults()
            window.redraw()

        def explain() -> None:
            window.open(glossary_dialog(f"{screen.shown.text} {screen.shown.table.headline}"))

        def recall() -> None:
            deck = window.look.deck_or(screen.customary_deck)
            window.open(notice(_("History"), *(as_on_the_cards(it, deck) for it in screen.history)))

        def actions() -> list[UserAction]:
            return [
                UserAction(_("History"), recall, "h", bool(screen.history)),
                UserAction(_("Glossary"), explain, "g"),
                *ways_back(self._back),
            ]

        window, preferences = self._window, self._app.appearance.preferences
        hooks = StudyHooks(changed, finish, label)
        screen = StudyScreen(studied, window.look, self._environment.clock, preferences, hooks)
        window.push(_StudyPage(screen, actions))

    def _back(self) -> None:
        self._window.pop()
        if isinstance(page := self._window.page, CoursePage):
            page.refresh()

    def _play(self) -> None:
        app, environment = self._app, self._environment
        servers, request = environment.own_servers, study.first_game(environment)
        if not servers and app.session_screen and app.session_screen.session.table:
            self._window.open(notice(_(study.FIRST_GAME), _("Leave your table first.")))
            return
        environment.settings.set(guide=True)
        app.appearance.preferences.guide = True
        if servers:
            target = partial(servers.solo, study.FIRST_GAME_SERVER)
            app.enter(target, self._name or environment.player_name, request=request)
        elif app.way_back:
            app.way_back(request=request._replace(afresh=True))

    def _tell_faults(self) -> None:
        if faults := self._environment.learning.new_faults():
            self._window.notify(notice(_("Progress"), *faults))
