"""A person uses the plain client at a real server."""

import pytest

from harness.company import open_table
from harness.embedded import cable_to
from harness.plain_client import GAMES
from marias.client.plain.prompts import MenuItem, Mistyped, NumberedMenu


@pytest.fixture
def asked(server, talk):
    """Someone whose turn it is, at a server that says what the test has it say."""
    person = talk(server.cable, "Ana")
    server.say("lobby joined 1 maumau\ntable rules seats=2\ntable seat 0 Ana 0\n")
    server.say("ginf server newGame\ngame cards kule:7 zelene:eso\n")
    server.say("game options put kule:7 | draw\ngame put\n")
    person.clock.advance(0)
    server.say("serv pong\n")
    person.hear("1. seven of diamonds")
    return person


def sit_with_bots(person, game, *settings):
    person.hear("You are in the lobby")
    person.type(" ".join(("new", game, *settings)))
    for _bot in range(1, GAMES[game].rules.parse().seats):
        person.choose("Add a bot")
    person.hear("Ready to play?")


@pytest.mark.parametrize("game", GAMES)
def test_a_deal_of_each_game_is_played_in_words_and_paid(ana, game):
    sit_with_bots(ana, game)
    ana.play_until("You get")
    ana.type("table")
    ana.hear(", table ")
    ending = {"maumau": "A win for", "17und4": "The round is over:"}.get(game, "Paid:")
    ana.play_until(ending)
    paid = ana.hear(ending)
    ana.hear("Score:")
    ana.type("bill")
    assert ana.hear(ending) == paid
    assert all(line.isprintable() for line in ana.lines)


def test_a_game_that_the_client_does_not_know_is_played_too(talk, club, names):
    ana = talk(cable_to(club.port), names[0], games={})
    sit_with_bots(ana, "maumau")
    ana.play_until("Your move (put)")
    ana.type("hand")
    assert " of " in ana.hear("Your hand:")
    ana.play_until("Paid:")


def test_a_checked_shuffle_is_mentioned_and_stands_on_the_bill(ana):
    sit_with_bots(ana, "maumau")
    ana.play_until("it was fair")
    ana.hear("it was fair")
    ana.type("bill")
    ana.hear("it was fair")


def test_the_lobby_leads_to_a_table_where_chat_leaves_the_question_open(talk, club, names):
    bob = club.player(names[1])
    open_table(bob, "seats=2", game="maumau")
    ana = talk(cable_to(club.port), names[0])
    ana.hear("You are in the lobby")
    ana.type("")
    ana.choose(f"Join Mau-Mau with {names[1]}")
    ana.hear("Ready to play?")
    ana.type("SAY  1 moment")
    ana.type(f"/msg {names[1]} /psst")
    assert bob.until("chat table .*") == f"chat table {names[0]} 1 moment"
    assert bob.until("chat from .*") == f"chat from {names[0]} /psst"
    bob.say("chat table go on", "game start")
    ana.hear(f"{names[1]}: go on")
    assert ana.lines.count("Ready to play?") == 1
    ana.type("1")
    ana.hear("A new deal begins.")
    bob.say("serv quit")


def test_an_answer_typed_before_its_question_could_be_read_is_not_taken(ana):
    sit_with_bots(ana, "voleny")
    ana.type("1", after=0)
    ana.hear("before you could read")
    ana.type("1")
    ana.type("1", after=0)
    ana.hear("Nothing is asked of you")
    assert ana.cable.sent.count("game start") == 1


def test_a_card_that_may_not_be_played_is_explained_and_the_question_comes_again(server, asked):
    asked.type("Ace  of Spades")
    assert asked.cable.sent[-1] == "game put zelene:eso"
    server.say("serv why x \x1b[2Jit does not match\ngame badCard\ngame repeat put\n")
    asked.hear("Not allowed: [2Jit does not match.")
    asked.hear("1. seven of diamonds")


def test_a_hint_names_the_answers_with_their_worth(server, asked):
    asked.type("hint")
    assert "coach hint" in asked.cable.sent
    server.say("coach values put kule:7 1.5 | nonsense | draw -2\n")
    assert asked.hear("Hint") == "Hint: seven of diamonds, worth +1.5; Draw 1 card, worth -2.0."


@pytest.mark.parametrize(
    ("typed", "card"), [("Diamond seven", "kule:7"), ("spades, ace", "zelene:eso")]
)
def test_a_card_is_named_as_it_is_spoken_whether_or_not_it_is_offered(asked, server, typed, card):
    asked.type(typed)
    assert f"game put {card}" in server.cable.sent


def test_the_rules_are_told_with_the_options_of_the_table(asked):
    asked.type("rules")
    asked.hear("jack")
    asked.hear("seats: 2")


def test_after_a_dropped_connection_the_hand_and_the_question_are_told_again(ana):
    sit_with_bots(ana, "voleny")
    ana.play_until("Pick a card")
    ana.type("hand")
    hand = ana.hear("Your hand:")
    ana.cable.cut()
    ana.hear("your seat is kept")
    ana.clock.advance(1)
    ana.hear("Connected again.")
    assert ana.hear("Your hand:") == hand
    ana.hear("Pick a card")
    assert ana.lines.count("A new deal begins.") == 1


def test_leaving_in_mid_deal_is_asked_about_first(ana):
    sit_with_bots(ana, "voleny")
    ana.play_until("Pick a card")
    ana.type("leave")
    ana.choose("Cancel")
    ana.hear("Pick a card")
    ana.type("leave")
    ana.choose("Leave the table")
    ana.hear("You are in the lobby")


def test_a_registered_name_takes_a_hidden_password_after_a_warning(talk, club, names):
    owner = club.player(names[0])
    owner.say("account register help%20me%20in", "serv quit")
    owner.rest()
    ana = talk(cable_to(club.port), names[0], confidential=False)
    ana.hear("is not encrypted")
    ana.choose("Log in")
    assert ana.hidden
    ana.type("help me in")
    ana.hear(f"Connected to club as {names[0]}.")
    assert not ana.hidden


@pytest.mark.parametrize("typed", ["2", "2.", "ě", "Žlutá", "zluta"])
def test_an_option_is_chosen_by_its_digit_on_any_keyboard_or_by_its_label(typed):
    chosen = []
    menu = NumberedMenu(
        "?", [MenuItem("modrá", list), MenuItem("žlutá", lambda: chosen.append(True))]
    )
    menu.answer(typed)
    assert chosen


@pytest.mark.parametrize("typed", ["0", "3", "-1", "1 2", "9" * 5000])
def test_anything_else_is_answered_with_the_range(typed):
    with pytest.raises(Mistyped, match="from 1 to 2"):
        NumberedMenu("?", [MenuItem("a", list), MenuItem("b", list)]).answer(typed)


def test_laying_down_is_a_choice_and_giving_up_asks_first(asked, server):
    server.say("table canClaim\ntable canGiveUp\ngame options put kule:7\ngame put\n")
    asked.choose("Give up")
    asked.hear("Give up, and pay")
    asked.choose("Cancel")
    asked.choose("Lay down")
    assert [line for line in server.cable.sent if line.startswith("table")] == ["table claim"]
