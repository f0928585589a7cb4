from random import Random

import pytest
from vyssi import VYSSI, play_thriftily

from marias.bots import play_at_random
from marias.testing import check_game, random_rules


@pytest.mark.parametrize("strategy", [play_at_random, play_thriftily])
def test_the_game_passes_the_battery(strategy):
    for seed in range(20):
        check_game(VYSSI, random_rules(VYSSI, Random(seed)), seed, strategy=strategy)
