"""What the server says of its games, and of commands that it cannot take, is true and of use."""

import dataclasses

import pytest
from twisted.logger import capturedLogs, formatEvent

from marias.games import Number, option
from marias.games.maumau import MAUMAU
from marias.games.maumau.rules import MauMauRules
from marias.plugin import GamePlugin
from marias.protocol.table import TERM_KEYS
from marias.protocol.terms import Terms
from marias.testing import check_game


@dataclasses.dataclass(frozen=True)
class RulesWithClock(MauMauRules):
    clock: int = option(3, Number(1, 12), "The hour that the game starts at")


CLASHING = dataclasses.replace(MAUMAU, name="hours", rules=RulesWithClock)


def test_the_offered_defaults_follow_a_reload(world):
    anna = world.player("Anna")
    anna.say("lobby games")
    services = world.hall.lobby._services
    services.config = dataclasses.replace(services.config, house_rules={"voleny": ["betl=7"]})
    anna.say("lobby games")
    assert anna.last(r"lobby option voleny betl (\S+) .*") == "7"


def test_a_games_option_and_a_term_of_the_same_name_can_both_be_set(new_world):
    world = new_world(catalog={"hours": GamePlugin(CLASHING)})
    (anna,) = world.table("hours Game.Clock=5 clock=30", ["Anna"])
    assert anna.last("table rules .*").endswith(" clock=5")
    assert " clock=30 " in anna.last("table terms .*")
    anna.say("lobby games", "lobby list")
    assert anna.last("lobby option hours game.clock 3 1..12 .*")
    assert anna.last("lobby preset hours prsi .*").endswith(" game.clock=3")
    assert anna.last("lobby table .*").endswith(" game.clock=5 clock=30")


def test_the_author_and_the_operator_are_warned_of_such_an_option(new_world):
    assert Terms.declared().keys() == TERM_KEYS
    with pytest.warns(UserWarning, match=r"must be set as game\.clock"):
        check_game(CLASHING, RulesWithClock(), seed=0, deals=0)
    with capturedLogs() as events:
        new_world(catalog={"hours": GamePlugin(CLASHING)})
    assert any("hours must be set as game.clock" in formatEvent(event) for event in events)


def test_an_unknown_command_is_answered_with_some_that_work_there(world):
    assert "try serv newClient <name>" in world.connect().say("help")[0]
    assert "try game <answer>, info hraci" in world.classic("Old").say("?")[0]
    assert "try lobby list" in world.player("Anna").say("HELP me")[1]


def test_a_fourth_classic_client_is_told_what_it_waits_for(world):
    *_, fourth = [world.classic(name) for name in "ABCD"]
    assert fourth.heard == ["serv connAccepted", "serv newClient D"]
    (refusal,) = fourth.say("game start")
    assert refusal.startswith("serv badCmd ")
    assert "number 2, waits for 2 more" in refusal
    assert "serv hello 2" in refusal


def test_each_game_offers_only_the_bots_and_the_coach_that_it_has(world):
    lines = world.player("Anna").say("lobby games")
    assert {"lobby bots voleny easy normal strong", "lobby coach voleny"} <= set(lines)
    assert "lobby bots maumau easy normal" in lines
    assert "lobby coach maumau" not in lines


FRIDAY = ("preset=club", "betl=7", "private=yes", "match.deals=12", "match.stake=0.20Kč")
RULE_SETS = {"voleny": {"Pátek_u_Kalicha": FRIDAY}}


@pytest.mark.parametrize(
    ("typed", "same_as"),
    [
        ("RuleSet = patek-u-kalicha", " ".join(FRIDAY)),
        (
            "betl=9 match.minutes=30 ruleset=Pátek_u_Kalicha match.stake=1 €",
            "preset=club betl=9 private=yes match.minutes=30 match.stake=1€",
        ),
    ],
)
def test_a_rule_set_stands_for_its_settings_and_typed_ones_override_them(new_world, typed, same_as):
    world = new_world(rule_sets=RULE_SETS)
    (anna,), (eva,) = (
        world.table(f"voleny {typed}", ["Anna"]),
        world.table(f"voleny {same_as}", ["Eva"]),
    )
    for line in ("table rules .*", "table terms .*"):
        assert anna.last(line) == eva.last(line)


def test_an_unknown_rule_set_is_refused_with_those_of_its_game(new_world):
    anna = new_world(rule_sets=RULE_SETS).player("Anna")
    assert anna.say("lobby create voleny ruleset=x")[-1].endswith("x (allowed: Pátek_u_Kalicha)")
    assert "no rule sets" in anna.say("lobby create maumau ruleset=Pátek_u_Kalicha")[-1]
