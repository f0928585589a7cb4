"""No order of coming and going turns a match against its players, or against the server."""

from random import Random

import pytest

from harness.world import play_until
from marias.hall.lobby import adjourned
from marias.protocol.settling import MOST_PLAYERS


def test_those_who_pass_through_one_deal_count_among_the_players(world):
    anna, _ = players = world.table("maumau seats=3 match.deals=1", ["Anna", "Jiří"])
    anna.say("lobby start")
    play_until(players, "ginf server newGame")
    for number in range(MOST_PLAYERS - 2):
        world.player(f"Host{number}").say(f"lobby join {anna.table}", "lobby leave")
    assert world.player("Late").refusal(f"lobby join {anna.table}") == "matchFull"
    play_until(players, "table result .*", Random(1))
    assert len(anna.last("table over (.*)").split()) == MOST_PLAYERS


@pytest.mark.parametrize("in_the_deal", [False, True])
def test_a_later_holder_of_a_name_does_not_take_over_its_account(world, in_the_deal):
    anna, _, karel = players = world.table("maumau seats=3 match.deals=3 private=yes")
    play_until(players, "ginf server newGame" if in_the_deal else "info skore .*", Random(1))
    karel.say("serv quit")
    assert world.player("karel").refusal(f"lobby join {anna.table}") == "nameInMatch"


def test_a_deal_that_was_given_up_is_told_again_in_the_same_order(world):
    anna, jiri, _ = players = world.table("voleny match.laydown=ask")
    play_until(players, "game put")
    anna.say("table giveUp")

    def ending(heard):
        start = heard.index("table gaveUp Anna")
        return heard[start : heard.index(jiri.last("table paid .*"))]

    assert ending(world.resume(jiri).heard) == ending(jiri.heard)


def test_nobody_gives_up_at_a_table_that_names_no_such_term(world):
    anna, *_ = players = world.table()
    play_until(players, "game put")
    assert anna.refusal("table giveUp") == "noGivingUp"


def test_the_end_of_a_match_opens_the_deal_that_would_have_given_the_next_away(world):
    anna, *_ = players = world.table("voleny shuffle=first match.deals=1 match.laydown=ask")
    play_until(players, "game put")
    anna.say("table giveUp")
    deal = anna.last(r"table paid (\S+) .*")
    assert anna.say(f"history show {deal}")[0].startswith("history record ")
    assert anna.last(r"fair reveal (\S+) .*") == deal


def test_one_address_cannot_take_all_the_room_for_adjourned_matches(world, monkeypatch):
    monkeypatch.setattr(adjourned, "MAX_ADJOURNED_AN_ADDRESS", 1)

    def adjourning(name, address):
        player = world.player(name, address)
        player.say("lobby create voleny match.deals=9", "lobby bot", "lobby bot", "game start")
        return player, player.say("table adjourn")[0]

    assert adjourning("Anna", "192.0.2.1")[1] == "table adjourning Anna"
    assert adjourning("Jiří", "192.0.2.1")[1].startswith("serv why tooManyAdjourned ")
    assert adjourning("Karel", "192.0.2.2")[1] == "table adjourning Karel"


def test_a_players_limit_counts_a_match_whose_deal_still_runs(new_world, monkeypatch):
    monkeypatch.setattr(adjourned, "MAX_ADJOURNED_A_PLAYER", 1)
    anna = new_world(bot_delay=1).player("Anna")
    start = ("lobby create voleny match.deals=9", "lobby bot", "lobby bot", "game start")
    anna.say(*start, "table adjourn", "lobby leave", *start)
    assert anna.refusal("table adjourn") == "tooManyAdjourned"


@pytest.mark.parametrize("typed", ["1 2", "0,2 5 Kč", "0,20 Kč private", "0,20 K č"])
def test_a_stake_is_not_pieced_together_from_stray_words(world, typed):
    assert world.player("Anna").refusal(f"lobby create voleny match.stake={typed}") == "badValue"


@pytest.mark.parametrize("word", ["adjourn", "lastRound", "end"])
def test_a_passer_by_cannot_cut_a_match_short(world, word):
    anna, jiri, karel = players = world.table("voleny match.open=yes")
    play_until(players, "info skore .*")
    jiri.say("lobby leave")
    karel.say("lobby leave")
    eva = world.player("Eva")
    eva.say(f"lobby join {anna.table}")
    assert eva.refusal(f"table {word}") == "notPlayedYet"
    assert anna.say(f"table {word}")[0].startswith("table ")


def test_a_request_that_a_pause_refused_is_followed_by_the_question(world):
    anna, *_ = players = world.table("voleny match.laydown=ask")
    play_until(players, "game put")
    table = world.hall.lobby.table(anna.table)
    table.pause("a break")
    assert anna.say("table giveUp")[-1].startswith("serv badCmd ")
    table.resume()
    world.wait(0)
    assert anna.news()[-1] == "game put"
