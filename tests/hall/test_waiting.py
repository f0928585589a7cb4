"""Nobody is held up or put out unfairly, and everyone knows who listens."""

import pytest

from harness.world import play_deal, play_until, step
from tests.hall.test_history import fetch, last_deal


@pytest.mark.parametrize("terms", ["", "clock=3600"])
def test_an_idle_host_does_not_hold_up_those_whom_quick_match_brought(world, terms):
    (idle,) = world.table(f"krizovy {terms}", ["Idle"])
    players = [world.player(name) for name in ("Anna", "Jiří", "Karel")]
    for player in players:
        player.say("lobby quick krizovy")
    world.crash_and_restart()
    anna, *_ = players = [world.resume(player) for player in players]
    world.resume(idle)
    for player in players:
        player.say("game start")
    assert anna.last("table clock Idle .*") == "table clock Idle 120"
    world.wait(120)
    assert "ginf server newGame" in anna.heard


def test_the_clock_goes_with_the_last_matched_player(world):
    (anna,), karel = world.table("maumau", ["Anna"]), world.player("Karel")
    dana = world.player("Dana")
    karel.say(f"lobby join {anna.table}")
    dana.say("lobby quick maumau")
    anna.say("lobby start")
    assert karel.last("table clock Anna.*") == "table clock Anna 120"
    dana.say("lobby leave")
    assert karel.last("table clock Anna.*") == "table clock Anna"


def test_quick_match_brings_no_clock_to_classic_clients(world):
    world.classic("Old")
    assert world.player("Anna").say("lobby quick voleny")[0] == "lobby joined 2 voleny"


def test_anyone_may_act_for_a_host_who_has_timed_out(world):
    anna, karel = world.table("voleny clock=5", ["Anna", "Karel"])
    anna.say("lobby bot")
    assert karel.refusal("lobby dismiss robot-1") == "hostOnly"
    world.wait(5)
    assert "table free 2" in karel.say("lobby dismiss robot-1")


@pytest.mark.parametrize("drops", [False, True])
def test_a_phone_that_sleeps_through_many_short_rounds_keeps_its_seat(world, drops):
    anna, phone = world.table("17und4 seats=2 clock=2", ["Anna", "Phone"])
    if drops:
        phone.drop()

    def play_on(seconds):
        for _ in range(seconds):
            if anna.options:
                step([anna])
            world.wait(1)

    play_on(290)
    assert sum(line.startswith("table paid") for line in anna.heard) > 10
    assert anna.last("serv discClient .*") is None
    play_on(30)
    assert anna.last("serv discClient .*") == "serv discClient Phone"


@pytest.mark.parametrize("stall", [10.5, 30, 3000])
def test_an_answer_that_waited_through_a_stall_counts(world, stall):
    anna, jiri, _ = players = world.table("voleny clock=10")
    play_until(players, "game put")
    # A reactor runs the timers that are due before it reads its sockets.
    world.clock.advance(stall)
    step([anna])
    assert jiri.last("table standIn .*") is None
    assert jiri.last("ginf Anna put .*")


def test_a_stall_spares_a_silent_player_only_a_moment(world):
    _, jiri, _ = players = world.table("voleny clock=10")
    play_until(players, "game put")
    world.clock.advance(30)
    world.clock.advance(3)
    world.wait(0)
    assert jiri.last("table standIn .*") == "table standIn Anna"


def test_an_answer_that_waits_for_the_disk_is_no_time_out(world):
    anna, jiri, _ = players = world.table("voleny clock=30")
    play_until(players, "game trumf")
    world.hold_writes()
    step([anna])
    world.wait(30)
    world.release_writes()
    assert jiri.heard[-1] == "table clock Anna 30"


def test_a_record_marks_the_moves_that_were_made_for_a_player(world):
    anna, jiri, karel = players = world.table("voleny clock=30")
    play_until(players, "game put")
    world.wait(30)
    karel.say("lobby leave")
    play_deal([anna, jiri])
    seats = [made.seat for made in fetch(anna, last_deal(anna)).steps if made.stand_in]
    assert sorted(seats) == [0, *[2] * 10]


def test_players_are_told_who_watches(world):
    anna, *_ = world.table()
    eva, petr = world.player("Eva"), world.player("Petr")
    anna.news()
    eva.say("lobby watch 1")
    assert "table watchers 2 Eva Petr" in petr.say("lobby watch 1")
    eva.drop()
    assert anna.news() == [
        "table watchers 1 Eva",
        "table watchers 2 Eva Petr",
        "table watchers 1 Petr",
    ]
    anna = world.resume(anna)
    assert "table watchers 1 Petr" in anna.heard
    petr.say("lobby leave")
    assert anna.heard[-1] == "table watchers 0"


def test_a_crowd_of_spectators_is_counted_and_the_first_are_named(world):
    anna, *_ = world.table()
    for number in range(25):
        world.player(f"S{number}").say("lobby watch 1")
    assert anna.heard[-1].split()[2:] == ["25", *(f"S{number}" for number in range(20))]


@pytest.mark.parametrize("order", ["pause", "pause_between_deals"])
@pytest.mark.parametrize("ends_by", ["lifting", "restart"])
def test_no_deal_starts_in_a_pause_when_the_last_unready_player_leaves(world, order, ends_by):
    anna, jiri, karel = world.table("maumau seats=3")
    play_deal([anna, jiri, karel])
    step([anna])
    step([jiri])
    table = world.hall.lobby.table("1")
    getattr(table, order)("by order")
    anna.news()
    karel.say("lobby leave")
    assert "ginf server newGame" not in anna.news()
    if ends_by == "restart":
        world.crash_and_restart()
        anna = world.resume(anna)
    else:
        table.resume()
        table.pause_between_deals(None)
        world.wait(0)
    assert anna.say("info cards") != ["info cards"]


def test_a_record_is_dated_by_the_wall_clock_and_a_move_timed_without_it(world):
    anna, jiri, _ = players = world.table("voleny clock=30")
    play_until(players, "game put")
    world.step_wall_clock(5000)
    world.wait(29)
    assert jiri.last("table standIn .*") is None
    play_deal(players)
    assert anna.say("history deals")[0].split()[3] == "5029"
