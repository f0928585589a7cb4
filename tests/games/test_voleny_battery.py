from random import Random

from hypothesis import given
from hypothesis.strategies import integers

from marias.games.voleny import VOLENY
from marias.testing import check_game, random_rules


@given(seed=integers())
def test_voleny_passes_the_battery_with_any_options(seed):
    check_game(VOLENY, random_rules(VOLENY, Random(seed)), seed)
