"""Arriving, inviting, watching, chatting and accounts."""

from harness.daemon import run_marias
from tests.frontends.browser.visitor import DESKTOP

MARKUP = '<img src=x onerror="alert(1)"> &amp; <b>bold</b>'
FIRST_VISIT_BYTES = 300_000


def test_a_first_visit_is_light_stays_on_the_host_and_speaks_the_browsers_language(visit, daemon):
    visitor = visit("Alena", locale="cs-CZ")
    visitor.sees("Stoly")
    fetched = visitor.page.evaluate(
        """performance.getEntries().filter(entry => entry.transferSize)
            .map(entry => [entry.name, entry.transferSize])"""
    )
    assert f"{daemon.url}locale/cs.json" in dict(fetched)
    assert all(url.startswith(daemon.url) for url, _ in fetched)
    assert sum(size for _, size in fetched) < FIRST_VISIT_BYTES
    assert visitor.barriers() == []


def test_a_link_seats_a_friend_and_lets_a_latecomer_watch(visit):
    host = visit("Hana", viewport=DESKTOP)
    host.press("Mau-Mau", "New table")
    host.page.locator("[name=seats]").select_option("2")
    host.page.locator("[name=private]").select_option("yes")
    assert host.barriers() == []
    host.press("Start")
    link = host.page.get_by_label("Send this link").input_value()
    friend = visit(url=link)
    friend.sees("You are invited to a table")
    assert friend.barriers() == []
    friend.enter("Franz").press("Deal")
    host.press("Deal")
    latecomer = visit("Lída", url=link)
    latecomer.sees("You are watching.")
    latecomer.sees("7 cards")
    host.page.locator(".pile .card").wait_for()
    assert len(latecomer.cards(".pile")) == 1
    assert latecomer.cards(".table") == host.cards(".pile")
    assert host.barriers() == []


def test_markup_in_chat_stays_text_and_a_private_message_stays_private(visit, daemon):
    other, visitor = daemon.player("Otto"), visit("Marta")
    visitor.press("Otto", "Message")
    visitor.page.locator(".composer input:focus").fill(MARKUP)
    visitor.press("Send")
    assert other.until("chat .*") == f"chat from Marta {MARKUP}"
    other.say(f"chat lobby {MARKUP}")
    visitor.sees("[lobby] Otto:")
    assert visitor.texts(".chat bdi") == [MARKUP, MARKUP]
    assert visitor.page.locator("img, bdi *").count() == 0


def test_a_registered_name_needs_its_password_and_moves_to_the_newer_browser(visit):
    password = "100% kůň"
    first = visit("Radek")
    first.press("Menu", "Register…")
    first.page.get_by_label("Password").fill(password)
    first.page.get_by_label("Once more").fill(password)
    first.press("Register")
    first.sees("The name Radek is registered to you.")
    second = visit()
    second.page.get_by_label("Your name").fill("radek")
    second.press("Play")
    second.sees("That name is registered")
    second.page.get_by_text("I have a password").click()
    second.page.get_by_label("Password").fill(password)
    second.press("Play")
    first.sees("from somewhere else")
    second.press("Menu", "My deals")
    second.sees("No deals yet.")
    second.press("Close", "Menu", "Log out")
    second.sees("You have left")


def test_a_banned_player_reads_why_at_once_and_when_they_try_again(visit, daemon):
    visitor = visit("Vandal")
    run_marias("admin", "--data", daemon.data, "-c", "ban('Vandal', 'No <b>spam</b>')", check=True)
    visitor.sees("has banned you. No <b>spam</b>")
    visitor.reload()
    visitor.press("Play")
    visitor.sees("has banned you. No <b>spam</b>")
    assert "not connected" not in visitor.page.inner_text("body")
