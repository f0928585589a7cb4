"""The course and practice in plain mode, through pipes."""

import re

from harness.plain_client import GAMES, piped
from marias.client.look import Look
from marias.client.plain.narrator import said_aloud
from marias.client.study import verdict_of
from marias.learning.course import LESSONS
from marias.learning.practice import Drill, Schedule
from tests.client.walk import stops_of

DECK = Look().deck_or("czech")


def typed_at(stop):
    if not stop.picks:
        return "1"
    return next(
        path.answer for path in stop.display.table.choices.paths if path.picks == stop.picks
    )


def test_the_course_is_walked_by_wrong_and_right_answers_into_a_guided_game(tmp_path):
    stops = [stop for lesson in LESSONS for stop in stops_of(lesson)]
    script = "\n".join(["1", *map(typed_at, stops), "guide", ""])
    said = piped(tmp_path, script, "learn", "--plain", "--bot-delay", 0)
    rest = said
    for stop in stops:
        _before, text, rest = rest.partition(said_aloud(verdict_of(stop.display)[1], DECK))
        assert text, stop.display.text
    assert re.search(r"^The guide: .*^The guide is off\.", rest, re.DOTALL | re.MULTILINE)
    assert "That is not a choice" not in said
    assert all(line.isprintable() for line in said.splitlines())
    assert f"{len(LESSONS)} of {len(LESSONS)} lessons done" in piped(tmp_path, "", "learn")


def test_a_missed_position_is_explained_and_comes_back_first(tmp_path):
    puzzle = Drill(Schedule(), GAMES, today=1).puzzle
    wrong = next(answer.text for answer in puzzle.answers if not answer.is_right)
    said = piped(tmp_path, f"{wrong}\nglossary TRUMPS\nglossary xyz\nback\n", "practice")
    for text in ("Your hand:", "Not quite.", "Better by", "Trump: A card", "no such word"):
        assert text in said
    assert "What would you like to do?" in said
    said = piped(tmp_path, f"{puzzle.best.text}\n", "practice")
    assert "1 missed position is due today." in said
    assert "\nRight.\nBetter by" in said
