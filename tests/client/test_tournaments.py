"""Tournaments on the full screen, as their organiser and their entrants see them."""

import pytest

from harness.company import say_in_console
from harness.daemon import Daemon


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Not the one of the other tests, whose lobbies these tournaments would head."""
    with Daemon(tmp_path_factory.mktemp("club")) as daemon:
        yield daemon


@pytest.fixture
def organiser(enter, names):
    client = enter(names[0])
    say_in_console(client, "account register heslo-heslo")
    client.see("is registered to you", "[v Tournaments]")
    return client


def created(club, name, settings):
    host = club.player(name)
    host.say("account register heslo-heslo", f"tournament create {settings}")
    return host, host.until("tournament created .*").split()[2]


def entered(club, key, *names):
    players = [club.player(name) for name in names]
    for player in players:
        player.say(f"tournament join {key}")
        player.until("tournament joined .*")
    return players


def row_of(client, name):
    return next(row for row in client.rows[5:] if f" {name} " in row).split()


def test_a_ready_format_takes_a_name_and_enter(organiser):
    organiser.press("v", "n", "Jarní pohár 100%", "enter")
    organiser.see("Jarní pohár 100%", "Open for entries", "Nobody has entered yet.")
    organiser.press("right")
    organiser.see("Rounds: 3", "5, 3 or 1 points")
    organiser.press("q")
    organiser.see("Jarní pohár 100%", "you organise it")
    organiser.press("enter", "i", "two words", "enter")
    organiser.see("by its code: ", "Type an address such as")
    organiser.press("ctrl u", "club.example/a/rather/long/way/to/the/page", "enter")
    organiser.see("https://club.example/a/rather/long/way/to/the/page/#tournament=", "█▄▄▄█")
    organiser.press("esc", "z", "enter")
    organiser.see("Cancelled")


def test_impossible_details_are_refused_in_the_form_and_are_kept(organiser):
    organiser.press("v", "n", "tab", "tab", "right", "tab", "right", "enter")
    organiser.see("►Tournament◄", "the best and the worst")
    organiser.press("down", "down", "ctrl u", "2", "enter")
    organiser.see("do not go together")
    organiser.press("esc")
    organiser.see("Changed: Rounds: 2")


def test_a_guest_is_told_to_register_before_any_form(enter, names):
    guest = enter(names[0])
    guest.click("[v Tournaments]")
    guest.press("n")
    guest.see("Only a registered player can make a tournament.")


def test_an_evening_with_real_cards(enter, club, names, tmp_path):
    ana, bob, cyril = names
    host, key = created(
        club, f"O{ana}", "voleny event.realCards=yes event.private=yes event.rounds=1"
    )
    entered(club, key, bob, cyril)
    player = enter(ana)
    player.see("[v Tournaments]")
    player.press("i")
    player.paste(f"http://club.example/#tournament={key.upper()}")
    player.press("enter")
    player.see(f"Tournament {key}", cyril)
    player.click("[j Enter the tournament]")
    player.see("You have entered.")
    player.press("q")
    player.menu("Player", "My statistics")
    host.say(f"tournament start {key}")
    player.see("►Seating 1◄", "you play at table 1")
    player.press("e", "7,5", "enter", "-5", "enter", "-2", "enter")
    player.see("must add up to zero")
    player.press(",5", "enter")
    player.see("Finished")
    host.say(f"tournament correct {key} 1 {ana}:100 {bob}:-100 {cyril}:0 misread")
    player.see("[Corrections (3)]")
    player.press("right")
    player.see("►Corrections (3)◄", "to +100. Reason: misread")
    player.click("[Standings]")
    player.see("►Standings◄", "You are in place 1 of 3.")
    assert row_of(player, ana) == ["►", "1.", ana, "+100", "+100"]

    (sheet := tmp_path / "standings.csv").write_text("older")
    player.press("f", "ctrl u", str(sheet), "enter")
    player.see("That file exists.")
    assert sheet.read_text() == "older"
    player.press("enter")
    player.see("The standings are saved")
    assert ",100,100,100,100," in sheet.read_text().splitlines()[1]
    player.press("enter", "q")
    player.menu("Player", "My tournaments")
    player.see(f"Tournament {key}", "Finished")


def test_the_organiser_runs_it_from_the_page(organiser, club, names):
    say_in_console(organiser, "tournament create voleny event.realCards=yes match.minutes=30")
    organiser.see("Nobody has entered yet.")
    for name in ("Děda Karel", "Eva", "Filip", "Gita"):
        organiser.press("a", name, "enter")
        organiser.miss("Confirm")
        organiser.see(name.replace(" ", "_"))
    organiser.press("down", "down", "down", "k")
    organiser.see("‹ Gita ›")
    organiser.press("enter")
    organiser.see("3 players")
    organiser.press("s", "enter")
    organiser.see("Round 1 of 4", "[p Pause]")
    organiser.press("p")
    organiser.see("paused")
    organiser.press("x", "90", "\r\r")
    organiser.miss("Confirm")
    organiser.until(lambda: " 2:00:" in organiser.rows[1] or " 1:59:" in organiser.rows[1])
    organiser.press("m", "Goulash is ready", "enter")
    organiser.miss("Confirm")
    organiser.see("[Seating 1] [Messages (1)]")
    organiser.press("right", "enter", "3", "enter", "-1", "enter", "-2", "enter")
    organiser.see("+3; ", "Enter Correct the result of table 1")


BRIEFING = (
    "tournament is k7 voleny playing no {round} 2 600 3 Olga no yes Cup\n"
    "lobby joined {round} voleny\ntable rules seats=3\ntable terms match.deals=1\n"
    "table reserved tournament:k7:{round}:5\n"
    "table seat 0 Ana 0\ntable seat 1 Bob 0\ntable seat 2 Eva 0\n"
)


def test_each_round_brings_its_table_to_the_front_and_the_last_one_stays_readable(ana, server):
    ana.press("?")
    server.say(BRIEFING.format(round=1))
    ana.see("Table 5", "Round 1 of 2 · 10:00", "Standings (v)")
    ana.wait(61)
    ana.see("Round 1 of 2 · 8:59")
    server.say("table over Ana:7 Bob:-3 Eva:-4\nlobby left\n")
    ana.see("Ana +7", "v Standings")
    ana.press("v")
    ana.see("organised by Olga", "[b Last bill]")
    server.say(BRIEFING.format(round=2))
    ana.see("Round 2 of 2 · 10:00", "Table 5")
    assert "+7" not in ana.text
    ana.press("b")
    ana.see("+7")


def test_a_new_round_takes_no_keys_from_a_field(ana, server):
    ana.press("f2", "lobby ")
    server.say(BRIEFING.format(round=1))
    ana.press("tables", "enter")
    ana.until(lambda: ana.cable.sent[-1] == "lobby tables")


def test_a_large_field_opens_at_the_readers_row_with_the_latest_rounds(ana, server):
    server.say(BRIEFING.format(round=1))
    ana.see("Table 5")
    ana.press("v")
    rounds = " ".join(f"{-1000 - n}.50/{-1000 - n}.50" for n in range(1, 21))
    for place in range(1, 401):
        name = "Ana" if place == 300 else f"Player{place}"
        server.say(f"tournament standing k7 {place} {name} -20220 -20220 in {rounds}\n")
    server.say("tournament end standings\n")
    ana.see("► 300. Ana")
    assert row_of(ana, "Ana")[-2:] == ["-1,020.50", "↓"]
    ana.press("enter")
    ana.see("-1,001.50")


def test_the_comparison_leads_to_each_tables_replay(ana, server):
    server.say(BRIEFING.format(round=2))
    ana.see("Table 5")
    ana.press("v")
    server.say(
        "tournament terms k7 event.duplicate=yes\ntournament standing k7 1 Ana 6 8 in 6/8\n"
        "tournament end standings\n"
    )
    ana.click("[Comparison]")
    ana.until(lambda: "tournament compare k7 1" in ana.cable.sent)
    server.say(COMPARED)
    ana.see("Round 1, deal 1", "+12", "-12")
    ana.press("down", "enter")
    ana.until(lambda: any(line.startswith("history") and "d2" in line for line in ana.cable.sent))


COMPARED = (
    "tournament compared k7 1 1 5 d1 Ana hra 8 Ana\n"
    "tournament compared k7 1 1 6 d2 Ivo hra -4 Ivo\ntournament end compare\n"
)


def test_a_visitor_watches_a_table_and_the_page_stays_live_over_a_drop(enter, club, names):
    host, key = created(club, f"O{names[0]}", "voleny event.private=yes")
    entered(club, key, *names)
    host.say(f"tournament start {key}")
    host.until("tournament is .* playing .*")
    visitor = enter(f"V{names[0]}")
    visitor.see("[v Tournaments]")
    visitor.press("v", "i", key, "enter")
    visitor.see("[Seating 1]")
    visitor.cable.cut()
    visitor.until(lambda: visitor.wait(0.5) or "Connected again." in visitor.text)
    host.say(f"tournament pause {key}")
    visitor.see("Round 1 of 4, paused")
    visitor.press("right")
    visitor.see("Enter Watch")
    visitor.press("enter")
    visitor.see("You are watching.", "Round 1 of 4 · paused")
    host.say(f"tournament resume {key}")
    visitor.miss("· paused")
