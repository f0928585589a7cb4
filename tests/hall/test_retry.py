"""Trying a decision of a finished deal again."""

import json
from random import Random

import pytest

from harness.world import play_deal


def played(world, game="voleny"):
    """Anna in the lobby, her deal, the lines that she heard of it, and each step's seat."""
    anna, *_ = players = world.table(game)
    play_deal(players, Random(4))
    deal, heard = anna.last(r"table paid (\S+) .*"), anna.deal_lines
    anna.say("lobby leave")
    shown = anna.say(f"history show {deal}")
    steps = [json.loads(line.split(" ", 2)[2]) for line in shown if line.startswith("history step")]
    return anna, deal, heard, [step["seat"] for step in steps]


@pytest.mark.parametrize("game", ["voleny", "licitovany", "maumau seats=3"])
def test_the_deal_is_told_up_to_the_decision_and_leaves_no_trace(world, game):
    anna, deal, heard, seats = played(world, game)
    before = anna.say("history deals", "history stats")
    step = [number for number, seat in enumerate(seats) if seat == 0][2]
    start = len(anna.heard)
    assert f"table retry {deal} {step}" in anna.say(f"coach retry {deal} {step}")
    told, options = anna.deal_lines, anna.options
    renamed = [line.replace("robot-1", "Jiří").replace("robot-2", "Karel") for line in told]
    assert renamed == heard[: len(told)]
    assert not any(line.startswith("fair") for line in anna.heard[start:])
    world.crash_and_restart()
    anna = world.resume(anna)
    assert (anna.deal_lines, anna.options) == (told, options)
    play_deal([anna], Random(1))
    assert anna.last(r"table paid (\S+) .*") == "-"
    assert not any(line.startswith("fair") for line in anna.heard)
    assert anna.say("history deals", "history stats") == before
    anna.say("game start")
    assert (anna.deal_lines, anna.options) == (told, options)


def test_only_ones_own_decisions_are_tried_again_and_alone(world):
    anna, deal, _, seats = played(world)
    for step in (-1, 0, seats.index(1), 999):
        assert anna.refusal(f"coach retry {deal} {step}") == "noDecision"
    eva = world.player("Eva")
    assert eva.refusal(f"coach retry {deal} {seats.index(0)}") == "notYours"
    anna.say(f"coach retry {deal} {seats.index(0)}")
    assert eva.refusal(f"lobby join {anna.table}") == "retryAlone"
    assert anna.refusal("lobby dismiss robot-1") == "retryAlone"
