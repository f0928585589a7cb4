"""A table whose seats are given out beforehand, as its players and its owner see it."""

import pytest

from harness.world import play_deal, play_until, step
from marias.hall.table import MatchEnded, Reservation
from marias.protocol.commands import Level
from tests.hall.reserving import NAMES, opened, plan_for, play_match, seat_for, session_of

BOT = Reservation(level=Level.NORMAL)
TIMED = ("match.minutes=5",)


@pytest.fixture
def players(world):
    return [world.player(name) for name in NAMES[:3]]


def restarted(world, table):
    world.crash_and_restart()
    return world.hall.lobby.table(table.id)


def in_mid_deal(world, players, **plan):
    table = opened(world, plan_for(world, players, **plan), players)
    for _ in range(6):
        step(players)
    assert table.summary.in_deal
    return table


def test_players_are_taken_from_another_table_to_their_seats(world):
    players = world.table()
    table = opened(world, plan_for(world, players[::-1]), players)
    for player in players:
        moves = [line for line in player.heard if line.startswith(("lobby left", "lobby joined"))]
        assert moves[1:] == ["lobby left", f"lobby joined {table.id} voleny"]
        assert player.last("table reserved (.*)") == "cup:1"
        assert player.last(r"table seat 0 (\S+) 0") == "Karel"
        assert player.options == ["start"]
    assert list(world.hall.lobby.tables) == [table.id]


def test_a_round_that_all_attend_begins_with_nobody_away_and_no_host(world, players):
    opened(world, plan_for(world, players), players)
    assert not any(player.last("table (away|back|host) .*") for player in players)


def test_the_end_is_reported_once_and_the_result_outlasts_a_restart(world, players):
    reports = []
    world.hall.lobby.listeners.append(reports.append)
    table = opened(world, plan_for(world, players), players)
    play_match(table, players)
    assert [report for report in reports if type(report) is MatchEnded] == [(table.id,)]
    for player in players:
        player.say("lobby leave")
    table = restarted(world, table)
    assert (table.plan.owner, table.summary.match.totals) == ("cup:1", players[0].scores)
    table.shut("")
    world.wait(0)
    assert world.store.load().tables == []


@pytest.mark.parametrize(
    "line",
    [
        *("lobby bot", "lobby dismiss robot-1", "lobby start", "table rematch"),
        *("table lastRound", "table adjourn", "table end"),
    ],
)
def test_players_cannot_change_the_seats_or_the_length(world, players, line):
    opened(world, plan_for(world, [players[0], BOT, BOT], match=TIMED), players[:1])
    assert players[0].refusal(line) == "reserved"


def test_a_stranger_may_watch_but_not_sit(world, players):
    table = opened(world, plan_for(world, players, rules=["seats=4"]))
    stranger = world.player("Zdena")
    assert stranger.refusal(f"lobby join {table.id}") == "reserved"
    assert stranger.say(f"lobby watch {table.id}")[0] == f"lobby watching {table.id} voleny"


@pytest.mark.parametrize("game", ["voleny", "licitovany", "maumau", "17und4"])
def test_a_match_that_nobody_attends_is_played_on_their_accounts(world, game):
    absent = [Reservation(name, f"0{n}") for n, name in enumerate(NAMES[:3])]
    table = opened(world, plan_for(world, absent, game, match=("match.deals=5",)))
    world.wait(30)
    table = restarted(world, table)
    world.wait(61)
    match = table.summary.match
    assert (match.ended, match.played) == ("deals", 5)
    assert match.people == {one.name: one.player for one in absent}


@pytest.mark.parametrize("seated", [[BOT] * 3, [Reservation("Anna", "0a"), BOT, BOT]])
def test_a_timed_table_without_people_plays_a_deal_a_minute(world, seated):
    table = opened(world, plan_for(world, seated, match=TIMED))
    world.wait(301)
    assert table.summary.match.ended == "time"
    assert table.summary.match.played in (4, 5)


def test_one_who_only_sits_there_cannot_hold_the_round_up(world, players):
    table = opened(world, plan_for(world, [players[0], BOT, BOT]), players[:1])
    world.wait(1000)
    assert table.summary.match.ended == "deals"
    assert session_of(world, players[0]).table_id == table.id


def test_a_leaver_keeps_the_seat_and_finds_the_hand_again(world, players):
    table = in_mid_deal(world, players)
    karel = players[2]
    hand = karel.say("info cards")
    assert "lobby left" in karel.say("lobby leave")
    assert players[0].last("table away (.*)") == "Karel"
    karel.say(f"lobby join {table.id}")
    assert (karel.say("info cards"), players[0].last("table back (.*)")) == (hand, "Karel")
    karel.say("lobby leave")
    play_match(table, players[:2])
    assert players[0].last("table standIn (.*)") == "Karel"
    assert set(table.summary.match.totals) == set(NAMES[:3])


def test_a_restart_puts_back_only_those_who_were_at_the_table(world, players):
    table = in_mid_deal(world, players)
    players[2].say("lobby leave", "lobby create maumau")
    elsewhere = players[2].table
    assert [one.name for one in restarted(world, table).listeners] == ["Anna", "Jiří"]
    assert [world.resume(player).table for player in players] == [table.id, table.id, elsewhere]


def test_a_player_who_withdraws_is_played_for_and_cannot_return(world, players):
    table = in_mid_deal(world, players)
    table.owner_controls.withdraw(seat_for(world, players[2]).player)
    world.wait(0)
    assert players[2].last("lobby .*") == "lobby left"
    table = restarted(world, table)
    *others, karel = map(world.resume, players)
    assert karel.refusal(f"lobby join {table.id}") == "reserved"
    play_match(table, others)
    assert [dict(row.amounts).keys() for row in table.summary.match.rows] == [set(NAMES[:3])] * 2


def test_at_the_bell_the_deal_under_way_is_finished_and_not_its_round(world, players):
    table = in_mid_deal(world, players, match=("match.minutes=1",))
    world.wait(60)
    assert players[0].last("table match (.*)") == "lastRound 0 0 0"
    play_deal(players)
    assert (table.summary.match.ended, table.summary.match.played) == ("time", 1)


def test_time_stands_in_a_hold_and_an_extension_takes_the_bell_back(world, players):
    table = in_mid_deal(world, players, match=("match.minutes=1",))
    world.wait(20)
    table.owner_controls.hold("Supper")
    table.resume()
    world.wait(600)
    assert (players[0].refusal("game pass"), table.owner_controls.seconds_left) == ("paused", 40)
    table.owner_controls.hold(None)
    world.wait(40)
    table.owner_controls.extend(90)
    world.wait(0)
    assert players[0].last("table match (.*)") == "playing 0 0 90"
    table = restarted(world, table)
    assert table.owner_controls.seconds_left == 90
    players = [world.resume(player) for player in players]
    play_deal(players)
    world.wait(90)
    assert table.summary.match.ended == "time"


def test_a_table_at_its_own_pace_waits_through_sessions_and_restarts(world):
    anna = world.player("Anna")
    anna.say("account register a-long-password")
    table = opened(world, plan_for(world, [anna, BOT, BOT], own_pace=True), [anna])
    play_until([anna], "game trumf")
    options = anna.options
    world.wait(7200)
    anna.drop()
    world.wait(7200)
    assert world.hall.sessions.find("Anna") is None
    table = restarted(world, table)
    world.wait(7200)
    anna = world.connect()
    anna.name = "Anna"
    anna.say("serv hello 2", "serv login Anna a-long-password")
    anna.say(f"lobby join {table.id}")
    assert anna.options == options
    assert anna.last("table (standIn|clock) .*") is None


def test_a_guest_who_returns_in_another_letter_case_keeps_one_account(world, players):
    table = in_mid_deal(world, players)
    karel, player_id = players[2], seat_for(world, players[2]).player
    karel.say("lobby leave")
    karel.name = session_of(world, karel).name = "KAREL"
    karel.say(f"lobby join {table.id}")
    play_match(table, players)
    match = table.summary.match
    assert len(match.totals) == 3
    assert match.people["KAREL"] == player_id
