import re

from marias.bots.coach import review
from marias.bots.puzzles import puzzles_of_mistakes
from marias.protocol.codec import answer_text
from marias.protocol.puzzle import Puzzle
from tests.bots.coached import NAMES, coached, first_card_is_best, recorded

RECORD = recorded()
MISTAKES = [verdict for verdict in review(RECORD, coached(), 1) if verdict.better]


def puzzles(advise=first_card_is_best):
    return list(puzzles_of_mistakes(RECORD, coached(advise), 1, MISTAKES))


def test_each_clear_mistake_becomes_a_puzzle_with_its_cost():
    found = [Puzzle.from_word(puzzle.word()) for puzzle in puzzles()]
    assert len(found) == len(MISTAKES) > 1
    for puzzle, verdict in zip(found, MISTAKES, strict=True):
        given = next(answer for answer in puzzle.answers if answer.text == puzzle.given)
        assert (puzzle.best.text, given.text) == tuple(
            map(answer_text, (verdict.better, verdict.given))
        )
        assert puzzle.best.money - given.money == verdict.cost


def test_a_puzzle_holds_what_its_seat_had_heard_and_nobodys_name():
    letters = dict(zip(NAMES, "ABC", strict=False))
    for puzzle, verdict in zip(puzzles(), MISTAKES, strict=True):
        told = (line for step in RECORD.steps[: verdict.step] for line in step.lines)
        heard = [line for line, audience in told if audience is None or 1 in audience]
        unnamed = [re.sub("|".join(letters), lambda name: letters[name[0]], line) for line in heard]
        assert list(puzzle.heard) == unnamed


def test_there_is_no_puzzle_where_the_best_answers_lead_is_noise():
    def noisy(view, question, random, effort):
        values = first_card_is_best(view, question)
        return {answer: value / 10 + random.gauss(0, 1) for answer, value in values.items()}

    assert puzzles(noisy) == []


def test_answers_that_come_to_the_same_are_all_right():
    def two_are_best(view, question, *_):
        values = first_card_is_best(view, question)
        return {answer: min(value, -1) for answer, value in values.items()}

    found = puzzles(two_are_best)
    assert found
    assert all(sum(answer.is_right for answer in puzzle.answers) == 2 for puzzle in found)
