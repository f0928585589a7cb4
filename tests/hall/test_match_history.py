"""Finished matches in the history, and the presets of listed deals."""

import pytest

from harness.world import play_deal
from marias.hall.storage import saved
from tests.store.sample_match import finished_match

LISTED = "history match m1 1000 voleny club 2 0.20Kč Anna:59 Jiří:-28 Karel:-31"


@pytest.fixture
def anna(world):
    anna = world.player("Anna")
    people = {"Anna": world.hall.sessions.find("Anna").player_id}
    saved(world.store, finished_match("m1", people=people))
    saved(world.store, finished_match("m2", people=people, private=True))
    world.wait(0)
    return anna


def test_a_sheet_has_its_rows_and_who_pays_whom(anna):
    assert anna.say("history sheet M1") == [
        LISTED,
        "history row 1 d1 betl Anna 1 Anna:60:60 Jiří:-30:-30 Karel:-30:-30",
        "history row 2 d2 hra Jiří 0 Anna:-1:59 Jiří:2:-28 Karel:-1:-31",
        "history pays Karel Anna 31 6.20Kč",
        "history pays Jiří Anna 28 5.60Kč",
        "history result m1 deals",
        "history end sheet",
    ]


def test_a_private_match_is_only_for_its_players_and_not_for_an_heir_of_the_name(world, anna):
    assert anna.say("history matches") == [
        LISTED.replace("m1", "m2"),
        LISTED,
        "history end matches",
    ]
    assert anna.say("history sheet m2")[-1] == "history end sheet"
    eva = world.player("Eva")
    assert eva.say("history matches anna") == [LISTED, "history end matches"]
    assert eva.refusal("history sheet m2") == "notYourMatch"
    anna.say("serv quit")
    heir = world.player("Anna")
    assert heir.say("history matches") == ["history end matches"]
    assert heir.refusal("history sheet m2") == "notYourMatch"


def test_a_missing_or_damaged_match_is_refused(world, anna):
    world.database.execute("UPDATE matches SET record = 'x'")
    assert anna.refusal("history sheet m1") == "damagedMatch"
    assert anna.refusal("history sheet m3") == "noSuchMatch"


@pytest.mark.parametrize(("preset", "named"), [("prsi", True), ("classic", False)])
def test_a_deal_is_listed_with_its_preset_unless_that_is_the_usual_one(world, preset, named):
    players = world.table(f"maumau seats=2 preset={preset}", ["Anna", "Jiří"])
    play_deal(players)
    *before, deal, _ = players[0].say("history deals")
    assert before == [f"history preset {deal.split()[2]} prsi"] * named
