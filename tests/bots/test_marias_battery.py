from random import Random

import pytest
from hypothesis import given, settings
from hypothesis.strategies import integers

from marias.bots import play_at_random
from marias.games.marias_core.answers import Double
from marias.games.marias_core.contract import Flek
from marias.plugin import Level, find_games
from marias.testing import check_game, random_rules

every_variant = pytest.mark.parametrize("name", ["voleny", "licitovany", "krizovy"])
CATALOG = find_games()


def as_stand_in(strategy):
    """Takes over from players who answer at random, and gives the seat back, at any move."""

    def play(view, question, random):
        # A forced answer, such as the durch of whoever took a betl over, may be bold.
        if len(question.answers) == 1 or random.random() < 0.4:
            return play_at_random(view, question, random)
        modest = tuple(answer for answer in question.answers if not answer.bold)
        if not modest:
            assert view.rules.must_flek
            assert question.answers[0] == Double(Flek.HRA)
            return question.answers[0]
        answer = strategy(view, question._replace(answers=modest), random)
        assert answer in modest
        return answer

    return play


def check(name, seed, strategy):
    game = CATALOG[name].game
    check_game(game, random_rules(game, Random(seed)), seed, deals=2, strategy=strategy)


@every_variant
@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
@settings(max_examples=12)
@given(seed=integers())
def test_a_bot_plays_legally_under_any_options(name, level, seed):
    check(name, seed, CATALOG[name].bots[level])


@every_variant
@settings(max_examples=25)
@given(seed=integers())
def test_a_stand_in_has_a_modest_answer_in_any_position(name, seed):
    check(name, seed, as_stand_in(CATALOG[name].bots[Level.NORMAL]))
