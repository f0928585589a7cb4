"""Matches, from their terms to who pays whom."""

import re
from collections import Counter
from random import Random

import pytest

from harness.world import play_deal, play_until, step
from marias.server.admin.records import of_table_in_full

RESULT = "table result .*"
DAY = 86_400


def lines(client, start):
    return [line for line in client.heard if line.startswith(start)]


def totals(client):
    pairs = (pair.split(":") for pair in client.last("table over (.*)").split())
    return {name: int(total) for name, total in pairs}


def received(client):
    """What the payments at the end bring each player, in units."""
    net = Counter()
    for line in lines(client, "table pays"):
        payer, payee, units = line.split()[2:5]
        net.update({payer: -int(units), payee: int(units)})
    return dict(net)


def history(client):
    return [line for line in client.say("history matches") if line.startswith("history match ")]


def restart(world, players):
    world.crash_and_restart()
    return [world.resume(player) for player in players]


@pytest.mark.parametrize("game", ["voleny", "licitovany", "maumau seats=3", "17und4 seats=3"])
def test_a_match_of_deals_ends_after_the_last_score_and_asks_no_more(world, game):
    anna, *_ = players = world.table(f"{game} match.deals=2")
    play_until(players, RESULT, Random(1))
    at = anna.heard.index(anna.last("table over .*"))
    assert anna.heard[at - 1].startswith("info skore")
    assert totals(anna) == anna.scores
    assert len(lines(anna, "table row")) == len(lines(anna, "info skore")) == 2
    assert anna.heard[-1] == "table match over 2 2"
    assert anna.refusal("game start") == "outOfTurn"
    assert len(history(anna)) == 1


def test_a_table_without_new_terms_says_nothing_new(world):
    anna, *_ = players = world.table()
    play_deal(players, Random(1))
    assert anna.last("table terms (.*)") == "private=no clock=none hints=no"
    assert not lines(anna, ("table match", "table row", "table can"))
    assert {anna.refusal(f"table {word}") for word in ("lastRound", "adjourn")} == {"noMatch"}


@pytest.mark.parametrize(
    ("typed", "code", "allowed"),
    [
        ("match.deals=0", "badValue", "match.deals=0 (allowed: 1..500, none)"),
        ("match.minutes=1,5", "badValue", "1..600"),
        ("match.purse=-3", "badValue", "1..1000000"),
        ("match.stake=0,205 Kč", "badValue", "0.01..1000"),
        ("match.deal=3", "unknownOption", "did you mean match.deals?"),
        ("match.deals=3 match.minutes=5", "impossibleMix", "one of match.deals"),
    ],
)
def test_bad_terms_are_refused_with_what_is_allowed(world, typed, code, allowed):
    anna = world.player("Anna")
    assert anna.refusal(f"lobby create voleny {typed}") == code
    assert allowed in anna.heard[-1]
    assert not world.hall.lobby.tables


def test_a_leaver_is_settled_with_to_the_haler(world):
    anna, jiri, karel = players = world.table("voleny Match.Stake = 0,15 kc match.deals=3")
    assert anna.last("table terms (.*)").endswith("match.deals=3 match.stake=0.15Kč")
    play_deal(players, Random(2))
    karel.say("lobby leave")
    eva = world.player("Eva")
    eva.say(f"lobby join {anna.table}")
    assert lines(eva, "table row") == lines(anna, "table row")
    play_until([anna, jiri, eva], RESULT, Random(2))
    assert totals(anna)["Karel"] != 0
    assert received(anna) == {name: total for name, total in totals(anna).items() if total}
    for line in lines(anna, "table pays"):
        units, money = line.split()[4:]
        assert money == "{}.{:02}Kč".format(*divmod(15 * int(units), 100))


def test_a_row_names_the_deal_and_adds_up(world):
    anna, *_ = players = world.table("voleny match.open=yes")
    for _ in range(3):
        play_deal(players, Random(len(anna.heard)))
        deal, *paid = anna.last("table paid (.*)").split()
        _, row_deal, _, declarer, _, *amounts = anna.last("table row (.*)").split()
        assert (row_deal, declarer in anna.scores) == (deal, True)
        assert amounts == [f"{pair}:{anna.scores[pair.split(':')[0]]}" for pair in paid]
    assert any(int(row.split()[6]) for row in lines(anna, "table row"))


def test_a_win_at_mau_mau_is_paid_by_each_of_the_others(world):
    anna, *_ = players = world.table("maumau seats=3 match.deals=1")
    play_until(players, RESULT, Random(1))
    assert sorted(totals(anna).values()) == [0, 0, 1]
    assert sorted(received(anna).values()) == [-1, -1, 2]


@pytest.mark.parametrize("game", ["voleny", "maumau seats=3"])
@pytest.mark.parametrize(("before", "in_all"), [(0, 3), (1, 3), (3, 6)])
def test_the_last_round_is_played_until_all_have_dealt(world, game, before, in_all):
    anna, jiri, _ = players = world.table(f"{game} match.open=yes")
    for _ in range(before):
        play_deal(players, Random(1))
    assert "table lastRound Jiří" in jiri.say("table lastRound")
    assert anna.refusal("table lastRound") == "lastRound"
    play_until(players, "table result .* called", Random(1))
    assert len(lines(anna, "table row")) == in_all


def test_the_last_round_of_17_und_4_lasts_until_all_have_held_the_bank(world):
    anna, *_ = players = world.table("17und4 seats=3 match.open=yes")
    anna.say("table lastRound")
    play_until(players, RESULT, Random(1))
    assert {row.split()[5] for row in lines(anna, "table row")} == {"Anna", "Jiří", "Karel"}
    assert "ginf server matchOver" in anna.deal_lines


def test_a_match_ends_when_a_purse_cannot_pay(world):
    anna, *_ = players = world.table("voleny match.purse=300")
    play_until(players, "table result .* purse", Random(3))
    *earlier, last = (min(map(int, re.findall(r":(\S+)", s))) for s in lines(anna, "info skore"))
    assert min(earlier, default=0) >= -300 > last


def test_time_survives_a_crash_and_ignores_the_wall_clock(world):
    players = world.table("voleny match.minutes=2")
    world.wait(500)
    play_deal(players, Random(1))
    world.wait(52)
    world.step_wall_clock(DAY)
    anna, *_ = players = restart(world, players)
    assert anna.last("table match (.*)") == "playing 1 0 70"
    world.step_wall_clock(-2 * DAY)
    world.wait(69)
    assert not lines(anna, "table match lastRound")
    world.wait(1)
    assert anna.last("table match (.*)") == "lastRound 1 3 0"
    play_until(players, "table result .* time", Random(1))
    assert len(lines(anna, "table row")) == 3


def test_time_that_is_up_between_two_rounds_ends_the_match(world):
    anna, *_ = players = world.table("voleny match.minutes=1")
    for _ in range(3):
        play_deal(players, Random(1))
    world.wait(60)
    assert [line.split()[1] for line in anna.heard[-8:]].count("waiting") == 1
    assert anna.last(RESULT).endswith(" time")


def test_saving_the_time_does_not_stretch_a_players_clock(world):
    anna, *_ = players = world.table("voleny match.minutes=9 clock=10")
    play_until(players, "table turn .*")
    world.hold_writes()
    world.wait(10)
    world.release_writes()
    assert len(lines(anna, "table standIn ")) == 1


def test_a_finished_match_is_told_again_but_ends_once(world):
    players = world.table("voleny match.deals=1")
    play_until(players, RESULT, Random(1))
    anna, *_ = restart(world, players)
    assert lines(anna, ("table over", "table pays")) == lines(
        players[0], ("table over", "table pays")
    )
    assert len(history(anna)) == 1
    assert not anna.options


def test_a_rematch_starts_from_nothing(world):
    anna, jiri, karel = players = world.table("voleny match.deals=1")
    play_until(players, "table turn .*")
    assert anna.refusal("table rematch") == "matchNotOver"
    play_until(players, RESULT, Random(1))
    assert "table seat 1 Jiří 0" in anna.say("table rematch")
    jiri.say("table rematch")
    assert "table match playing 0 1" in karel.say("game start")
    play_until(players, RESULT, Random(2))
    assert anna.last("table over (.*)") == anna.last(r"table paid \S+ (.*)")
    assert len(history(anna)) == 2


@pytest.mark.parametrize("game", ["voleny", "17und4 seats=3"])
def test_an_adjourned_match_goes_on_when_all_are_back(world, game):
    anna, *_ = players = world.table(f"{game} match.minutes=10")
    table = anna.table
    play_until(players, "table turn .*")
    world.wait(100)
    assert anna.say("table adjourn") == ["table adjourning Anna"]
    play_deal(players, Random(1))
    assert all(player.heard[-1] == "lobby left" for player in players)
    scores = anna.scores
    world.wait(3 * DAY)
    anna, jiri, karel = players = restart(world, players)
    assert anna.say("lobby list") == ["lobby end list"]
    assert anna.say("lobby adjourned")[0].startswith(
        f"lobby adjourned {table} {game.split()[0]} 1 "
    )
    eva = world.player("Eva")
    assert eva.say("lobby adjourned") == ["lobby end adjourned"]
    assert eva.refusal(f"lobby join {table}") == "matchAdjourned"
    assert "table awaits Anna Jiří" in karel.say(f"lobby join {table}")
    assert karel.refusal("lobby bot") == "matchAdjourned"
    jiri.say(f"lobby join {table}")
    assert not jiri.options
    assert "table match playing 1 0 500" in anna.say(f"lobby join {table}")
    anna.say("info skore")
    assert list(anna.scores.items()) == list(scores.items())
    play_deal(players, Random(1))
    assert anna.last(r"table row (\d+) .*") == "2"


def adjourned(world, players):
    play_deal(players, Random(1))
    players[0].say("table adjourn")
    return players[0]


def test_an_adjourned_match_is_settled_after_a_month(world):
    anna = adjourned(world, world.table("voleny match.deals=9"))
    world.wait(29 * DAY)
    assert not history(anna)
    world.wait(2 * DAY)
    assert len(history(anna)) == 1
    assert not world.hall.lobby.tables


def test_a_match_that_cannot_go_on_can_be_ended(world):
    players = world.table("voleny match.deals=9")
    assert players[0].refusal("table end") == "canGoOn"
    anna = adjourned(world, players)
    anna.say(f"lobby join {anna.table}", "table end")
    assert anna.last(RESULT).endswith(" unfinished")
    assert len(totals(anna)) == 3


def test_a_match_that_everyone_leaves_is_in_the_history(world):
    players = world.table("voleny match.open=yes")
    play_deal(players, Random(1))
    for player in players:
        player.say("lobby leave")
    assert len(history(players[0])) == 1


def test_a_match_whose_table_the_operator_closes_is_settled(world):
    anna, *_ = players = world.table("voleny match.open=yes")
    play_deal(players, Random(1))
    play_until(players, "table turn .*")
    world.hall.lobby.table(anna.table).shut("closing time")
    world.wait(0)
    assert totals(anna) == anna.scores
    assert len(history(anna)) == 1


def test_a_player_adjourns_only_so_many(world):
    anna = world.player("Anna")
    for _ in range(6):
        anna.say("lobby create voleny match.deals=9", "lobby bot", "lobby bot")
        adjourned(world, [anna])
    assert anna.last(r"serv why (\S+) .*") == "tooManyAdjourned"
    assert len(anna.say("lobby adjourned")) == 5 + 1


def test_quick_match_seats_nobody_at_a_match(world):
    (anna,), eva = world.table("voleny match.stake=5", ["Anna"]), world.player("Eva")
    eva.say("lobby quick voleny")
    assert eva.table != anna.table


@pytest.mark.parametrize(("game", "bots"), [("voleny", 2), ("licitovany", 2), ("krizovy", 3)])
def test_brisk_bots_leave_the_clients_four_of_ten_seconds(new_world, game, bots):
    world = new_world(bot_delay=0.8)
    (anna,) = world.table(f"{game} match.pace=brisk", ["Anna"])
    anna.say(*["lobby bot"] * bots)
    for deal in range(1, 5):
        began = world.clock.seconds()
        while len(lines(anna, "info skore")) < deal:
            step([anna]) if anna.options else world.wait(0.05)
        assert 0 < world.clock.seconds() - began <= 6
    assert "game rotate" not in anna.heard


def test_the_operator_sees_how_a_match_stands(world):
    anna, *_ = players = world.table("voleny match.minutes=9")
    play_deal(players, Random(1))
    world.wait(20)
    shown = of_table_in_full(world.hall.lobby.table(anna.table))
    assert shown["terms"]["match.minutes"] == "9"
    assert shown["match"] == {"stage": "playing", "played": 1, "seconds": 20, "totals": anna.scores}


def test_a_match_has_room_for_only_so_many_names(world):
    anna, *_ = players = world.table("voleny match.open=yes", ["Anna", "Jiří"])
    for _ in range(10):
        anna.say("lobby bot")
        play_deal(players, Random(1))
        anna.say("lobby dismiss " + anna.last(r"table seat 2 (\S+) .*"))
    assert anna.refusal("lobby bot") == "matchFull"
    anna.say("table end")
    assert len(totals(anna)) == 12


@pytest.mark.parametrize("seed", range(6))
def test_any_order_of_requests_and_crashes_leaves_the_table_whole(world, seed):
    random = Random(seed)
    game = ("voleny", "maumau seats=3", "17und4 seats=3")[seed % 3]
    players = world.table(f"{game} match.minutes=1 match.laydown=ask clock=20")
    join = f"lobby join {players[0].table}"
    asks = [f"table {word}" for word in ("lastRound", "adjourn", "end", "rematch", "giveUp")]
    for _ in range(400):
        chance = random.random()
        if chance < 0.01:
            players = restart(world, players)
        elif chance < 0.03:
            world.wait(15)
        elif chance < 0.04:
            random.choice(players[1:]).say("lobby leave")
        elif chance > 0.15 and any(player.options for player in players):
            step(players, random)
        else:
            random.choice(players).say(join, random.choice([*asks, "table claim"]))
        assert not any("fault" in line for player in players for line in player.news())
    assert len(world.hall.lobby.tables) == 1
