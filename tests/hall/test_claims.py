"""Laying down and giving up, at a table."""

import pytest

from harness.world import cards, play_deal, play_until

# The forhont holds every trump, and an eso with its 10.
SAFE = (
    cards("kule eso 10 kral svrsek spodek 9 8 7 zaludy eso 10 zelene 7 8"),
    cards("zaludy 7 8 9 zelene 9 10 eso cervene 7 8 9 10"),
    cards("zaludy spodek svrsek kral zelene spodek svrsek kral cervene spodek svrsek kral eso"),
)


@pytest.fixture
def world(new_world):
    return new_world(deals=[SAFE])


def at_the_first_lead(world, terms):
    anna, *_ = players = world.table(f"voleny {terms}")
    play_until(players, "game talon")
    anna.say("game talon zelene:7 zelene:8")
    play_until(players, "game gameType")
    anna.say("game gameType stosedma")
    play_until(players, "game put|info skore .*")
    return players


def test_a_safe_hand_is_offered_shown_and_played_at_once(world):
    anna, jiri, _ = at_the_first_lead(world, "match.laydown=ask")
    assert anna.heard[-4:-2] == ["table canGiveUp", "table canClaim"]
    assert "table canClaim" not in jiri.heard
    assert jiri.refusal("table claim") == "cannotClaim"
    world.crash_and_restart()
    anna, jiri = world.resume(anna), world.resume(jiri)
    assert "table canClaim" in anna.heard
    anna.say("table claim")
    told = jiri.news()
    told = told[told.index(jiri.last("table claimed Anna .*")) :]
    assert len(told[0].split()) == 3 + 10
    assert told.count("ginf server endTrick") == 10
    assert jiri.scores["Anna"] > 0


def test_with_auto_nobody_is_asked(world):
    anna, *_ = at_the_first_lead(world, "match.laydown=auto")
    assert anna.last("table claimed (\\S+) .*") == "Anna"
    assert "game put" not in anna.heard


def test_without_the_term_a_claim_is_refused(world):
    anna, *_ = at_the_first_lead(world, "")
    assert "table canClaim" not in anna.heard
    assert anna.refusal("table claim") == "noLayingDown"


def test_bots_lay_down_without_being_asked(world):
    (anna,) = world.table("voleny match.laydown=ask", ["Anna"])
    anna.say("lobby bot", "lobby bot")
    for _ in range(12):
        play_deal([anna])
    assert anna.last("table claimed robot-.*")


def test_only_the_declarer_gives_up_and_pays(world):
    anna, jiri, _ = at_the_first_lead(world, "match.laydown=ask")
    assert jiri.say("table giveUp")[0].startswith("serv why")
    assert anna.say("table giveUp")[0] == "table gaveUp Anna"
    assert jiri.scores["Anna"] < 0
    assert anna.refusal("table giveUp") == "noGivingUp"
    world.crash_and_restart()
    assert world.resume(anna).scores == jiri.scores
