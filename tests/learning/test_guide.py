"""The guide at a real table."""

from random import Random

import pytest

from marias.games import PACK, Seat
from marias.learning.course import LESSONS
from marias.learning.exercise import Situation
from marias.learning.guide import guidance
from marias.learning.prepared_table import PreparedTable
from marias.presenters.choice import AnswerPicker
from marias.protocol import table as lines
from marias.protocol.codec import answer_text, options_of
from marias.protocol.grammar import render
from tests.learning.walk import answers_of

BY_KEY = {lesson.key: lesson for lesson in LESSONS}


def advised(table):
    """The answer at which one arrives by following the cursor, if it starts on any."""
    table.ask(bool)
    tip = guidance(table.presentation.model)
    assert tip.text
    picker = AnswerPicker(table.presentation.choices())
    paths = [picker.pick(pick) for pick in tip.picks]
    return paths[-1].answer if paths else None


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_the_guide_never_advises_what_a_lesson_rejects(lesson):
    for exercise in lesson.exercises:
        if exercise.reactions:
            answer = advised(PreparedTable(exercise.situation))
            assert answer in [None, *answers_of(exercise)[0]], exercise.text


@pytest.mark.parametrize("name", ["voleny", "licitovany", "krizovy"])
def test_every_question_of_a_real_deal_gets_advice_that_the_rules_allow(name, games):
    game, asked = games[name].game, set()
    for seed in range(12):
        random = Random(seed)
        pack = iter(random.sample(PACK, len(PACK)))
        hands = tuple(tuple(next(pack) for _ in range(size)) for size in game.prepared_sizes)
        table = PreparedTable(Situation(game, hands, Seat(seed % 3)))
        while question := table.deal.question:
            legal, answer = list(map(answer_text, question.answers)), None
            if question.seat == seed % 3:
                answer = advised(table)
                assert answer in legal or question.word in ("bid", "hold", "announce", "talon")
                asked.add(question.word)
            list(table.play(answer or random.choice(legal)))
    assert {"rotate", "vys", "put"} <= asked


def test_after_a_deal_that_was_not_played_the_guide_says_why():
    table = PreparedTable(BY_KEY["fleks"].exercises[1].situation)
    assert guidance(table.presentation.model) is None
    for move in ("vys no", "vys no"):
        list(table.play(move))
    for event in (options_of([lines.Start()]), lines.Asked(lines.START)):
        table.presentation.hear(render(event))
    assert "paid without play" in guidance(table.presentation.model).text
