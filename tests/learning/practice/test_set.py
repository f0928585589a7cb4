"""The set that comes with the program, and the command that makes one."""

import base64
import zlib
from random import Random

import pytest
from msgspec.structs import replace

from marias.arena import puzzle_set
from marias.bots.puzzles import keeps_its_answer
from marias.bots.solver import IMPLEMENTATION
from marias.cli import main
from marias.learning.practice import shipped
from marias.learning.practice.puzzle_table import check
from marias.learning.practice.stock import read_set
from marias.plugin import find_games
from marias.protocol.puzzle import Topic
from marias.text.textfile import BadLine

PLUGINS = find_games()
WORD = shipped()[0].word()
needs_the_coach = pytest.mark.skipif(IMPLEMENTATION != "C", reason="needs the C extension")


def packed(data):
    return f"1.{base64.urlsafe_b64encode(zlib.compress(data)).decode()}"


def test_it_has_every_topic_and_every_game_and_each_position_can_be_answered():
    assert {puzzle.topic for puzzle in shipped()} == set(Topic)
    assert {puzzle.game for puzzle in shipped()} == puzzle_set.TOPICS.keys()
    assert len({puzzle.id for puzzle in shipped()}) == len(shipped()) >= 150
    for puzzle in shipped():
        check(puzzle, {puzzle.game: PLUGINS[puzzle.game].game})
        assert puzzle.best.money - puzzle.runner_up.money >= 0.35


@needs_the_coach
def test_a_sample_keeps_its_best_answers_under_fresh_seeds_and_a_wrong_answer_would_not():
    sample = {(puzzle.game, puzzle.topic): puzzle for puzzle in shipped()}.values()
    random = Random("test")
    assert [p.id for p in sample if not keeps_its_answer(p, PLUGINS[p.game], random)] == []
    puzzle = shipped()[0]
    turned = tuple(replace(answer, is_right=not answer.is_right) for answer in puzzle.answers)
    assert not keeps_its_answer(replace(puzzle, answers=turned), PLUGINS[puzzle.game], random)


@needs_the_coach
def test_the_command_prints_the_same_set_for_the_same_seed(monkeypatch, capsys):
    monkeypatch.setitem(puzzle_set.TOPICS, "voleny", {Topic.FLEK})
    sets = []
    for seed in ("a", "a", "b"):
        assert main(["positions", "--game", "Volený", "--each", "1", "--seed", seed]) == 0
        lines = capsys.readouterr().out.splitlines()
        sets.append([puzzle for _, puzzle in read_set(enumerate(lines))])
    assert [puzzle.topic for puzzle in sets[0]] == [Topic.FLEK]
    assert sets[0] == sets[1] != sets[2]


@needs_the_coach
def test_an_interrupted_search_prints_what_it_has_found(monkeypatch, capsys):
    def search(*_):
        yield puzzle_set.Found(shipped()[0], 1)
        raise KeyboardInterrupt

    monkeypatch.setattr(puzzle_set, "search", search)
    assert main(["positions"]) == 130
    printed = capsys.readouterr()
    assert WORD in printed.out
    assert "krizovy, flek: 2 fewer than asked for" in printed.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hello", "does not begin with the number of its format"),
        (f"2{WORD[1:]}", "this version reads format 1, not 2"),
        (WORD[:-10], "cut off|damaged"),
        (WORD[:50] + WORD[51:], "cut off|damaged"),
        ("1.žluť", "damaged"),
        (WORD * 9, "longer than 940 characters"),
        (packed(b" " * 500_000), "too large"),
        (packed(b"[" * 10_000), "Expected `str`"),
        (packed(b'["voleny",[],0,["\\u001b[2J"],"put","play",[],[]]'), "matching regex"),
        (packed(b'["voleny",[],0,[],"put","play",[],[]]'), "a right answer and a wrong one"),
    ],
    ids=range(10),
)
def test_a_bad_line_of_a_set_is_named_with_its_cause(line, cause):
    with pytest.raises(BadLine, match=f"line 3: not a position: .*({cause})"):
        list(read_set(enumerate(["# a comment", WORD, line], 1)))
