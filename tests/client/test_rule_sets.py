"""Sets of rules: the player's own, and an operator's."""

import json

import pytest

from marias.client.settings.rule_sets import MAX_SETS, SavedRules
from marias.client.settings.settings import Settings, SettingsFile, SettingsStore

OFFER = (
    "lobby game voleny Volený\nlobby option voleny seats 3 3..4 Seats\n"
    "lobby ruleset voleny Friday_night seats=4 match.deals=12\n"
    "lobby term match.deals none 1..500,none Deals\nlobby end games\n"
)


def test_a_set_is_saved_replaced_picked_and_deleted(server, embed, tmp_path):
    def kept():
        return SettingsFile(tmp_path / "settings.json").current.rule_sets

    ana = embed(server.cable, "Ana", settings=SettingsFile(tmp_path / "settings.json"))
    ana.see("Connected to club")
    server.say(OFFER)
    ana.press("n", "page down", "down", "6")
    ana.click("Save the set")
    ana.press("Pátek", "enter")
    ana.press("page up", "down", "right")
    ana.click("Save the set")
    ana.press("ctrl u", " PATEK ", "enter")
    assert kept() == (SavedRules("PATEK", "voleny", ("seats=4", "match.deals=6")),)
    ana.press("esc", "n", "down", "left")
    ana.see("‹ PATEK ›", "‹ 4 ›")
    ana.click("Delete the set")
    ana.press("enter")
    assert kept() == ()
    ana.press("enter")
    assert "lobby create voleny seats=4 match.deals=6" in server.cable.sent


def test_an_operators_set_fills_the_dialog_and_cannot_be_deleted(ana, server):
    server.say(OFFER)
    ana.press("n", "down", "right")
    ana.see("Friday night (club)", "‹ 4 ›")
    ana.click("Delete the set")
    ana.see("Choose one of your own sets first.")
    ana.press("enter")
    assert "lobby create voleny seats=4 match.deals=12" in server.cable.sent


def test_a_set_with_options_that_the_server_lacks_names_them(server, embed):
    saved = SavedRules("New", "voleny", ("seats=4", "sedma=1", "match.laydown=ask"))
    ana = embed(server.cable, "Ana", settings=SettingsStore(Settings(rule_sets=(saved,))))
    ana.see("Connected to club")
    server.say(OFFER)
    ana.press("n", "down", "left")
    ana.see("does not have these options: sedma ")


def test_one_set_too_many_is_refused_and_changes_nothing(tmp_path):
    sets = [{"name": str(number), "game": "voleny", "rules": ""} for number in range(MAX_SETS)]
    (path := tmp_path / "settings.json").write_text(text := json.dumps({"rule_sets": sets}))
    file = SettingsFile(path)
    with pytest.raises(ValueError, match="At most 50"):
        file.save_rules(SavedRules("more", "voleny", ()))
    assert path.read_text() == text
    file.save_rules(SavedRules("7", "voleny", ("seats=4",)))
    assert SettingsFile(path).current.rule_sets[-1].settings == ("seats=4",)


def test_a_set_is_read_as_a_person_typed_it(tmp_path):
    typed = {"Name": " Pátek ", "GAME": "Volený", "rules": "seats = 4\n\tmatch.stake=0,20 Kč"}
    (path := tmp_path / "settings.json").write_text(json.dumps({"rule_sets": [typed]}))
    assert SettingsFile(path).current.rule_sets == (
        SavedRules("Pátek", "voleny", ("seats=4", "match.stake=0,20Kč")),
    )
