from random import Random

from hypothesis import given
from hypothesis.strategies import integers

from marias.games.maumau import MAUMAU
from marias.testing import check_game, random_rules


@given(seed=integers())
def test_maumau_passes_the_battery_with_any_options(seed):
    rules = random_rules(MAUMAU, Random(seed))
    check_game(MAUMAU, rules, seed, zero_sum=rules.scoring == "pips")
