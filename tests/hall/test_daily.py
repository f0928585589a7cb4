"""The daily deals, with a quick bot in the place of `strong`."""

from dataclasses import replace
from datetime import datetime
from random import Random

import pytest

from harness.world import CATALOG, play_deal, play_until, step
from marias.hall.daily import attempts
from marias.plugin import GamePlugin
from tests.daily import with_quick_expert

DAY = 86_400
NOON = datetime(2026, 3, 10, 12).timestamp()


@pytest.fixture
def thoughts():
    return []


@pytest.fixture
def world(new_world, thoughts):
    quick = {name: with_quick_expert(CATALOG[name], thoughts) for name in ("voleny", "krizovy")}
    world = new_world(catalog={**CATALOG, **quick})
    world.step_wall_clock(NOON)
    return world


def finish(player, random=None):
    play_until([player], "table over .*", random)
    player.say("lobby leave")


def play_day(player, random=None, game="voleny"):
    player.say(f"daily play {game}")
    finish(player, random)


def shown(player, kind, words=""):
    lines = (line.split() for line in player.say(f"daily show {words}"))
    return [line[2:] for line in lines if line[:2] == ["daily", kind]]


def streak_of(player):
    return int(shown(player, "is")[0][3])


def game_lines(player):
    """Without what differs between tables."""
    told = [line.split() for line in player.heard if line.startswith(("ginf", "game options"))]
    return [
        ["_" if word == player.name or "robot-" in word else word for word in line] for line in told
    ]


def test_a_day_ends_with_each_deal_beside_the_strong_bots_and_cannot_be_played_again(world):
    anna = world.player("Anna")
    assert anna.say("daily show") == ["daily is voleny 2026-03-10 open 0 0", "daily end"]
    play_day(anna)
    paid = [line.split()[2:] for line in anna.heard if line.startswith("table paid")]
    own = [(deal, dict(it.split(":") for it in rest)["Anna"]) for deal, *rest in paid]
    deals = shown(anna, "deal")
    assert [(deal, amount) for _, deal, amount, _strong in deals] == own
    assert len(own) == 6
    assert shown(anna, "is") == [["voleny", "2026-03-10", "finished", "1", "1"]]
    assert shown(anna, "place") == [["1", "Anna", str(anna.scores["Anna"]), "yes"]]
    assert anna.refusal("daily play") == "dailyPlayed"
    assert not world.hall.lobby.tables
    world.crash_and_restart()
    anna = world.resume(anna)
    assert (shown(anna, "deal"), anna.refusal("daily play")) == (deals, "dailyPlayed")


def test_the_same_moves_get_the_same_replies_and_share_a_place(world, thoughts):
    anna, jiri, karel = map(world.player, ("Anna", "Jiří", "Karel"))
    play_day(anna, Random(1))
    play_day(jiri, Random(1))
    play_day(karel, Random(2))
    assert game_lines(anna) == game_lines(jiri) != game_lines(karel)
    places = {name: (place, own) for place, name, _, own in shown(jiri, "place")}
    assert places["Anna"] == (places["Jiří"][0], "no")
    assert places["Jiří"][1] == "yes"
    assert set(thoughts) == {1.0}


def test_the_strong_bots_result_is_that_of_a_player_who_moves_as_it_does(new_world):
    def first(view, question, random, effort):
        return question.answers[0]

    voleny = CATALOG["voleny"]
    plugin = GamePlugin(voleny.game, voleny.bots, lambda: replace(voleny.expert, think=first))
    anna = new_world(catalog={"voleny": plugin}).player("Anna")
    play_day(anna)
    own, strong = zip(*(deal[2:] for deal in shown(anna, "deal")), strict=True)
    assert own == strong
    assert len(set(own)) > 1


def test_the_strong_bot_plays_off_the_reactor_once_and_again_only_after_a_crash(world, thoughts):
    anna = world.player("Anna")
    world.thoughts = []
    anna.say("daily play")
    assert (len(world.thoughts), thoughts) == (1, [])
    world.crash_and_restart()
    anna = world.resume(anna)
    play_deal([anna])
    anna.say("daily show")
    ((_, _, _, strong),) = shown(anna, "deal")
    world.crash_and_restart()
    anna, thought = world.resume(anna), len(thoughts)
    assert shown(anna, "deal")[0][3] == strong
    assert len(thoughts) == thought


def test_leaving_and_restarts_in_mid_deal_change_nothing(world):
    anna, jiri = world.player("Anna"), world.player("Jiří")
    play_day(anna)
    expected = [deal[2:] for deal in shown(anna, "deal")]
    jiri.say("daily play")
    for _ in range(4):
        step([jiri])
    asked = jiri.options
    jiri.say("lobby leave")
    world.wait(3 * 3600)
    world.crash_and_restart()
    jiri = world.resume(jiri)
    if not jiri.table:
        jiri.say("daily play")
    assert jiri.options == asked
    finish(jiri)
    assert [deal[2:] for deal in shown(jiri, "deal")] == expected


def test_a_guest_whose_session_has_ended_goes_on_in_another_letter_case(world):
    def enter(name):
        guest = world.connect()
        guest.name = name
        guest.say("serv hello 2", f"serv device {'a' * 32}", f"serv newClient {name}", "daily play")
        return guest

    anna = enter("Anna")
    play_deal([anna])
    anna.say("serv quit")
    again = enter("ANNA")
    assert again.table == anna.table
    finish(again)
    (total,) = (score for name, score in again.scores.items() if name.lower() == "anna")
    assert shown(again, "place")[0][2] == str(total)


def test_a_crash_before_the_result_is_copied_loses_no_deal(world):
    anna = world.player("Anna")
    anna.say("daily play")
    world.hall.lobby.listeners.clear()
    play_until([anna], "table over .*")
    world.crash_and_restart()
    anna = world.resume(anna)
    assert (len(shown(anna, "deal")), streak_of(anna)) == (6, 1)


def test_nothing_gives_a_deal_away_before_it_is_played(world):
    anna, jiri = world.player("Anna"), world.player("Jiří")
    anna.say("daily play")
    assert jiri.refusal(f"lobby watch {anna.table}")
    assert jiri.refusal(f"lobby join {anna.table}")
    assert anna.refusal("coach hint") == "noHints"
    finish(anna)
    first, second = (deal for _, deal, *_ in shown(anna, "deal")[:2])
    assert jiri.say("daily show") == ["daily is voleny 2026-03-10 open 0 1", "daily end"]
    assert jiri.say("history deals Anna") == ["history end deals"]
    jiri.say("daily play")
    play_deal([jiri])
    assert (len(shown(jiri, "deal")), shown(jiri, "place")) == (1, [])
    assert jiri.refusal(f"history show {second}")
    assert anna.say(f"history show {first}")[-1] == "history end show"


def test_a_day_is_opened_once_it_has_lapsed(world):
    anna = world.player("Anna")
    play_day(anna)
    world.step_wall_clock(DAY)
    assert anna.say("daily show", "history stats")[-2:] == ["daily end", "history end stats"]
    world.step_wall_clock(DAY)
    anna.say("daily show")
    assert sum(int(line.split()[5]) for line in anna.say("history stats")[:-1]) == 6


def test_deals_begun_before_midnight_count_for_their_day(world):
    anna = world.player("Anna")
    anna.say("daily play")
    yesterdays = anna.last("fair commit (.+)")
    play_deal([anna])
    world.step_wall_clock(DAY)
    anna.say("lobby leave")
    assert shown(anna, "other") == [["2026-03-10", "begun", "1", str(anna.scores["Anna"])]]
    anna.say("daily play")
    assert anna.last("fair commit (.+)") != yesterdays
    finish(anna)
    assert streak_of(anna) == 1
    anna.say("daily play VOLENÝ 10. 3. 2026")
    finish(anna)
    assert streak_of(anna) == 2


def test_unfinished_deals_lapse_but_not_under_their_player(world):
    anna, jiri = world.player("Anna"), world.player("Jiří")
    anna.say("daily play")
    jiri.say("daily play", "lobby leave")
    world.step_wall_clock(2 * DAY)
    assert jiri.refusal("daily play voleny 2026-03-10") == "notToday"
    assert list(world.hall.lobby.tables) == [anna.table]
    finish(anna)
    assert shown(anna, "place", "voleny 2026-03-10")[0][1] == "Anna"


def test_the_streak_counts_any_game_and_ends_with_a_missed_day(world):
    anna = world.player("Anna")
    play_day(anna)
    world.step_wall_clock(DAY)
    assert streak_of(anna) == 1
    play_day(anna, game="krizovy")
    assert streak_of(anna) == 2
    world.step_wall_clock(2 * DAY)
    assert streak_of(anna) == 0


def test_a_wall_clock_that_steps_ahead_and_back_gives_no_second_try_and_no_other_cards(world):
    anna, jiri = world.player("Anna"), world.player("Jiří")
    play_day(anna)
    world.step_wall_clock(365 * DAY)
    anna.say("daily play", "lobby leave")
    world.step_wall_clock(-365 * DAY)
    world.crash_and_restart()
    anna, jiri = world.resume(anna), world.resume(jiri)
    anna.say("lobby leave")
    assert (anna.refusal("daily play"), streak_of(anna)) == ("dailyPlayed", 1)
    play_day(jiri)
    assert [deal[2:] for deal in shown(jiri, "deal")] == [deal[2:] for deal in shown(anna, "deal")]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("daily play maumau", "noDaily"),
        ("daily show poker", "noSuchGame"),
        ("daily show voleny soon", "badDay"),
        ("daily play voleny 2026-03-11", "notToday"),
        ("daily play voleny 2026-03-09", "notToday"),
        ("daily play voleny 0001-01-01", "notToday"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_cause(world, line, code):
    assert world.player("Anna").refusal(line) == code
    assert not world.hall.lobby.tables


def test_a_full_server_refuses_a_new_attempt_but_not_a_return(world, monkeypatch):
    monkeypatch.setattr(attempts, "MAX_ATTEMPTS", 1)
    anna, jiri = world.player("Anna"), world.player("Jiří")
    anna.say("daily play", "lobby leave")
    assert jiri.refusal("daily play") == "tooManyDaily"
    assert anna.say("daily play")[0].startswith("lobby joined")
