"""Takes a learner through exercises, as plain values that any screen can draw."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from marias.games import Card, Refusal
from marias.games.refusal import NOT_AN_ANSWER
from marias.learning.beginners_table import BeginnersTable
from marias.learning.exercise import Exercise, Reaction, Situation, Wording
from marias.learning.notation import FIELDS
from marias.learning.prepared_table import PreparedTable
from marias.presenters.display import AnswerPath, Choices, TableDisplay
from marias.presenters.signs import sign
from marias.presenters.words import refusal_text
from marias.protocol.codec import answer_text, codec_of
from marias.text.i18n import N_, _

Judgement = Literal["", "right", "wrong", "forbidden"]
Onward = Literal["", "next", "retry", "finish"]

_BUTTONS = {"": "", "next": N_("Next"), "retry": N_("Try again"), "finish": N_("Finish")}
_MOST_MOVES_BETWEEN = 8
"""An exercise that lies further on in the same deal is shown at once."""


class TutorDisplay(Struct, frozen=True, gc=False):
    """It has `table.choices`, on which no cursor starts, or a `button`, or else `seconds`."""

    title: str
    step: int
    """From 1."""
    steps: int
    table: TableDisplay
    text: str
    judgement: Judgement = ""
    """After a forbidden answer the question stays open."""
    task: str = ""
    """That question, while `text` says why the answer was forbidden."""
    onward: Onward = ""
    """What the button does: `Tutor.go_on`, except that `finish` is the screen's to follow."""
    button: str = ""
    said: tuple[str, ...] = ()
    """What has just happened at the table, for those who cannot see it."""
    seconds: float = 0
    """How long it stays before the next display."""


_Played = tuple[list[TutorDisplay], tuple[str, ...]]
"""The displays of some moves, and what is said after the last of them."""


class Tutor:
    """`answer` and `go_on` return displays to show in turn. The last one is `display()`."""

    def __init__(
        self,
        title: str,
        exercises: Sequence[Exercise],
        untaught: Collection[str] = (),
        index: int = 0,
    ) -> None:
        """`title` is in English. `untaught` are the glossary's keys that are new so far."""
        self._title, self._exercises, self._untaught = title, list(exercises), untaught
        self._index = index
        self._given = ""
        self._refusal: Refusal | None = None

    @property
    def exercise(self) -> Exercise:
        return self._exercises[self._index]

    @property
    def finished(self) -> bool:
        return self._onward() == "finish"

    def display(self) -> TutorDisplay:
        """In the language of the moment."""
        exercise, onward = self.exercise, self._onward()
        table = PreparedTable(exercise.situation)
        judgement, wording = self._comment()
        text = self._worded(wording, table)
        task = self._worded(exercise.text, table) if judgement == "forbidden" else ""
        for move in self._moves_made():
            list(table.play(move))
        if not onward:
            table.ask(exercise.reaction_to)
        shown = replace(self._shown(table, text), judgement=judgement, task=task)
        return replace(shown, onward=onward, button=_(_BUTTONS[onward]))

    def answer(self, text: str) -> list[TutorDisplay]:
        """Take an `AnswerPath.answer` or one of `Choices.attempts`.

        Raises `Refusal` for what is no answer in this game. While nothing is asked, it is ignored.
        """
        if self._onward():
            return [self.display()]
        situation = self.exercise.situation
        self._given = answer_text(codec_of(situation.game).parse_answer(text))
        self._refusal = None
        try:
            displays, said = self._played(situation, self._moves_made() or [self._given])
        except Refusal as refusal:
            self._refusal = refusal
            return [self.display()]
        if self._reaction() is None:
            self._refusal = Refusal(NOT_AN_ANSWER)
            return [self.display()]
        return [*displays, replace(self.display(), said=said)]

    def go_on(self) -> list[TutorDisplay]:
        """To the next exercise, or after a wrong answer back to this one."""
        onward = self._onward()
        if onward not in ("next", "retry"):
            return [self.display()]
        if onward == "next":
            self._carry_answer_over()
        displays, said = self._way_to_the_next() if onward == "next" else ([], ())
        self._index += onward == "next"
        self._given = ""
        return [*displays, replace(self.display(), said=said)]

    def _carry_answer_over(self) -> None:
        """An exercise that goes on from one of several right answers goes on from the learner's."""
        here, following = self.exercise.situation, self._exercises[self._index + 1]
        there, reaction = following.situation, self._reaction()
        is_next_move = there._replace(moves=there.moves[:-1]) == here != there
        if reaction and is_next_move and reaction.covers(there.moves[-1]):
            own = here._replace(moves=(*here.moves, self._given))
            self._exercises[self._index + 1] = following._replace(situation=own)

    def _way_to_the_next(self) -> _Played:
        here, there = self.exercise.situation, self._exercises[self._index + 1].situation
        here = here._replace(moves=here.moves + self._moves_made())
        made, between = there.moves[: len(here.moves)], there.moves[len(here.moves) :]
        if there._replace(moves=made) != here or len(between) > _MOST_MOVES_BETWEEN:
            return [], ()
        return self._played(here, between)

    def _reaction(self) -> Reaction | None:
        is_legal = self._given and self._refusal is None
        return self.exercise.reaction_to(self._given) if is_legal else None

    def _moves_made(self) -> tuple[str, ...]:
        return (self._given, *reaction.then) if (reaction := self._reaction()) else ()

    def _onward(self) -> Onward:
        reaction = self._reaction()
        if reaction is None and self.exercise.reactions:
            return ""
        if reaction is not None and not reaction.right:
            return "retry"
        return "next" if self._index + 1 < len(self._exercises) else "finish"

    def _comment(self) -> tuple[Judgement, Wording]:
        if (refusal := self._refusal) is not None:
            own = (each.text for each in self.exercise.forbidden if each.covers(self._given))
            return "forbidden", next(own, lambda presenter: refusal_text(refusal.rule.text))
        if (reaction := self._reaction()) is not None:
            return "right" if reaction.right else "wrong", reaction.text
        return "", self.exercise.text

    def _worded(self, wording: Wording, table: PreparedTable) -> str:
        """`{card}` is the card of the answer."""
        if not isinstance(wording, str):
            return wording(table.presentation.presenter)
        cards = [sign(Card.parse(word)) for word in self._given.split() if ":" in word]
        return _(wording).format(**FIELDS, card=" ".join(cards))

    def _played(self, situation: Situation, moves: Iterable[str]) -> _Played:
        table = PreparedTable(situation)
        presentation, displays = table.presentation, []
        told = presentation.written

        def news() -> tuple[str, ...]:
            nonlocal told
            entries = list(presentation.entries)[told:]
            told = presentation.written
            return tuple(filter(self._beginners_table().can_read, (each.text for each in entries)))

        for move in moves:
            for event in table.play(move):
                if seconds := presentation.linger(event):
                    displays.append(replace(self._shown(table, ""), said=news(), seconds=seconds))
        return displays, news()

    def _beginners_table(self) -> BeginnersTable:
        so_far = self._exercises[: self._index + 1]
        return BeginnersTable(set(self._untaught).difference(*(each.explains for each in so_far)))

    def _shown(self, table: PreparedTable, text: str) -> TutorDisplay:
        shown = self._beginners_table().of(table.presentation.display())
        choices = shown.choices
        if choices is not None and self.exercise.forbidden and choices.word == "put":
            choices = _with_every_card(choices)
        shown = replace(shown, choices=choices, waiting="", progress="", offers=())
        return TutorDisplay(_(self._title), self._index + 1, len(self._exercises), shown, text)


def _with_every_card(choices: Choices) -> Choices:
    """A screen marks the cards on offer, which would give a lesson on the duties away."""
    tries = (AnswerPath((card,), answer, sign(card)) for card, answer in choices.attempts)
    paths = sorted((*choices.paths, *tries), key=lambda path: path.answer)
    return replace(choices, paths=tuple(paths), attempts=())
