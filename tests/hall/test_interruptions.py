"""A table that is paused or closed by the operator, or by a fault."""

import gc
import weakref
from dataclasses import replace

import pytest

from harness.world import play_deal, play_until, step


def table_of(world, players):
    return world.hall.lobby.tables[players[0].table]


def test_a_paused_table_takes_no_move_and_asks_again_afterwards(world):
    players = world.table()
    play_until(players, "table turn .*")
    asked = next(player for player in players if player.options)
    table_of(world, players).pause("a dispute")
    world.wait(0)
    assert asked.refusal(f"game {asked.options[0]}") == "paused"
    assert players[0].last("table paused (.*)") == "play at this table is paused: a dispute"
    table_of(world, players).resume()
    world.wait(0)
    assert asked.heard[-3] == "table continued"
    assert asked.heard[-2].startswith("game options ")
    play_deal(players)


def test_no_clock_runs_during_a_pause_and_whoever_resumes_hears_of_it(world):
    players = world.table("voleny clock=5")
    play_until(players, "table turn .*")
    table_of(world, players).pause("supper")
    world.wait(600)
    assert not players[0].last("table standIn .*")
    assert world.resume(players[0]).last("table paused .*supper")
    table_of(world, players).resume()
    world.wait(5)
    assert players[1].last("table standIn .*")


def test_a_pause_between_deals_lets_the_running_one_finish(world):
    players = world.table("voleny clock=5")
    play_until(players, "table turn .*")
    table_of(world, players).pause_between_deals("closing time")
    play_deal(players)
    world.wait(60)
    assert players[0].refusal("game start") == "paused"
    table_of(world, players).pause_between_deals(None)
    play_deal(players)


def test_a_shut_table_says_why_bills_nobody_and_stays_gone(world):
    players = world.table()
    play_until(players, "table turn .*")
    table_of(world, players).shut("closing time")
    world.wait(0)
    assert [player.heard[-2:] for player in players] == [
        ["serv notice closing time", "lobby left"]
    ] * 3
    assert not players[0].last("table paid .*")
    world.crash_and_restart()
    assert not world.hall.lobby.tables


def test_a_closed_table_is_freed(world):
    players = world.table()
    play_deal(players)
    table = weakref.ref(table_of(world, players))
    for player in players:
        player.say("lobby leave")
    world.wait(1)
    gc.collect()
    assert table() is None


def break_rules(table):
    table._state.recorder.deal.advance = None


def break_telling(table):
    present = table._driver.broadcaster.present

    def fail_once(*arguments):
        table._driver.broadcaster.present = present
        raise RuntimeError

    table._driver.broadcaster.present = fail_once


def break_bots_answer(table):
    table._driver._pilot._chooser.choose = lambda question: object()


def break_record(table):
    record = table._state.recorder.record
    table._state.recorder.record = lambda *parts: replace(record(*parts), contract=object())


def break_thinking(table):
    table._driver._pilot._chooser.start_thinking = None


@pytest.mark.parametrize(
    "damage", [break_rules, break_telling, break_bots_answer, break_record, break_thinking]
)
def test_a_fault_closes_only_its_table(world, faults, damage):
    (anna,), sound = world.table(names=["Anna"]), world.table(names=["A", "B", "C"])
    anna.say("lobby bot", "lobby bot", "game start")
    damage(table_of(world, [anna]))
    while anna.heard[-1] != "lobby left":
        step([anna])
    assert "Closing table 1" in faults.pop()
    assert "fault in the server" in anna.heard[-2]
    play_deal(sound)
    assert list(world.hall.lobby.tables) == [sound[0].table]
