"""The course and practice as a conversation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from marias.client import study
from marias.client.look.library import built_in
from marias.client.plain.answers import AnswerMenus
from marias.client.plain.client import PlainClient
from marias.client.plain.console import TypedCommand
from marias.client.plain.narrator import bill_lines, glance, hand_text, said_aloud
from marias.client.plain.prompts import MenuItem, NumberedMenu
from marias.games import Card
from marias.learning.course import LESSONS
from marias.learning.exercise import Lesson
from marias.learning.practice import NothingToPractise
from marias.learning.tutor import TutorDisplay
from marias.presenters.hand import arranged
from marias.protocol.puzzle import Puzzle
from marias.text.i18n import _


class PlainCourse:
    def __init__(self, client: PlainClient, name: str = "") -> None:
        """`name` is for the game that follows the course."""
        self._client, self._console, self._environment = client, client.console, client.environment
        self._name = name

    def show_course(self) -> None:
        progress = self._environment.learning.progress()
        options = [
            MenuItem(
                _("{lesson}, done").format(lesson=_(lesson.title))
                if progress.has_done(lesson)
                else _(lesson.title),
                partial(self._take, lesson),
            )
            for lesson in LESSONS
        ]
        options += [
            MenuItem(_(study.FIRST_GAME), self._play),
            MenuItem(_("Practice"), partial(self.practise, back=self.show_course)),
            MenuItem(_("Back"), self._client.go_home),
        ]
        self._console.say(*self._environment.learning.new_faults())
        self._console.ask(NumberedMenu(f"{study.course_heading(progress)}.", options))

    def practise(
        self,
        stock: Sequence[Puzzle] | None = None,
        game: str | None = None,
        back: Callable[[], None] | None = None,
    ) -> None:
        leave = back or self._client.go_home
        self._console.say(study.practice_summary(self._environment))
        try:
            drill = study.study_positions(self._environment, stock, game)
        except NothingToPractise as nothing:
            self._console.say(str(nothing), *self._environment.learning.new_faults())
            leave()
            return
        again = MenuItem(_("Another round"), partial(self.practise, stock, game, back))
        _PlainStudy(self._client, drill, again, leave).begin()

    def _take(self, lesson: Lesson) -> None:
        onward = MenuItem(_(study.FIRST_GAME), self._play)
        if following := study.lesson_after(lesson):
            onward = MenuItem(study.lesson_title(following), partial(self._take, following))
        taken = study.study_lesson(self._environment, lesson)
        _PlainStudy(self._client, taken, onward, self.show_course).begin()

    def _play(self) -> None:
        client, environment = self._client, self._environment
        assert environment.own_servers
        environment.settings.set(guide=True)
        target = partial(environment.own_servers.solo, study.FIRST_GAME_SERVER)
        name = self._name or environment.player_name
        client.enter(target, name, request=study.first_game(environment))


class _PlainStudy:
    """Of the table it tells only what has changed since the last step."""

    def __init__(
        self, client: PlainClient, studied: study.Study, finish: MenuItem, back: Callable[[], None]
    ) -> None:
        self._client, self._console, self._study = client, client.console, studied
        self._finish, self._back = finish, back
        self._shown = studied.display()
        self._history: list[str] = []
        self._known: set[str] = set()
        self._menus = AnswerMenus(
            self._console, self._spoken, self._in_order, self._answer, unforeseen=False
        )

    def begin(self) -> None:
        self._client.vocabulary = self._vocabulary
        self._tell([self._shown])

    def _vocabulary(self) -> list[TypedCommand]:
        table, say = self._shown.table, self._say
        history = self._history or [_("Nothing has happened yet.")]
        return [
            TypedCommand("again", _("the guide's last words"), partial(say, self._shown.text)),
            TypedCommand("hand", _("your cards"), lambda: say(self._hand())),
            TypedCommand("table", _("how the deal stands"), lambda: say(*glance(table))),
            TypedCommand("history", _("all that has happened in this deal"), lambda: say(*history)),
            TypedCommand("back", _("back to the menu"), partial(self._leave, self._back)),
        ]

    def _leave(self, then: Callable[[], object]) -> None:
        self._client.vocabulary = tuple
        then()

    def _answer(self, text: str) -> None:
        self._tell(self._study.answer(text))

    def _go_on(self) -> None:
        self._history = []
        self._tell(self._study.go_on())

    def _tell(self, displays: Sequence[TutorDisplay]) -> None:
        shown = self._shown = displays[-1]
        said = [sentence for display in displays for sentence in display.said]
        self._history += said
        if not shown.judgement:
            self._say(f"{study.step_text(shown)}: {shown.title}")
        self._say(*said)
        self._say(*self._news(said))
        verdict, text = study.verdict_of(shown)
        self._say(verdict and f"{verdict}.", text, *self._client.environment.learning.new_faults())
        if shown.table.choices:
            self._menus.ask(shown.table.choices)
            return
        onward = MenuItem(shown.button, self._go_on)
        if shown.onward == "finish":
            onward = MenuItem(self._finish.label, partial(self._leave, self._finish.choose))
        back = MenuItem(_("Back"), partial(self._leave, self._back))
        self._console.ask(NumberedMenu("", [onward, back]))

    def _news(self, said: Sequence[str]) -> Iterator[str]:
        """The hand comes with every question. After an answer, only a bill is news."""
        shown, table = self._shown, self._shown.table
        lines = [*bill_lines(table.bill)] if table.bill else []
        if not shown.judgement:
            lines = lines or [*glance(table)]
        yield from (line for line in lines if line not in self._known and line not in said)
        self._known = {*lines}
        if table.hand and not shown.judgement:
            yield self._hand()

    def _hand(self) -> str:
        return hand_text(self._in_order(self._shown.table.hand))

    def _in_order(self, cards: Iterable[Card]) -> Sequence[Card]:
        order = self._client.appearance.preferences.hand_order
        return arranged(cards, order, self._shown.table.ranks)

    def _spoken(self, text: str) -> str:
        deck = self._client.appearance.look.deck or built_in().decks[self._shown.table.deck]
        return said_aloud(text, deck)

    def _say(self, *texts: str) -> None:
        self._console.say(*map(self._spoken, texts))
