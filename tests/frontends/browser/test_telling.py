"""On a phone too, the page tells what happened and what is on offer, in the player's words."""

import re

import pytest

from tests.frontends.browser.company import long_name, open_table, playing, seat

KEYS = re.compile(r"\w=\w|[a-z]_[a-z]+\b|\d\.\.\d")


@pytest.fixture
def sit(visit, daemon):
    def sit(settings):
        other = daemon.player(long_name())
        table = open_table(other, settings)
        visitor = visit(long_name(), f"{daemon.url}#join={table}")
        visitor.sees(other.name, ".plate")
        return visitor, other, table

    return sit


def test_who_comes_to_watch_and_who_leaves(sit, daemon):
    visitor, other, table = sit("maumau seats=3")
    daemon.player("Kibic").say(f"lobby watch {table}")
    visitor.sees("Kibic is watching", ".notices")
    other.say("lobby leave")
    visitor.sees(f"{other.name} has left the table.", ".notices")
    visitor.open_chat()
    visitor.sees("Kibic", ".composer")


def test_that_a_stand_in_moved(sit):
    visitor, other, _ = sit("maumau seats=2 clock=1")
    with playing([other], "draw|pass"):
        visitor.sees("A stand-in answered for you", ".controls")


def test_that_a_stand_in_moved_for_another(sit):
    visitor, other, _ = sit("maumau seats=2 clock=1")
    visitor.sees(f"A stand-in moves for {other.name}.", ".notices")


def test_the_time_left_does_not_follow_the_phones_clock(sit):
    visitor, other, _ = sit("maumau seats=2 clock=900")
    other.say("game start")
    visitor.sees(re.compile(r"\d+ s left"), ".own")
    visitor.page.evaluate("{ const now = Date.now; Date.now = () => now() + 3.6e6 }")
    visitor.say_and_see("an hour later")
    assert re.search(r"[89]\d\d s left", visitor.texts(".own")[0])


def test_why_a_newcomer_waits(visit, daemon):
    first, second = daemon.player(long_name()), daemon.player(long_name())
    table = open_table(first, "17und4 seats=3")
    seat(second, table)
    first.say("lobby start", "game start")
    first.until("table ready .*")
    second.say("game start")
    second.until("ginf server newGame")
    visit(long_name(), f"{daemon.url}#join={table}").sees("play from the next", ".prompt")


def test_the_lobby_names_a_tables_game_and_rules(visit, daemon):
    host = daemon.player(long_name())
    open_table(host, "maumau preset=prsi seats=5 clock=30 hand_size=5")
    row = visit(long_name()).page.locator(".tables li", has_text=host.name)
    assert row.locator("strong").inner_text() == "Prší"
    assert row.locator(".small").inner_text() == (
        "4 free · Cards dealt to each player: 5 · 30 s a move"
    )


def test_mau_mau_offers_no_strong_bot_and_no_coach(visit):
    visitor = visit(long_name())
    visitor.press("Mau-Mau", "Play against bots")
    assert visitor.texts("[name=' level'] option") == ["easy", "normal"]
    assert visitor.page.locator("[name=hints]").count() == 0
    visitor.press("Close", "New table", "Start")
    visitor.sees("Easy bot")
    assert visitor.page.get_by_text("Strong bot").count() == 0


@pytest.mark.parametrize(
    ("choices", "clock", "labels"),
    [
        ({"seats": "6"}, "", ["Players at the table", "Cards dealt to each player"]),
        ({"wild_rank": "8"}, "", ["miss a turn", "names a suit"]),
        ({}, "0", ["Seconds for a move", "1–3600"]),
    ],
)
def test_a_set_up_error_names_options_by_their_labels(visit, choices, clock, labels):
    visitor = visit(long_name())
    visitor.press("Mau-Mau", "New table")
    visitor.unfold()
    for key, value in choices.items():
        visitor.page.locator(f"[name={key}]").select_option(value)
    visitor.page.locator("[name=clock]").fill(clock)
    visitor.press("Start")
    problem = visitor.page.locator(".problem:not(:empty)").inner_text()
    assert all(label in problem for label in labels), problem
    assert not KEYS.search(visitor.page.inner_text("dialog"))


def test_all_that_deleting_an_account_erases(visit):
    visitor = visit(long_name())
    visitor.press("Menu", "Register…")
    for field in visitor.page.locator("[type=password]").all():
        field.fill("password1")
    visitor.press("Register")
    visitor.sees("is registered to you")
    visitor.press("Menu", "Delete account…")
    warning = visitor.page.inner_text("dialog")
    assert all(lost in warning for lost in ("history", "statistics", "ratings", "SSH keys"))


def test_a_replay_takes_a_leavers_cards_off_the_table(sit, daemon):
    visitor, leaver, table = sit("maumau seats=3 hand_size=3")
    third = seat(daemon.player(long_name()), table)
    with playing([third], "(mau|put) .*"):
        leaver.say("game start")
        visitor.press("Deal")
        leaver.until("game cards .*")
        leaver.say("lobby leave")
        leaver.until("lobby left")
        visitor.play_until()
    visitor.press("Replay")
    cards = visitor.page.locator(".replay .seat", has_text=leaver.name).locator(".card")
    cards.first.wait_for()
    visitor.press("Last step")
    visitor.page.locator(".replay .bill").wait_for()
    assert cards.count() == 0
