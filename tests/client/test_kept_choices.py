"""The client keeps what a player chose, for that player alone, and offers only what exists."""

import dataclasses
import re
from types import SimpleNamespace

import pytest

from harness.company import play_until, say_in_console, sit_with_bots
from harness.embedded import GAMES, WELCOME
from marias.client.connection.address import Address
from marias.client.connection.chat import ChatModel, Room
from marias.client.connection.offers import OfferedGame
from marias.client.connection.table_request import TableRequest
from marias.client.environment import NearbyServer
from marias.client.settings.saved_sessions import SavedSessionFiles
from marias.client.settings.settings import SavedServer
from marias.games import Number, option
from marias.protocol import commands, replies
from marias.protocol.commands import Level
from marias.protocol.table_model import Bots
from marias.protocol.terms import Terms
from marias.text.i18n import Locale, using_locale

SEATED = "lobby joined 1 voleny\ntable rules seats=3\ntable terms hints=yes\ntable seat 0 Ana 0\n"


def test_another_set_of_rules_or_game_keeps_the_terms_and_seats(enter, names):
    ana = enter(names[0])
    ana.press("n", *["down"] * 4, "right", "page up", "down", "right", "page down")
    ana.press("up", "up", "right", "left", *["down"] * 3, "right", "enter")
    ana.see("Waiting for more players")
    assert "lobby create voleny preset=club seats=4 private=yes match.laydown=ask" in ana.cable.sent


def test_options_that_clash_are_named_by_their_labels(embed):
    client = embed(own_servers=SimpleNamespace(), default_name="Ana")
    client.press("h", "left", "left")
    client.see("Mau-Mau")
    client.press(*["down"] * 5, "right", "enter")
    client.see("do not go together: Players at the table; Cards dealt")
    assert "hand_size" not in client.text


def test_an_options_value_answers_its_label_in_czech():
    value_name = OfferedGame("voleny", "Volený").value_name
    with using_locale(Locale("cs")):
        assert (value_name("play", "re"), value_name("shuffle", "first")) == (
            "až po re",
            "jen poprvé",
        )


def test_a_games_option_that_is_named_like_a_term_stays_apart():
    @dataclasses.dataclass(frozen=True)
    class Timed(GAMES["voleny"].rules):
        clock: int = option(1, Number(1, 9), "Hours on the dial")

    game = dataclasses.replace(GAMES["voleny"], rules=Timed)
    assert OfferedGame.of(game, Terms(), Bots()).worded("game.clock", "2") == (
        "Hours on the dial",
        "2",
    )
    assert TableRequest.of(game, ["game.clock=2", "clock=30"], Terms()).settings == (
        "game.clock=2",
    )


def test_a_bad_name_gets_the_focus(embed):
    client = embed(default_name="Ana!")
    client.press("c", "tab", "enter")
    client.see("A name is")
    client.press("ctrl u", "Eva")
    client.see("Eva")


def test_a_game_without_an_expert_offers_no_strong_bot_hint_or_review(enter, names):
    ana = enter(names[0])
    say_in_console(ana, "lobby create maumau seats=2 hints=yes")
    ana.see("Add a bot")
    assert "Strong bot" not in ana.text
    ana.press("enter")
    play_until(ana, lambda: ana.app.session_screen.model.sheet)
    assert "Review" not in ana.text
    assert "hints allowed" not in ana.text


def test_the_levels_of_our_own_bots_follow_the_game(embed):
    bots = {"maumau": Bots((Level.EASY, Level.NORMAL), coach=False)}
    client = embed(own_servers=SimpleNamespace(), own_bots=bots)
    client.press("p", "down", "down", "right")
    client.see("‹ strong ›")
    client.press("up", "up", "left", "left")
    client.see("Mau-Mau", "‹ normal ›")


def test_the_lobby_calls_prsi_by_its_name(ana, server):
    server.say("lobby table 4 maumau waiting 1 Bob preset=prsi\n")
    ana.until(lambda: re.search("Prší +Bob", ana.text))


def test_equal_ratings_share_a_place(ana, server):
    server.say("lobby game voleny Volený\n")
    ana.menu("Player", "Leaderboard")
    for name, rating in ("Eva", 9), ("Ida", 9), ("Ota", 5):
        server.say(f"history rating voleny {name} {rating} 1\n")
    server.say("history end top\nserv pong\n")
    ana.see("1 Eva", "1 Ida", "3 Ota")


def test_a_table_nearby_shows_its_host_and_game(embed):
    found = NearbyServer(SavedServer("laptop", Address("127.0.0.1")), "Jiří", "maumau")
    reports = []
    client = embed(search=reports.append)
    client.press("c")
    reports[0]([found])
    client.see("Jiří · Mau-Mau")


def test_the_next_name_does_not_see_the_last_ones_messages(ana, server):
    server.say("chat from Bob a secret\n")
    ana.see("a secret")
    server.greeting = (
        "serv connAccepted\nserv hello 2 x\nserv why unknownToken gone\nserv badCmd gone\n"
        "serv changeName\n"
    )
    server.cable.cut()
    ana.wait(1)
    ana.see("Choose another name.")
    server.greeting = WELCOME.replace("Ana", "Eva")
    ana.press("ctrl u", "Eva", "enter")
    ana.see("Eva · club")
    ana.press("page up")
    assert "a secret" not in ana.text
    ana.press("esc", "f2")
    ana.see("serv newClient Eva")
    assert "a secret" not in ana.text


def test_chat_missed_in_a_drop_arrives_and_nothing_comes_twice(ana, server):
    server.say(f"{SEATED}chat table Bob hello\n")
    earlier = "chat earlier Bob hello\nchat earlier Bob missed\nchat earlier Bob hello\n"
    server.greeting = f"serv connAccepted\nserv hello 2 x\n{SEATED}{earlier}serv resumed\n"
    server.cable.cut()
    ana.wait(1)
    ana.press("page up")
    ana.see("Connected again.")
    assert re.findall(r"Bob: (\w+)", ana.text) == ["hello", "missed", "hello"]


def test_the_coach_stops_thinking_when_the_connection_is_lost(ana, server):
    server.say(f"{SEATED}ginf server newGame\ngame options rotate 5 | rotate 6\ngame rotate\n")
    ana.press("c")
    ana.see("The coach is thinking")
    server.cable.cut()
    ana.see("You are not connected")


@pytest.mark.parametrize("opening", ["r", "s"])
def test_a_doubled_enter_that_closes_something_makes_no_move(ana, server, opening):
    server.say(f"{SEATED}game options start\ngame start\n")
    ana.wait(1)
    ana.press(opening, "enter", "enter")
    assert "game start" not in server.cable.sent
    ana.wait(1)
    ana.press("enter")
    assert "game start" in server.cable.sent


def test_players_are_told_who_is_watching(ana, server):
    server.say(f"{SEATED}table watchers 2 Eva Petr\n")
    ana.see("2 watchers: Eva, Petr", "reading the chat: Eva, Petr")
    server.say("table watchers 0\n")
    ana.miss("2 watchers")


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("/msg jan novák hi  there", commands.ChatTo("jan_novák", "hi  there")),
        ("/msg Jan hi there", commands.ChatTo("Jan", "hi there")),
        ("/mute Jan Novák", commands.Mute("Jan_Novák")),
    ],
)
def test_a_name_may_be_typed_with_its_space(typed, command):
    chat = ChatModel()
    chat.hear(replies.PlayersListed(2, ("Jan", "Jan_Novák")))
    assert chat.command_for(typed, Room.LOBBY) == command


def test_a_guest_keeps_their_deals_on_their_own_device(enter, names, tmp_path):
    def deals_seen(device):
        client = enter(names[0], saved_sessions=SavedSessionFiles(tmp_path / device))
        heard = []
        client.app.session_screen.session.listeners.append(heard.append)
        client.menu("Player", "My deals")
        client.until(lambda: replies.HistoryEnd("deals") in heard)
        client.wait(0)
        seen = "No deals yet." not in client.text
        leave(client)
        return seen

    def leave(client):
        client.app.disconnect()
        client.until(lambda: not client.cable.socket)

    first = enter(names[0], saved_sessions=SavedSessionFiles(tmp_path / "own"))
    sit_with_bots(first, "private=yes")
    play_until(first, lambda: first.app.session_screen.model.sheet)
    leave(first)
    assert (deals_seen("other"), deals_seen("own")) == (False, True)


def test_each_server_gets_a_key_of_its_own_and_an_older_one_may_refuse_it(server, embed, tmp_path):
    why = "unknown command: serv device"
    refusal = f"serv why unknown {why}\nserv badCmd {why}\n"
    server.greeting = WELCOME.replace("serv newClient", f"{refusal}serv newClient")
    ana = embed(server.cable, "Ana", saved_sessions=SavedSessionFiles(tmp_path))
    ana.see("Connected to club as Ana.")
    key = SavedSessionFiles(tmp_path).device_key("club:3210")
    assert f"serv device {key}" in server.cable.sent
    assert key != SavedSessionFiles(tmp_path).device_key("other:3210")
    ana.press("f2")
    ana.see("serv device ***")
