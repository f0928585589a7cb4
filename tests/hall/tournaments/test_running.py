"""Tournaments played at the server's tables, in the lines that clients hear."""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harness.tournaments import (
    NAMES,
    created,
    entered,
    organiser,
    overview,
    play_on,
    play_out,
    play_round,
    standings,
    started,
    totals,
)
from harness.world import CATALOG, play_deal

SHORT = "voleny event.rounds=2 match.deals=1"


def recount(reader, names):
    """Each player's money, from the deals in the history."""
    money = dict.fromkeys(names, 0)
    for name in names:
        for line in reader.say(f"history deals {name}"):
            if line.startswith("history deal "):
                money[name] += int(dict(pair.split(":") for pair in line.split()[6:])[name])
    return money


def seated(client, id_, round_=""):
    *tables, _ = client.say(f"tournament seating {id_} {round_}")
    return [line.split()[7:] for line in tables]


def test_an_entrant_is_taken_to_a_table_each_round_and_hears_of_the_end(world):
    host = organiser(world)
    id_ = created(host, f"{SHORT} event.break=30 event.name=Jarní pohár")
    players = entered(world, id_, NAMES[:7], address="203.0.113.9")
    anna = players[0]
    anna.say("lobby create maumau")
    host.say(f"tournament start {id_}")
    state, seat, left, joined = (one for one in anna.news() if one.startswith(("tourn", "lobby")))
    assert state == f"tournament is {id_} voleny playing no 1 2 -1 7 Olga no yes Jarní pohár"
    assert seat.split()[5] == anna.table
    assert (left, joined) == ("lobby left", f"lobby joined {anna.table} voleny")
    assert sorted(map(len, seated(anna, id_))) == [3, 4]

    host.say("serv quit")
    play_round(world, players, anna)
    first = anna.table
    world.wait(29)
    assert anna.table == first
    world.wait(1)
    assert anna.table != first
    assert len(world.hall.lobby.tables) == 2
    play_out(world, players, anna)
    assert all(player.heard[-1] == f"tournament over {id_}" for player in players)
    assert totals(anna, id_) == recount(anna, NAMES[:7])
    world.wait(120)
    assert world.hall.lobby.tables == {}


@settings(max_examples=8, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    count=st.sampled_from([3, 4, 6, 7, 8]),
    seating=st.sampled_from(["random", "fresh", "standings"]),
    random=st.integers(0, 999).map(Random),
    crash_after=st.integers(0, 120),
)
def test_the_standings_equal_a_recount_of_the_stored_deals(
    new_world, count, seating, random, crash_after
):
    world = new_world()
    _, id_, players = started(world, f"{SHORT} event.break=0 event.seating={seating}", count)
    moves = iter(range(crash_after))
    play_on(world, players, lambda: next(moves, None) is None, random)
    world.crash_and_restart()
    players = [world.resume(player) for player in players]
    players[0].say(f"tournament show {id_}")
    play_out(world, players, players[0], random)
    assert totals(players[0], id_) == recount(players[0], NAMES[:count])
    for round_ in (1, 2):
        names = [name for table in seated(players[0], id_, round_) for name in table]
        assert Counter(names) == Counter(NAMES[:count])


@pytest.mark.parametrize("game", CATALOG)
@pytest.mark.parametrize("duplicate", ["no", "yes"])
def test_every_game_can_be_played_as_a_tournament(world, game, duplicate):
    terms = f"event.rounds=1 match.deals=1 event.bots=easy event.duplicate={duplicate}"
    host, id_, players = started(world, f"{game} {terms}", 5)
    play_out(world, players, host, Random(1))
    money = {row[1]: int(row[3]) for row in standings(host, id_) if row[4] == "in"}
    assert money == recount(host, NAMES[:5])


def test_bots_fill_the_tables_only_if_the_organiser_wants_it(world):
    host = organiser(world)
    without, with_bots = created(host, SHORT), created(host, f"{SHORT} event.bots=easy")
    assert host.refusal(f"tournament start {without}") == "noEntrants"
    players = entered(world, without, NAMES[:5])
    assert host.refusal(f"tournament start {without}") == "cannotSeat"
    for player in players:
        player.say(f"tournament join {with_bots}")
    host.say(f"tournament start {with_bots}")
    play_out(world, players, host)
    assert [row[1] for row in standings(host, with_bots) if row[4] == "bot"] == ["robot-1"]


def test_it_starts_by_time_once_a_table_can_be_made_even_after_a_restart(world):
    id_ = created(organiser(world), f"{SHORT} event.start=+10")
    anna, _ = entered(world, id_, NAMES[:2])
    assert overview(anna)["seconds"] == "600"
    world.crash_and_restart()
    world.step_wall_clock(500)
    world.crash_and_restart()
    anna = world.resume(anna)
    assert overview(anna)["seconds"] == "100"
    world.wait(200)
    assert anna.table is None
    entered(world, id_, ["Cyril"])
    assert anna.table is not None


def test_a_stand_in_plays_for_the_absent_who_can_come_back_much_later(world):
    _, id_, (anna, *others) = started(world, f"{SHORT} event.break=7200", 3)
    anna.drop()
    play_round(world, others, others[0])
    world.wait(7199)
    assert world.connect().say("serv hello 2", "serv newClient anna")[1].split()[2] == "nameTaken"
    world.wait(1)
    anna = world.resume(anna)
    assert anna.table == others[0].table
    play_out(world, [anna, *others], anna)
    assert totals(anna, id_) == recount(anna, NAMES[:3])


def test_an_entrant_who_has_quit_or_left_the_table_gets_the_seat_back(world):
    id_ = created(olga := organiser(world), SHORT)
    olga.say(f"tournament join {id_}")
    anna, _ = entered(world, id_, NAMES[:2])
    olga.say(f"tournament start {id_}", "serv quit")
    olga = world.connect()
    olga.say("serv hello 2", "serv login Olga heslo-heslo")
    assert olga.table == anna.table
    assert "lobby left" in anna.say("lobby leave")
    assert f"lobby joined {olga.table} voleny" in anna.say(f"tournament join {id_}")


def test_a_latecomer_plays_from_the_next_round_and_a_leaver_keeps_their_result(world):
    host, id_, players = started(world, SHORT, 3)
    anna, (dana,) = players[0], entered(world, id_, ["Dana"])
    assert dana.table is None
    reply = anna.say(f"tournament withdraw {id_}")
    assert (reply[0], reply[-1]) == (f"tournament left {id_} withdrawn", "lobby left")
    play_round(world, players, host)
    world.wait(60)
    assert sorted(seated(host, id_)[0]) == ["Bára", "Cyril", "Dana"]
    assert anna.refusal(f"tournament join {id_}") == "tooLateToEnter"
    play_out(world, [*players, dana], host)
    rows = {row[1]: row[4:] for row in standings(host, id_)}
    assert (rows["Anna"][0], rows["Anna"][2], rows["Dana"][1]) == ("withdrawn", "-", "-")
    assert totals(host, id_) == recount(host, NAMES[:4])


def test_the_removed_and_the_banned_are_not_seated_again_and_too_few_end_it(world):
    host, id_, players = started(world, SHORT, 4)
    host.say(f"tournament remove {id_} ANNA")
    assert players[0].last("tournament left .*") == f"tournament left {id_} removed"
    assert players[0].refusal(f"tournament join {id_}") == "removedFromTournament"
    world.hall.moderation.ban_name("Bára")
    world.wait(0)
    play_out(world, players, host)
    assert overview(host)["round"] == "1"
    states = {row[1]: row[4] for row in standings(host, id_)}
    assert states == {"Anna": "removed", "Bára": "withdrawn", "Cyril": "in", "Dana": "in"}


def test_the_round_clock_can_be_paused_over_a_restart_and_extended(world):
    host, id_, players = started(world, "voleny event.rounds=1 match.minutes=1 clock=3600", 3)
    world.wait(20)
    host.say(f"tournament pause {id_}")
    world.crash_and_restart()
    host, *players = [world.resume(client) for client in (host, *players)]
    world.wait(500)
    assert players[0].refusal("game start").startswith("paused")
    host.say(f"tournament resume {id_}", f"tournament extend {id_} 2")
    assert (overview(host)["paused"], overview(host)["seconds"]) == ("no", "160")
    world.wait(159)
    play_deal(players)
    assert overview(host)["stage"] == "playing"
    world.wait(1)
    play_out(world, players, host)
    assert sum(line.startswith("table paid") for line in players[0].heard) <= 2


def test_a_four_gets_a_quarter_more_time(world):
    _, _, players = started(world, "voleny match.minutes=40 event.longFours=yes", 7)
    clocks = Counter(player.last(r"table match .* (\d+)") for player in players)
    assert clocks == {"2400": 3, "3000": 4}


def test_with_real_cards_the_clock_goes_on_for_a_four(world):
    terms = "voleny match.minutes=40 event.longFours=yes event.realCards=yes"
    host, id_, _ = started(world, terms, 7)
    assert overview(host)["seconds"] == "2400"
    world.wait(2500)
    host.say(f"tournament pause {id_}", f"tournament resume {id_}", f"tournament show {id_}")
    assert overview(host)["seconds"] == "0"
    assert " seats=3 " in host.last("tournament terms .*")
    draw = " ".join(f"{name}:0" for name in seated(host, id_)[0])
    host.say(f"tournament result {id_} 1 1 {draw}")
    assert overview(host)["seconds"] == "500"


def test_followers_get_live_standings_and_others_do_not(world):
    host, id_, players = started(world, "voleny match.deals=2", 3)
    host.say(f"tournament show {id_}")
    play_deal(players)
    world.wait(1)
    live = {line.split()[4]: int(line.split()[5]) for line in host.news() if " standing " in line}
    assert live == players[0].scores
    assert players[0].last("tournament standing .*") is None
    host.say(f"tournament hide {id_}")
    play_deal(players)
    world.wait(1)
    assert [line.split()[1] for line in host.news()] == ["is"]


def test_a_duplicate_round_shows_no_result_until_all_have_played_it(world):
    host, id_, players = started(world, f"{SHORT} event.duplicate=yes", 6)
    early = [player for player in players if player.table == players[0].table]
    play_deal(early)
    assert [row[2:] for row in standings(host, id_)] == [["0", "0", "in"]] * 6
    assert early[0].refusal(f"tournament compare {id_}") == "roundRuns"
    assert host.refusal(f"tournament correct {id_} 1 Anna:0 a look") == "roundRuns"
    assert early[0].last("fair reveal .*") is None
    play_round(world, players, host, Random(3))
    own, other, _ = (line.split() for line in early[0].say(f"tournament compare {id_}"))
    assert totals(host, id_)["Anna"] == int(own[9]) - int(other[9]) != 0
    assert early[0].last("fair reveal .*") is not None


@pytest.mark.parametrize("game", ["voleny", "licitovany"])
def test_a_four_is_compared_with_the_three_who_held_the_same_cards(world, game):
    terms = f"{game} event.rounds=1 match.deals=4 event.duplicate=yes"
    host, id_, players = started(world, terms, 7)
    play_out(world, players, host)
    hands = {}
    for player in players:
        _, *deals = "\n".join(player.heard).split("ginf server newGame")
        for number, deal in enumerate(deals, 1):
            if dealt := re.search("^game cards (.*)", deal, re.MULTILINE):
                hands[str(number), player.name] = frozenset(dealt[1].split())
    assert len(hands) == 2 * 3 * 4
    for (number, name), hand in hands.items():
        lines = players[NAMES.index(name)].say(f"tournament compare {id_}")[:-1]
        compared = {words[7] for words in map(str.split, lines) if words[4] == number}
        assert len(compared) == 2
        assert {hands[number, other] for other in compared} == {hand}


def test_a_table_that_the_operator_closes_counts_as_it_stands(world):
    host, id_, players = started(world, "voleny event.rounds=1", 3)
    play_deal(players)
    world.hall.lobby.table(players[0].table).shut("Closed.")
    world.wait(0)
    assert overview(host)["stage"] == "over"
    assert totals(host, id_) == players[0].scores


@pytest.mark.parametrize("paused", [False, True])
def test_the_organiser_ends_a_table_that_holds_up_the_round(world, paused):
    host, id_, players = started(world, "voleny event.rounds=2 match.deals=2", 3)
    play_deal(players)
    won = players[0].scores
    if paused:
        host.say(f"tournament pause {id_}")
    assert players[0].refusal(f"tournament close {id_} 1") == "organiserOnly"
    assert host.refusal(f"tournament close {id_} 2") == "tableNotPlaying"
    host.say(f"tournament close {id_} 1")
    assert (overview(host)["stage"], totals(host, id_)) == ("break", won)
    assert host.refusal(f"tournament close {id_} 1") == "tableNotPlaying"
    host.say(f"tournament resume {id_}")
    play_out(world, players, host)
    assert totals(host, id_) == recount(host, NAMES[:3])


def test_no_round_begins_during_a_drain(world):
    host, _, players = started(world, SHORT, 3)
    play_round(world, players, host)
    world.hall.moderation.drain(600)
    world.wait(100)
    assert overview(host)["stage"] == "break"
    world.hall.moderation.cancel_drain()
    play_out(world, players, host)
    assert overview(host)["round"] == "2"


@pytest.mark.parametrize("commits", range(5))
def test_a_crash_at_any_commit_of_the_seating_gives_everyone_one_table(world, commits):
    id_ = created(host := organiser(world), SHORT)
    players = entered(world, id_, NAMES)
    world.hold_writes()
    assert host.say(f"tournament start {id_}") == []
    for _ in range(commits):
        if world.held_writes:
            world.held_writes.pop(0).callback(None)
            world.wait(0)
    told = [player.table for player in players]
    world.crash_and_restart()
    host, *players = [world.resume(client) for client in (host, *players)]
    if not commits:
        assert overview(host)["stage"] == "entering"
        host.say(f"tournament start {id_}")
    assert sorted(Counter(player.table for player in players).values()) == [3, 4, 4]
    assert len(world.hall.lobby.tables) == 3
    assert all(table in (None, one.table) for table, one in zip(told, players, strict=True))


def test_cancelling_closes_the_tables(world):
    host, id_, (anna, *_) = started(world, SHORT, 3)
    host.say(f"tournament cancel {id_}")
    assert overview(anna)["stage"] == "cancelled"
    assert {f"tournament over {id_}", "lobby left"} <= set(anna.heard)
    assert world.hall.lobby.tables == {}
    assert anna.say("tournament history")[0].split()[2:5] == [id_, "voleny", "cancelled"]
