"""Move clocks, stand-ins and the pace of bots."""

from harness.world import play_deal, play_until, step
from marias.games.voleny import VOLENY
from marias.plugin import GamePlugin, Level


def test_everyone_sees_the_countdown_and_then_the_stand_in(world):
    anna, jiri, _ = players = world.table("voleny clock=30")
    play_until(players, "game put")
    assert jiri.heard[-1] == "table clock Anna 30"
    jiri.news()
    world.wait(29)
    assert jiri.news() == []
    world.wait(1)
    assert jiri.news()[0] == "table standIn Anna"
    assert f"ginf Anna {anna.last('table standInSaid (.*)')}" in jiri.heard
    assert jiri.last("table standInSaid .*") is None


def test_reconnecting_wins_no_time(world):
    anna, *_ = players = world.table("voleny clock=30")
    play_until(players, "game put")
    world.wait(20)
    anna.drop()
    assert "table clock Anna 10" in world.resume(anna).heard


def test_a_player_who_timed_out_gets_less_time_until_they_speak(world):
    anna, jiri, _ = players = world.table("voleny clock=30")
    play_until(players, "game trumf")
    world.wait(30)
    assert jiri.heard[-1] == "table clock Anna 10"
    anna.say("game too late")
    assert jiri.heard[-1] == "table clock Anna 30"


def test_without_a_clock_only_an_absent_player_is_stood_in_for(world):
    anna, jiri, _ = players = world.table()
    play_until(players, "game put")
    jiri.news()
    world.wait(1000)
    anna.drop()
    assert jiri.news() == ["table away Anna", "table clock Anna 60"]
    world.wait(59)
    world.resume(anna)
    world.wait(1000)
    assert jiri.news() == ["table back Anna", "table clock Anna"]


def test_a_returning_player_sees_what_the_stand_in_did_and_has_the_seat_back(world):
    anna, jiri, karel = players = world.table()
    play_until(players, "game trumf")
    anna.drop()
    world.wait(60)
    back = world.resume(anna)
    said = [line.split()[2] for line in back.heard if line.startswith("table standInSaid")]
    assert said == ["trumf", "talon"]
    play_until([back, jiri, karel], "game gameType")
    world.wait(1000)
    assert back.options


def test_a_stand_in_never_raises_a_stake_or_takes_a_game_over(new_world):
    reckless = GamePlugin(VOLENY, {Level.NORMAL: lambda view, question, _: question.answers[-1]})
    world = new_world(catalog={"voleny": reckless})
    anna, jiri, karel = world.table()
    karel.drop()
    world.wait(60)
    for _ in range(3):
        play_deal([anna, jiri])
    said = {line for line in anna.heard if line.startswith("ginf Karel") and "rotate" not in line}
    bids = {
        line.split(maxsplit=2)[2]
        for line in said
        if line.split()[2] in ("vys", "barva", "gameType")
    }
    assert bids == {"vys no", "barva dobra", "gameType normal"}


def test_a_person_alone_with_bots_never_loses_on_time(world):
    (anna,) = world.table("voleny clock=5", ["Anna"])
    anna.say("lobby bot", "lobby bot", "game start")
    world.wait(10_000)
    assert anna.options
    assert anna.last("table (standIn|clock) .*") is None


def test_one_players_time_out_does_not_stop_the_others_clock(world):
    anna, karel = players = world.table("voleny clock=30", ["Anna", "Karel"])
    anna.say("lobby bot")
    play_until(players, "game trumf")
    world.wait(40)
    assert anna.heard[-2:] == ["table turn Karel barva", "table clock Karel 30"]
    assert karel.options


def test_stand_ins_do_not_play_on_among_themselves(world):
    anna, *_ = players = world.table("voleny clock=5")
    play_until(players, "game trumf")
    world.wait(100_000)
    assert sum(line.startswith("info skore") for line in anna.heard) == 1


def test_a_stand_in_starts_three_unrated_deals_and_then_the_seat_is_freed(world):
    anna, jiri, karel = players = world.table()
    for player in players:
        player.say("account register long-enough")
    karel.drop()
    world.wait(60)
    for _ in range(3):
        play_deal([anna, jiri])
    assert anna.heard[-3:] == ["serv discClient Karel", "table free 2", "table waiting"]
    assert anna.say("history top voleny") == ["history end top"]
    assert world.resume(karel).table is None


def test_bots_stop_when_the_last_person_is_gone_and_the_table_is_freed_in_time(new_world):
    world = new_world(bot_delay=1)
    (anna,) = world.table(names=["Anna"])
    anna.say("lobby bot", "lobby bot", "game start")
    anna.drop()
    world.wait(29 * 60)
    anna = world.resume(anna)
    assert anna.heard[-3:-1] == ["table turn robot-1 rotate", "table back Anna"]
    anna.drop()
    world.wait(40 * 60)
    assert (world.hall.lobby.tables, len(world.hall.sessions)) == ({}, 0)
    assert world.clock.getDelayedCalls() == []


def test_a_bots_forced_and_free_moves_take_the_same_pause(new_world):
    world = new_world(bot_delay=2, rules=["play=always"])
    (anna,) = world.table(names=["Anna"])
    anna.say("lobby bot", "lobby bot", "game start")
    pauses = 0
    while anna.last("info skore .*") is None:
        if anna.options:
            step([anna])
            continue
        anna.news()
        world.wait(1.75)
        assert anna.news() == []
        world.wait(0.25)
        assert sum(line.startswith(("table turn", "table paid")) for line in anna.news()) == 1
        pauses += 1
    assert pauses > 20


def test_a_failing_bot_does_not_stop_its_table(new_world, faults):
    world = new_world(catalog={"voleny": GamePlugin(VOLENY, {Level.NORMAL: lambda *_: 1 / 0})})
    (anna,) = world.table(names=["Anna"])
    anna.say("lobby bot", "lobby bot")
    play_deal([anna])
    assert "ZeroDivisionError" in faults[0]
    faults.clear()
