"""Connections that fail, and servers that misbehave."""

import re

import pytest

from harness.company import play_until, sit_with_bots
from harness.daemon import Daemon
from harness.embedded import WELCOME, cable_to
from marias.client.connection.link import PATIENCE
from marias.client.settings.saved_sessions import SavedSessionFiles
from marias.protocol.dialling.pauses import LONGEST_PAUSE, pause_after
from marias.protocol.table_model import Fairness

CROWDED = "serv why crowded too many connections come from your address\nserv badCmd many\n"


def test_a_dropped_connection_is_resumed_in_mid_deal(enter, names):
    ana = enter(names[0])
    sit_with_bots(ana)
    play_until(ana, lambda: ana.app.session_screen.model.hand)
    ana.see("Your turn")
    before = ana.app.session_screen.model
    ana.cable.cut()
    ana.see("Reconnecting…", "your seat is kept")
    ana.wait(1)
    ana.see("Connected again.", "Your turn")
    assert ana.app.session_screen.model is not before
    assert ana.app.session_screen.model.heard[: len(before.heard)] == before.heard


def test_a_deal_goes_on_after_the_server_was_killed_and_is_still_proved_fair(embed, tmp_path):
    with Daemon(tmp_path) as daemon:
        ana = embed(cable_to(daemon.port), "Ana")
        ana.see("New table")
        sit_with_bots(ana, "play=always")
        play_until(ana, lambda: ana.app.session_screen.model.hand)
        daemon.kill()
        ana.see("Reconnecting…")
        daemon.start()
        ana.wait(1)
        ana.see("Connected again.")
        model = ana.app.session_screen.model
        play_until(ana, lambda: model.sheet)
        assert list(ana.until(lambda: model.verdicts).values()) == [Fairness.FAIR]


def test_a_seat_is_resumed_after_a_restart_but_never_stolen(enter, embed, club, names, tmp_path):
    first = enter(names[0], saved_sessions=SavedSessionFiles(tmp_path))
    sit_with_bots(first)
    thief = embed(cable_to(club.port), names[0], saved_sessions=SavedSessionFiles(tmp_path))
    thief.see("That name is taken")
    first.press("ctrl c")
    assert "Your seat is kept" in first.outcomes[0]
    embed(cable_to(club.port), names[0], saved_sessions=SavedSessionFiles(tmp_path)).see(
        "Your turn"
    )


def test_a_forgotten_game_frees_its_name(enter, embed, club, names, tmp_path):
    first = enter(names[0], saved_sessions=SavedSessionFiles(tmp_path))
    sit_with_bots(first)
    first.press("ctrl c")
    again = embed(cable_to(club.port), saved_sessions=SavedSessionFiles(tmp_path))
    again.press("u")
    again.click("[ Forget ]")
    again.see("No game is unfinished.")
    again.until(lambda: "serv quit" in again.cable.sent and not again.cable.socket)
    assert not list(tmp_path.glob("*.json"))
    enter(names[0])


def test_a_restart_is_taken_calmly_and_is_over_within_a_second_of_the_return(ana, server):
    server.say("serv bye shutdown\n")
    server.up = False
    server.cable.cut()
    for _ in range(100):
        ana.clock.advance(0.1)
    ana.see("Waiting for the server to come back.")
    server.up, server.greeting = True, "serv connAccepted\nserv hello 2 x\nserv resumed\n"
    ana.wait(1)
    ana.see("Connected again.")
    assert "lost" not in ana.text


def test_clients_come_back_spread_over_the_second():
    assert len({round(pause_after(0), 1) for _ in range(1000)}) >= 7


def test_the_pauses_between_attempts_grow(ana, server):
    server.up = False
    server.cable.cut()
    for _ in range(600):
        ana.clock.advance(1)
    assert 600 / LONGEST_PAUSE < server.cable.attempts < 150
    server.up, server.greeting = True, "serv connAccepted\nserv hello 2 x\nserv resumed\n"
    ana.wait(LONGEST_PAUSE)
    ana.see("Connected again.")
    assert "serv resume t0ken" in server.cable.sent


def test_a_server_that_stops_answering_pings_is_given_up(ana, server):
    for _ in range(3):
        ana.wait(PATIENCE)
        server.say("serv pong\n")
    ana.wait(PATIENCE)
    assert ana.app.session_screen.session.online
    ana.wait(PATIENCE)
    ana.see("Reconnecting…")


def test_an_expired_seat_leads_to_the_lobby_with_the_last_score(ana, server):
    server.say("lobby joined 1 voleny\ntable seat 0 Ana 12\ntable seat 1 Bob -12\n")
    refusal = "serv why unknownToken gone\nserv badCmd gone\n"
    server.greeting = WELCOME.replace("serv newClient", refusal + "serv newClient")
    server.cable.cut()
    ana.wait(1)
    ana.see("no longer keeps your earlier seat", "Final score", "+12")


@pytest.mark.parametrize(
    ("greeting", "message"),
    [
        ("serv connRefused\n", "club is full."),
        ("serv connRefused\nserv badCmd too many of you\n", "Too many of you."),
        (f"serv connAccepted\n{CROWDED}serv connRefused\n", "Too many connections come"),
        ("serv connAccepted\nserv hello 2 x\nserv why draining x\nserv badCmd x\n", "Disconnected"),
        (WELCOME + "serv bye banned for {spam}\n", "for {spam}"),
        ("serv connAccepted\nserv hello 2 x\nserv bye banned\n", "has banned you"),
        ("serv connAccepted\nserv badCmd\n", "speaks only the classic protocol"),
        (WELCOME + "serv bye kicked\n", "has disconnected you"),
        ("SSH-2.0-something\n", "does not answer as a marias server"),
    ],
)
def test_a_server_that_turns_us_away_gets_a_plain_message(server, embed, greeting, message):
    server.greeting = greeting
    client = embed(server.cable, "Ana")
    client.pump()
    client.wait(PATIENCE)
    client.wait(PATIENCE)
    client.see(message)
    assert server.cable.attempts == 1


def test_nothing_that_a_server_says_steers_the_terminal(ana, server):
    steering = "\x1b]0;owned\x07\x1b[2J\x9b31m\u202e\r"
    server.say(f"chat lobby Bo{steering}b hi{steering}\nserv notice {steering}\n")
    server.say(f"lobby table {steering}1 {steering}x waiting 1 {steering}y\n")
    server.say(b"chat lobby Bob \xff\xfe\x00\n" + b"x" * 1_000_000 + b"chat lobby Bob tail\n")
    server.say("\n \nserv\nlobby table\nnonsense\nchat lobby Bob done\n")
    ana.see("done")
    ana.press("f2")
    ana.see("< nonsense")
    assert "tail" not in ana.text
    assert ana.screen.title == "marias"
    assert not any(part.encode() in ana.output for part in ("\x1b]0;owned", "\x9b", "\u202e"))


def test_absurd_offers_and_listings_can_be_shown(ana, server):
    long, huge = "w" * 3000, "9" * 3000
    server.say(
        f"lobby game g {long}\nlobby option g preset {long} 5..1,, {long}\n"
        f"lobby option g k 1 1..{huge} {{x}}\nlobby players -{huge} {long}\n"
        f"lobby table 1 g playing -{huge} {long}\nserv badCmd :\nserv badCmd\n"
    )
    for keys in ["n", *["down"] * 3, "right", "enter"], ["m"], ["right", "enter"]:
        ana.press(*keys)
        server.say(f"serv badCmd {long}\n")
        ana.press("esc")
    ana.menu("Player", "My deals")
    server.say(f"history deal d {huge} g - Ana:{huge}\nhistory end deals\nserv pong\n")
    ana.see("+999")
    ana.press("enter")
    server.say("history record [\nhistory end show\nserv pong\n")
    ana.see("The deal cannot be read")


def test_the_console_sends_a_typed_line_and_hides_the_token(ana, server):
    ana.press("f2", "info hraci", "enter")
    ana.see("> info hraci", "< serv session ***")
    assert server.cable.sent[-1] == "info hraci"


def test_the_bell_rings_for_a_player_who_has_looked_away(ana, server):
    def rings_when_asked():
        ana.output.clear()
        server.say("lobby joined 1 x\ntable seat 0 Ana 0\ngame options start\ngame start\n")
        ana.see("Your turn")
        return b"\x07" in re.sub(rb"\x1b\].*?\x07", b"", ana.output)

    assert rings_when_asked()
    ana.press("x")
    assert not rings_when_asked()
    ana.menu("Options", "Ring on my turn")
    ana.wait(10)
    assert not rings_when_asked()
