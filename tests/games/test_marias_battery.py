from dataclasses import replace
from random import Random

import pytest

from marias.games.krizovy import KRIZOVY
from marias.games.licitovany import LICITOVANY
from marias.games.voleny import VOLENY
from marias.testing import check_game, random_rules

TABLES = [(VOLENY, 3), (VOLENY, 4), (LICITOVANY, 3), (LICITOVANY, 4), (KRIZOVY, 4)]


def mostly_meek(view, question, random):
    """Uniform choices would turn nearly every deal into a durch or dvě sedmy."""
    meek = [answer for answer in question.answers if not answer.bold]
    assert meek or len(question.answers) == 1, "a stand-in has no answer"
    return random.choice(meek if meek and random.random() < 0.75 else question.answers)


@pytest.mark.parametrize(("game", "seats"), TABLES, ids=lambda value: getattr(value, "name", value))
def test_the_battery_passes_with_any_options(game, seats):
    for seed in range(16):
        rules = replace(random_rules(game, Random(seed)), seats=seats)
        check_game(game, rules, seed, strategy=mostly_meek)
