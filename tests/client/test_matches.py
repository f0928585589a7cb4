"""A match on the full screen, from its set-up to its result."""

from types import SimpleNamespace

import pytest

from harness.company import play_until, sit_with_bots
from harness.embedded import GAMES, cable_to
from marias.client.connection.offers import OfferedGame
from marias.client.connection.table_request import TableRequest
from marias.client.settings.settings import Settings, SettingsStore
from marias.protocol.commands import Level
from marias.protocol.table_model import Bots
from marias.protocol.terms import Terms

AT_TABLE = (
    "lobby joined 1 voleny\ntable rules seats=3\ntable terms match.laydown=ask match.open=yes\n"
    "table seat 0 Ana 0\ntable seat 1 Bob 0\ntable seat 2 Eva 0\nginf server newGame\n"
    "table match playing 6 0\ntable turn Ana put\n"
)
QUESTION = "game options put kule:7\ngame put\n"


def test_a_match_is_set_up_played_settled_and_found_in_the_history(enter, names):
    ana = enter(names[0])
    ana.until(lambda: "lobby adjourned" in ana.cable.sent)
    ana.press("n", "page down", "down", "1", *["down"] * 4, "0,205 Kč", "enter")
    ana.see("that value: What a unit is worth")
    ana.press("ctrl e", "ctrl u", "0,20 Kč", "enter")
    for _bot in range(2):
        ana.see("Add a bot")
        ana.wait(1)
        ana.press("enter")
    ana.see("Deal 1 of 1", "0.00 Kč")
    play_until(ana, lambda: "[n Rematch]" in ana.text)
    ana.until(
        lambda: any(
            " pays " in row and row.endswith("Kč.", 0, len(row.rstrip())) for row in ana.rows[14:]
        )
    )
    ana.press("s")
    ana.see("Declarer", "►1.", "= Kč")
    ana.press("enter")
    ana.see("Step 1 of")
    ana.press("q", "esc")
    ana.menu("Player", "My matches")
    ana.see("When")
    ana.miss("No matches yet")
    ana.press("enter")
    ana.see("►1.", " pays ")
    ana.press("q", "esc")
    ana.wait(1)
    ana.press("n")
    ana.until(lambda: ana.wait(0.1) or "A new deal begins" in ana.text)


def test_an_adjourned_match_goes_on_from_the_lobby(enter, names):
    ana = enter(names[0])
    sit_with_bots(ana, "match.deals=3", "match.laydown=auto")
    play_until(ana, lambda: ana.app.session_screen.model.in_deal)
    ana.press("a")
    ana.see("Adjourn the match")
    ana.press("enter")
    play_until(ana, lambda: not ana.app.session_screen.model)
    ana.see("Enter Continue")
    assert "Final score" not in ana.text
    ana.press("enter")
    ana.see("Deal 1 of 3")


def test_a_review_leads_to_a_table_at_its_decision(embed, club, names):
    ana = embed(cable_to(club.port))
    request = TableRequest(GAMES["voleny"], ("play=re",), Level.EASY)
    ana.app.enter(lambda: ana.environment.reach(None), names[0], request=request)
    ana.see("Pick a card")
    play_until(ana, lambda: ana.app.session_screen.model.sheet)
    ana.until(lambda: ana.wait(0.1) or "c Review" in ana.text)
    ana.press("c")
    ana.see("g Play on from here")
    ana.press("g")
    ana.see("For that you leave your table.")
    ana.press("enter")
    ana.see("Playing on from a", "Your turn")
    assert "Final score" not in ana.text


def test_laying_down_takes_one_key_and_a_doubled_one_sends_once(ana, server):
    server.say(f"{AT_TABLE}table canClaim\n{QUESTION}")
    ana.see("[d Lay down]", "Deal 7")
    ana.press("d", "d")
    assert server.cable.sent.count("table claim") == 1


@pytest.mark.parametrize(("key", "line"), [("u", "table giveUp"), ("f", "table lastRound")])
def test_what_cannot_be_undone_is_confirmed_first(ana, server, key, line):
    server.say(f"{AT_TABLE}table canGiveUp\n{QUESTION}")
    ana.see("[u Give up]")
    ana.press(key, key, "esc")
    assert line not in server.cable.sent
    ana.press(key, "enter")
    assert line in server.cable.sent


def test_a_laid_down_hand_stays_in_sight_beside_the_bill(ana, server):
    server.say(f"{AT_TABLE}table claimed Bob kule:eso zelene:kral\n")
    server.say("table paid d1 Ana:-1 Bob:2 Eva:-1\ngame options start\ngame start\n")
    ana.see("Bob lays down", "╭A●", "╭K♠")
    assert "1 Deal" not in ana.text
    ana.wait(60)
    ana.see("1 Deal", "╭A●", "╭K♠")


def test_a_server_without_matches_is_asked_nothing_about_them(ana, server):
    server.say(
        "lobby game voleny Volený\nlobby option voleny seats 3 3..4 Seats\nlobby end games\n"
    )
    ana.press("n")
    ana.see("Seats")
    assert "[Match]" not in ana.text
    ana.press("enter")
    assert "lobby create voleny" in server.cable.sent
    assert "lobby adjourned" not in server.cable.sent


def test_a_game_saved_before_there_was_laying_down_still_counts_as_the_same():
    old = TableRequest(GAMES["voleny"], terms=Terms())
    assert TableRequest.of(GAMES["voleny"], (), Terms()).summary == " ".join(
        ("voleny", "-", *GAMES["voleny"].rules.parse().settings(), *old.terms.settings())
    )


def test_the_terms_of_a_match_are_in_the_players_language(embed):
    czech = SettingsStore(Settings(language="cs"))
    client = embed(own_servers=SimpleNamespace(), settings=czech)
    client.press("p", "page down")
    client.see("►Partie◄", "Počet her v partii", "‹ nabídnout ›")


def test_laying_down_is_offered_only_in_the_games_that_have_it():
    offers = {name: OfferedGame.of(GAMES[name], Terms(), Bots()) for name in ("voleny", "maumau")}
    assert "match.laydown" in offers["voleny"].options
    assert "match.laydown" not in offers["maumau"].options
