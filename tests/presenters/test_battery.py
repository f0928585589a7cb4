"""Every presenter passes the battery, and the battery catches each fault that it names."""

from dataclasses import replace
from random import Random

import pytest

from marias.games import PACK
from marias.plugin import GamePlugin, find_games
from marias.presenters import PilesCentre
from marias.presenters.generic import GenericPresenter
from marias.presenters.maumau import MauMauPresenter
from marias.presenters.registry import presenter_class
from marias.testing import check_presenter, random_rules

GAMES = {name: plugin.game for name, plugin in find_games().items()}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", GAMES)
def test_a_game_s_own_presenter_passes(name, seed):
    assert presenter_class(name) is not GenericPresenter
    check_presenter(GAMES[name], random_rules(GAMES[name], Random(seed)), seed)


@pytest.mark.parametrize("name", GAMES)
def test_the_generic_presenter_passes_with_any_game(name):
    game = replace(GAMES[name], name="bare")
    check_presenter(game, game.rules.parse(["seats=2"] * (name == "maumau")), 0)


class SharesPaths(MauMauPresenter):
    def paths(self, answer):
        return [("Go",)]


class Peeks(MauMauPresenter):
    def centre(self):
        return PilesCentre(0, PACK)


class LeavesPlaceholder(MauMauPresenter):
    def sentence(self, event):
        return "{name} plays."


@pytest.mark.parametrize(
    ("presenter", "complaint"),
    [(SharesPaths, "no path"), (Peeks, "hidden card"), (LeavesPlaceholder, "not put into words")],
)
def test_a_faulty_presenter_is_caught(presenter, complaint):
    game = GamePlugin(replace(GAMES["maumau"], name="faulty"), presenter=presenter).game
    with pytest.raises(AssertionError, match=complaint):
        check_presenter(game, game.rules.parse(), 0)
