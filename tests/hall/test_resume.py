"""Dropped connections, crashes and a failing disk."""

from random import Random

import pytest

from harness.world import CATALOG, play_deal, play_until, step


@pytest.mark.parametrize("game", CATALOG)
@pytest.mark.parametrize("crash", [False, True], ids=["drop", "crash"])
def test_after_any_move_a_resumed_view_equals_that_of_a_player_who_never_left(
    new_world, game, crash
):
    options = "maumau seats=2 hand_size=3" if game == "maumau" else game
    seats = CATALOG[game].game.rules.parse(options.split()[1:]).seats
    names = ["Anna", "Jiří", "Karel", "Dana", "Eva", "Filip"][:seats]
    calm, stormy = (new_world(rules=["play=always"]) for _ in range(2))
    stayers, comers = calm.table(options, names), stormy.table(options, names)
    # At random, a deal of Mau-Mau takes hundreds of moves.
    choices = [None, None] if game == "maumau" else [Random(3), Random(3)]
    while stayers[0].last("info skore .*") is None:
        step(stayers, choices[0])
        step(comers, choices[1])
        if crash:
            stormy.crash_and_restart()
        else:
            for player in comers:
                player.drop()
        comers = [stormy.resume(player) for player in comers]
        for stayer, comer in zip(stayers, comers, strict=True):
            assert (comer.deal_lines, comer.options) == (stayer.deal_lines, stayer.options)


def test_a_resume_begins_with_the_name_and_ends_with_the_open_question(world):
    anna, *_ = players = world.table()
    play_until(players, "game trumf")
    anna.say("game trumf nothing")
    heard = world.resume(anna).heard
    assert heard[2:4] == ["serv newClient Anna", "lobby joined 1 voleny"]
    assert heard[-3:] == [anna.last("game options .*"), "game trumf", "serv resumed"]
    assert not [
        line for line in heard if line.startswith(("serv badCmd", "game repeat", "game start"))
    ]


def test_a_resume_closes_the_older_connection(world):
    anna, jiri, _ = world.table()
    jiri.news()
    world.resume(anna)
    assert (anna.heard[-1], anna.gone) == ("serv bye replaced", True)
    assert jiri.news() == []


def test_a_token_is_void_after_quitting(world):
    anna = world.player("Anna")
    assert anna.say("serv quit") == ["serv bye quit"]
    assert world.resume(anna).heard[-1] == "serv badCmd that session has ended"


def test_a_seat_holds_its_name_but_an_absent_guest_in_the_lobby_does_not(world):
    seated, idle = world.table(names=["Seated"])[0], world.player("Idle")
    seated.drop()
    idle.drop()
    assert world.player("Seated").token is None
    assert world.player("Idle").token is not None
    assert world.resume(idle).last("serv resumed") is None


def test_a_half_open_connection_does_not_lock_its_player_out(new_world):
    world = new_world(max_players=3)
    anna, *_ = world.table()
    stranger = world.connect()
    assert stranger.say("serv hello 2", "serv newClient Stranger")[-1] == "serv connRefused"
    assert stranger.gone
    assert world.resume(anna).heard[-1] == "serv resumed"


def test_only_a_client_that_pings_is_dropped_for_silence(world):
    anna, jiri, _ = world.table()
    anna.say("serv ping")
    world.wait(89)
    anna.say("info hraci")
    world.wait(89)
    assert not anna.gone
    world.wait(1)
    assert (anna.gone, jiri.gone) == (True, False)
    assert "table away Anna" in jiri.news()


def test_nothing_is_told_or_shown_before_it_is_saved(world):
    anna, jiri, karel = players = world.table()
    play_until(players, "game put")
    jiri.news()
    world.hold_writes()
    move = anna.options[0]
    assert anna.say(f"game {move}") == jiri.news() == []
    assert jiri.say("info stych") == ["info stych"]
    assert f"ginf Anna {move}" not in world.resume(karel).heard
    world.release_writes()
    assert f"ginf Anna {move}" in jiri.news()


def test_a_move_that_nobody_heard_is_asked_again_after_a_crash(world):
    anna, *_ = players = world.table()
    play_until(players, "game put")
    options = anna.options
    world.hold_writes()
    anna.say(f"game {options[0]}")
    world.crash_and_restart()
    assert world.resume(anna).options == options


def test_a_failing_disk_pauses_the_table_until_it_works_again(world):
    anna, jiri, _ = players = world.table()
    old = world.classic("Old")
    play_until(players, "game put")
    world.database.execute("PRAGMA query_only = ON")
    move = anna.options[0]
    (paused,) = anna.say(f"game {move}")
    assert paused.startswith("table paused the server cannot save just now, so play is paused: ")
    assert old.heard[-1].startswith("serv badCmd the server cannot save")
    assert anna.say("info stych", "chat table oh") == ["info stych", "chat table Anna oh"]
    assert jiri.refusal("lobby leave") == "cannotSave"
    assert world.player("New").last("serv why (\\w+) .*") == "cannotSave"
    world.wait(60)
    assert anna.news() == []
    world.database.execute("PRAGMA query_only = OFF")
    world.wait(2)
    assert anna.news()[:2] == ["table continued", f"ginf Anna {move}"]
    play_deal(players)


def test_scores_bots_and_private_tables_survive_a_restart(world):
    (anna,) = world.table("voleny private=yes", ["Anna"])
    anna.say("lobby bot", "lobby bot")
    play_deal([anna])
    world.crash_and_restart()
    back = world.resume(anna)
    back.say("info skore")
    assert (back.table, back.scores) == (anna.table, anna.scores)
    assert "serv newClient robot-3" in world.table(names=["Karel"])[0].say("lobby bot")
    play_deal([back])


def test_after_a_restart_a_bot_has_the_seat_of_a_classic_player(world):
    old, older, new = world.classic("Old"), world.classic("Older"), world.player("New")
    new.say("lobby join 1")
    for player in (old, older, new):
        player.say("game start")
    for name in "ABC":
        world.classic(name)
    world.crash_and_restart()
    back = world.resume(new)
    assert back.say("info hraci") == ["info hraci robot-1 robot-2 New"]
    assert list(world.hall.lobby.tables) == ["1"]
    play_deal([back])


def test_a_table_whose_game_is_gone_does_not_stop_the_others(world, faults):
    (anna,), (karel,) = world.table("maumau", ["Anna"]), world.table("voleny", ["Karel"])
    world.catalog = {"voleny": CATALOG["voleny"]}
    world.crash_and_restart()
    assert "Table 1 stays stored" in faults.pop()
    assert (world.resume(anna).table, world.resume(karel).table) == (None, "2")


def test_sitting_down_and_getting_up_for_ever_does_not_grow_the_journal(world):
    (anna,), karel = world.table(names=["Anna"]), world.player("Karel")
    for _ in range(150):
        karel.say(f"lobby join {anna.table}", "lobby leave")
    assert len(world.store.load().tables[0].entries) <= 101
    world.crash_and_restart()
    assert world.resume(anna).say("info hraci") == ["info hraci Anna"]


def test_watching_a_table_while_ones_leaving_is_being_saved_works(world):
    anna, jiri, _ = world.table()
    world.hold_writes()
    anna.say("lobby leave")
    back = world.resume(anna)
    back.say("lobby watch 1")
    world.release_writes()
    jiri.say("chat table bye")
    assert back.heard[-1] == "chat table Jiří bye"


def test_whoever_was_refused_during_a_pause_is_asked_again_after_it(world):
    anna, jiri, karel = world.table()
    world.database.execute("PRAGMA query_only = ON")
    anna.say("game start")
    assert jiri.say("game start")[-1].startswith("serv badCmd the server cannot save")
    world.database.execute("PRAGMA query_only = OFF")
    world.wait(2)
    assert jiri.news() == [
        "table continued",
        "table ready Anna",
        "game options start",
        "game start",
    ]
    assert karel.heard[-2:] == ["table continued", "table ready Anna"]


def test_a_ping_that_came_while_the_server_stalled_keeps_the_connection(world):
    anna, silent = world.player("Anna"), world.player("Silent")
    anna.say("serv ping")
    silent.say("serv ping")
    world.clock.advance(200)
    assert anna.say("serv ping") == ["serv pong"]
    world.wait(3)
    assert (anna.gone, silent.gone) == (False, True)
