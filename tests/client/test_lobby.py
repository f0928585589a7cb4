import re

import pytest

from harness.company import open_table, play_until, sit_with_bots
from harness.daemon import Daemon
from harness.embedded import cable_to
from marias.protocol.table_model import Fairness


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A daemon of this module's own, whose lists are short enough to be seen whole."""
    with Daemon(tmp_path_factory.mktemp("lobby")) as daemon:
        yield daemon


def test_tables_come_and_go_by_themselves_and_can_be_watched(enter, club, names):
    ana, bob = enter(names[0]), club.player(names[1])
    table = open_table(bob, "betl=7")
    ana.see(names[1], "2 free", "What a betl pays: 7")
    ana.press("w")
    ana.until(lambda: ana.app.session_screen.model and ana.app.session_screen.model.table == table)
    ana.press("q")
    ana.see("2 free")
    bob.say("lobby leave")
    ana.see("No table is open yet")


def test_a_table_is_created_with_a_preset_and_changed_options(enter, names):
    ana = enter(names[0])
    ana.press("n")
    ana.click("pub ›")
    ana.see("‹ club ›")
    ana.click_at(60, next(y for y, row in enumerate(ana.rows) if "What a betl pays" in row))
    ana.press("ctrl u", "0", "enter")
    ana.see("that value: What a betl pays (1 to 1000)")
    ana.press("ctrl u", "20", "enter")
    ana.see("Waiting for more players")
    assert "lobby create voleny preset=club betl=20 match.laydown=ask" in ana.cable.sent
    ana.press("r")
    ana.press("page down", "page down", "page down")
    ana.until(lambda: re.search(r"betl pays +20 .*\n.*durch pays +30", ana.text))
    ana.press("esc", "q", "enter")
    ana.see("Who is here")


def test_a_private_table_is_joined_with_its_code(enter, names):
    ana, bob = enter(names[0]), enter(names[1])
    ana.press("n")
    ana.press("page up", "down", "right", "enter")
    code = ana.until(lambda: re.search(r"invitation code (\S+)", ana.text))[1]
    bob.press("i", "nonsense", "enter")
    bob.see("There is no such table")
    bob.press("ctrl u")
    bob.paste(f" {code}\n")
    bob.press("enter")
    ana.see(names[1])


def test_a_quick_match_brings_two_players_together(enter, names):
    ana, bob = enter(names[0]), enter(names[1])
    for client in ana, bob:
        client.press("m", "right", "enter")
        client.until(lambda client=client: client.app.session_screen.model)
    ana.until(lambda: list(ana.app.session_screen.model.names.values()) == names[:2])


def test_a_deal_is_proved_fair_scored_listed_and_replayed(enter, names):
    ana = enter(names[0])
    sit_with_bots(ana, "play=always")
    model = ana.app.session_screen.model
    play_until(ana, lambda: model.sheet)
    assert list(ana.until(lambda: model.verdicts).values()) == [Fairness.FAIR]
    ana.press("q", "enter")
    ana.see("Final score")
    assert re.search(rf"│ {names[0]} +\+?{model.scores[names[0]]} ", ana.text)
    ana.press("enter")
    ana.menu("Player", "My statistics")
    ana.until(lambda: re.search(r"(declarer|defender) +1 ", ana.text))
    ana.press("esc")
    ana.menu("Player", "My deals")
    ana.see("With: " + ", ".join(name for name in model.scores if name != names[0]))
    ana.press("enter")
    ana.see("q Back")
    ana.press("q")
    ana.click("Older deals")
    ana.see("There are no older deals.")
    ana.press("esc")
    ana.menu("Player", "Leaderboard")
    ana.see("Nobody is rated yet")


def test_a_taken_name_is_asked_again(embed, club, names):
    club.player(names[0])
    ana = embed(cable_to(club.port), names[0].upper())
    ana.see("That name is taken. Choose another name.")
    ana.press("ctrl u", "a b", "enter")
    ana.see("A name is 1 to 20 letters")
    ana.press("ctrl u", names[1], "enter")
    ana.see(f"Connected to club as {names[1]}.")


def test_an_account_is_registered_logged_in_to_changed_and_deleted(enter, embed, club, names):
    ana = enter(names[0])
    ana.menu("Player", "Register")
    ana.press("žlutý kůň 1", "tab", "žlutý kůň 2", "enter")
    ana.see("The two passwords differ.")
    ana.press("backspace", "1", "enter")
    ana.see("is registered to you")
    ana.press("f2")
    ana.see("> account register ***")
    assert "kůň" not in ana.output.decode()

    again = embed(cable_to(club.port), names[0])
    again.see("That name is registered")
    again.press("not the password", "enter")
    again.see("Wrong name or password")
    again.press("žlutý kůň 1", "enter")
    again.see("Connected to club")
    ana.see("from somewhere else")
    again.see("New table")
    again.menu("Player", "Change password")
    again.press("žlutý kůň 1", "tab", "100% new!", "tab", "100% new!", "enter")
    again.see("is changed")
    again.menu("Player", "Delete account")
    again.press("100% new!", "enter")
    again.see("is deleted")


def test_a_password_goes_unencrypted_only_after_a_warning(enter, names):
    ana = enter(names[0], confidential=False)
    ana.menu("Player", "Register")
    ana.press("a secret", "tab", "a secret", "enter")
    ana.see("is not encrypted")
    ana.press("enter")
    assert not any("secret" in line for line in ana.cable.sent)
    ana.press("enter")
    ana.click("Send it anyway")
    ana.see("is registered to you")
