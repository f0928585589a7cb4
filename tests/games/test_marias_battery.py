from dataclasses import replace
from random import Random

import pytest

from marias.testing import check_game, random_rules
from tests.games.marias_table import TABLES, mostly_meek, name_of


@pytest.mark.parametrize(("game", "seats"), TABLES, ids=name_of)
def test_the_battery_passes_with_any_options(game, seats):
    for seed in range(16):
        rules = replace(random_rules(game, Random(seed)), seats=seats)
        check_game(game, rules, seed, strategy=mostly_meek)


@pytest.mark.parametrize("preset", ["pub", "club"])
@pytest.mark.parametrize(("game", "seats"), TABLES, ids=name_of)
def test_the_battery_passes_with_each_preset_among_reckless_players(game, seats, preset):
    check_game(game, game.rules.parse([f"preset={preset}", f"seats={seats}"]), seed=seats, deals=6)
