"""The page keeps what its user chose, and only for that user."""

import pytest

from tests.frontends.browser.company import (
    long_name,
    open_table,
    playing,
    seat,
    table_with_one_free_seat,
)
from tests.frontends.browser.visitor import DESKTOP


@pytest.fixture
def pair(visit, daemon):
    """A visitor on a desktop, and someone else at their table."""
    other = daemon.player(long_name())
    table = open_table(other, "maumau seats=3")
    visitor = visit(long_name(), f"{daemon.url}#join={table}", viewport=DESKTOP)
    visitor.sees(other.name, ".plate")
    return visitor, other


def test_a_rule_set_leaves_what_was_chosen_before_it(visit, daemon):
    host = visit(long_name())
    host.press("Mau-Mau", "New table")
    host.unfold()
    host.page.locator("[name=seats]").select_option("2")
    host.page.locator("[name=private]").select_option("yes")
    host.page.locator("[name=clock]").fill("45")
    host.page.locator("[name=preset]").select_option("prsi")
    host.press("Start")
    table = host.page.get_by_label("Send this link").input_value().split("=")[1]
    friend = seat(daemon.player(long_name()), table)
    assert {"preset=prsi", "seats=2", "hand_size=4"} <= set(friend.until("table rules .*").split())
    assert {"private=yes", "clock=45"} <= set(friend.until("table terms .*").split())


def test_the_next_name_in_a_tab_finds_nothing_of_a_session_that_ended_offline(pair, daemon):
    visitor, other = pair
    other.say(f"chat to {visitor.name} a secret")
    visitor.sees("a secret", ".chat")
    visitor.page.get_by_label("Message").fill("half a secret")
    visitor.press("Menu")
    token = visitor.page.evaluate("localStorage.getItem('marias/token')")
    with visitor.offline():
        elsewhere = daemon.connect()
        elsewhere.say("serv hello 2", f"serv resume {token}", "serv quit")
        elsewhere.until("serv bye quit")
    visitor.sees("Your session has ended.")
    assert visitor.page.locator("dialog[open]").count() == 0
    visitor.enter(long_name())
    assert visitor.page.get_by_label("Message").input_value() == ""
    assert "secret" not in visitor.page.inner_text("body")
    visitor.reload()
    visitor.say_and_see("hello")
    assert visitor.texts(".chat bdi") == ["hello"]


def test_a_reload_keeps_the_chat_once(pair):
    visitor, other = pair
    other.say("chat table good luck", f"chat to {visitor.name} psst", "chat table good luck")
    visitor.page.locator(".chat bdi").nth(2).wait_for()
    visitor.reload()
    visitor.sees(other.name, ".plate")
    visitor.say_and_see("thanks")
    assert visitor.texts(".chat bdi") == ["good luck", "psst", "good luck", "thanks"]


def test_chat_crosses_a_short_drop_in_both_directions(pair):
    visitor, other = pair
    visitor.say_and_see("before")
    with visitor.offline():
        other.until("table away .*")
        other.say("chat table are you there?")
        other.until("chat table .* are you there.")
        visitor.say_and_see("in a tunnel")
        visitor.sees("[not sent yet]")
    other.until("chat table .* in a tunnel")
    visitor.say_and_see("after")
    assert visitor.texts(".chat bdi") == ["before", "are you there?", "in a tunnel", "after"]


def test_a_pasted_invitation_to_a_full_table_lets_one_watch_also_after_a_reload(visit, daemon):
    table = open_table(daemon.player(long_name()), "maumau seats=1 private=yes")
    visitor = visit(long_name())
    visitor.press("Join by invitation")
    visitor.page.get_by_label("Invitation code").fill(f"Come: {daemon.url}#join={table}, quick!")
    visitor.press("Join")
    visitor.sees("You are watching.", ".controls")
    visitor.reload()
    visitor.sees("You are watching.", ".controls")


def test_an_invitation_that_is_opened_while_seated_is_offered(pair, daemon):
    visitor, _ = pair
    friend = daemon.player(long_name())
    visitor.goto(f"{daemon.url}#join={open_table(friend, 'voleny private=yes')}")
    visitor.sees("You are invited to another table")
    visitor.press("Change tables")
    visitor.sees(friend.name, ".plate")


def test_an_invitation_to_a_missing_table_promises_no_seat(visit, daemon):
    visitor = visit(url=f"{daemon.url}#join=nowhere")
    assert "seat" not in visitor.page.inner_text(".welcome")
    visitor.enter(long_name()).sees("That table has closed")


def test_back_closes_one_layer_after_another(visit, daemon):
    table, others, _ = table_with_one_free_seat(daemon, "voleny seats=3", 0)
    visitor = visit(long_name(), f"{daemon.url}#join={table}")
    page = visitor.page
    with playing(others):
        visitor.play_until()
        visitor.press("Replay", "Forward")
        visitor.sees("Step 2 of")
        page.wait_for_url("**&step=2")
        visitor.reload()
        visitor.sees("Step 2 of")
        visitor.open_chat()
        visitor.press("Menu")
        for layer in ("dialog", "aside", ".replay"):
            visitor.await_frame()
            assert page.locator(layer).is_visible()
            visitor.go_back()
            page.locator(layer).wait_for(state="hidden")
        visitor.go_back()
        visitor.sees("your seat is free for someone else")
        visitor.press("Leave the table")
    visitor.sees("Quick match")
    page.wait_for_function("() => history.state.depth === 0")
    visitor.go_back()
    assert page.url == "about:blank"


def test_changing_the_language_keeps_the_typed_name(visit):
    visitor = visit()
    visitor.page.get_by_label("Your name").fill("Božena")
    visitor.press("Menu")
    visitor.page.get_by_label("Language").select_option("cs")
    visitor.sees("Hrát", ".welcome")
    assert visitor.page.locator("[name=name]").input_value() == "Božena"


def test_a_review_that_a_lost_connection_cut_short_is_asked_for_again(visit, daemon):
    table, others, _ = table_with_one_free_seat(daemon, "voleny seats=3", 0)
    visitor = visit(long_name(), f"{daemon.url}#join={table}")
    with playing(others):
        visitor.play_until()
        visitor.press("Replay")
        visitor.page.evaluate("() => { lose = lines => /^coach /m.test(lines) }")
        visitor.press("Ask the coach")
        visitor.say_and_see("the request has arrived")
        visitor.sees("Thinking…")
        with visitor.offline():
            visitor.page.evaluate("() => { lose = () => false }")
        visitor.page.get_by_text("Thinking…").wait_for(state="detached")


def test_continue_after_a_log_in_elsewhere_says_what_to_do(visit, daemon):
    owner = daemon.player(name := long_name())
    owner.say("account register password1")
    owner.until("account registered")
    visitor = visit()
    visitor.page.get_by_text("I have a password").click()
    visitor.page.get_by_label("Password").fill("password1")
    visitor.enter(name)
    daemon.connect().say("serv hello 2", f"serv login {name} password1")
    visitor.press("Continue")
    visitor.sees("Your session has ended. Enter your name")
    assert visitor.page.get_by_role("button", name="Continue").count() == 0


def test_chat_commands_take_a_name_with_its_space(pair, daemon):
    visitor, _ = pair
    daemon.player("Jan")
    meant = daemon.player("Jan_Novák")
    visitor.say("/msg jan novák ahoj Jane")
    assert meant.until("chat .*") == f"chat from {visitor.name} ahoj Jane"
    visitor.say("/mute Jan Novák")
    visitor.sees("Muted: Jan_Novák")


def test_the_mute_button_agrees_with_the_server(pair):
    visitor, other = pair
    visitor.say(f"/mute {other.name.upper()}")
    visitor.sees("Muted:")
    visitor.reload()
    visitor.page.locator(".plate", has_text=other.name).click()
    visitor.press("Unmute")
    visitor.sees("Nobody is muted.")


def test_a_guest_keeps_their_deals_on_their_own_device_only(visit, daemon):
    table, others, _ = table_with_one_free_seat(daemon, "voleny seats=3 private=yes", 0)
    guest = visit(name := long_name(), f"{daemon.url}#join={table}")
    with playing(others):
        guest.play_until()
    (result,) = [row.removeprefix(name) for row in guest.texts(".payments tr") if name in row]
    guest.press("Leave the table", "Leave the table")
    guest.sees("Quick match")
    guest.press("Menu", "Log out")
    guest.enter(name.upper()).press("Menu", "My deals")
    guest.sees("Replay", "td")
    assert guest.texts("dialog td")[1] == result != "0"
    guest.press("Close", "Menu", "Log out")
    guest.sees("You have left")
    stranger = visit(name)
    stranger.press("Menu", "My deals")
    stranger.sees("No deals yet.")
