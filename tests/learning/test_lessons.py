"""Every lesson, by its right answers and by every wrong one."""

from random import Random

import pytest

from marias.bots.hints import hint
from marias.bots.solver import IMPLEMENTATION
from marias.learning.course import LESSONS, tutor_for
from marias.learning.prepared_table import PreparedTable
from marias.learning.tutor import Tutor
from marias.protocol.codec import answer_text
from tests.learning.walk import answers_of

QUESTIONS = [
    pytest.param(exercise, id=f"{lesson.key}-{number}")
    for lesson in LESSONS
    for number, exercise in enumerate(lesson.exercises, 1)
    if exercise.reactions
]
EFFORT = 4
"""More than a hint's, whose noise can hide the worth of a called card."""
AS_GOOD, CLEARLY_WORSE = 0.25, 0.5
"""In the money of the deal, in which a hra is 1."""


def test_the_course_teaches_these_in_this_order():
    # Devices store these keys.
    assert " ".join(lesson.key for lesson in LESSONS) == (
        "tricks points trumps defending fleks sedma sto higher auction partner"
    )


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_right_answers_lead_through_a_lesson(lesson):
    tutor, steps = tutor_for(lesson), []
    for exercise in lesson.exercises:
        shown = tutor.display()
        steps.append(shown.step)
        if right := answers_of(exercise)[0]:
            assert not tutor.finished
            shown = tutor.answer(right[-1])[-1]
            assert shown.judgement == "right"
        assert shown.onward == ("finish" if shown.step == shown.steps else "next")
        assert tutor.go_on()[-1] == tutor.display()
    assert steps == list(range(1, len(lesson.exercises) + 1))
    assert tutor.finished


@pytest.mark.parametrize("exercise", QUESTIONS)
def test_every_wrong_answer_is_explained_and_can_be_taken_back(exercise):
    tutor = Tutor("", [exercise])
    asked = tutor.display()
    right, wrong = answers_of(exercise)
    choices = asked.table.choices
    tries = {path.answer for path in choices.paths} | {answer for _, answer in choices.attempts}
    assert right
    assert tries > set(right), "one cannot go wrong"
    assert tries >= set(wrong)
    assert choices.suggested is None
    for answer in sorted(tries - set(right)):
        shown = tutor.answer(answer)[-1]
        assert shown.text not in ("", asked.text)
        if answer in wrong:
            assert (shown.judgement, shown.button) == ("wrong", "Try again")
            assert tutor.go_on() == [asked]
        else:
            assert (shown.judgement, shown.table) == ("forbidden", asked.table)
    for answer in right:
        assert Tutor("", [exercise]).answer(answer)[-1].judgement == "right"


@pytest.mark.parametrize("exercise", QUESTIONS)
def test_every_reaction_is_to_some_answer(exercise):
    right, wrong = answers_of(exercise)
    assert set(map(exercise.reaction_to, right + wrong)) == set(exercise.reactions)


@pytest.mark.parametrize("exercise", QUESTIONS)
def test_a_lesson_has_the_options_of_a_first_real_game(exercise):
    rules = PreparedTable(exercise.situation).presentation.model.rules
    assert rules == exercise.situation.game.rules.parse()


@pytest.mark.skipif(IMPLEMENTATION != "C", reason="without the solver the coach knows only endings")
@pytest.mark.parametrize("exercise", QUESTIONS)
def test_the_advice_agrees_with_the_coach(exercise, games):
    table = PreparedTable(exercise.situation)
    expert = games[exercise.situation.game.name].expert
    view, question = table.presentation.model.view, table.deal.question
    right, wrong = answers_of(exercise)
    if len(question.answers) == 1:
        assert right == [answer_text(question.answers[0])]
        return
    outlooks = hint(expert, view, question, Random(18), EFFORT).outlooks
    best = max(outlook.money for outlook in outlooks.values())
    costs = {answer_text(answer): best - outlook.money for answer, outlook in outlooks.items()}
    assert {answer: costs[answer] for answer in right if costs[answer] > AS_GOOD} == {}
    assert {answer: costs[answer] for answer in wrong if costs[answer] < CLEARLY_WORSE} == {}
