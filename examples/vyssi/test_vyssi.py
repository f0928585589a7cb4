from random import Random

import pytest
from twisted.plugins.marias_vyssi import vyssi
from vyssi import VYSSI, play_thriftily

from marias.bots import play_at_random
from marias.testing import check_game, check_presenter, random_rules


@pytest.mark.parametrize("strategy", [play_at_random, play_thriftily])
def test_the_game_passes_the_battery(strategy):
    for seed in range(20):
        check_game(VYSSI, random_rules(VYSSI, Random(seed)), seed, strategy=strategy)


def test_its_presenter_passes_the_battery():
    for seed in range(5):
        check_presenter(vyssi.game, random_rules(VYSSI, Random(seed)), seed)
