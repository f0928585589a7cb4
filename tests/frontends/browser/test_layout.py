"""What a player needs is on the screen: in every game, phase and dialog, and at every size.

German has the longest words.
"""

import re

import pytest

from marias.text.catalogues import translations
from tests.frontends.browser.company import (
    long_name,
    open_table,
    playing,
    table_with_one_free_seat,
)
from tests.frontends.browser.inspector import KEYBOARD_UP, ROOMY, SIZES
from tests.games.marias_table import cards

SPEECH = "Donaudampfschifffahrtsgesellschaftskapitänswitwe, spiel doch endlich deinen Trumpf aus!"

_DRAW_UP_TO = """async (count) => {
    const find = (selector) => document.querySelectorAll(selector);
    while (find(".hand .card").length < count || !find(".legal").length) {
        dispatchEvent(new Event("pointerdown"));
        find(".answer")[0]?.click();
        await new Promise(requestAnimationFrame);
    }
}"""


@pytest.mark.parametrize(
    ("settings", "seat", "button", "liked", "questions"),
    [
        ("voleny seats=4 play=always", 0, 0, "vys hra", "trumf talon gameType vys put"),
        ("voleny seats=3", 1, -1, "gameType normal", "rotate barva talon betlType put"),
        ("licitovany seats=4 play=always", 0, 0, "bid 1", "hold vys put"),
        ("licitovany seats=3 play=always", 2, -1, "pass", "bid announce talon"),
        ("krizovy seats=4 play=always", 0, 0, "vys hra", "trumf call higher vys put"),
        ("maumau seats=6 hand_size=3 mau=manual scoring=pips", 1, 0, "(mau|put) .*", ""),
        ("17und4 seats=6 preset=oko", 0, -1, "stand", ""),
        # Four have gone bust before this seat, each with open cards and a remark.
        ("17und4 seats=6", 4, 0, "draw", "stake"),
    ],
)
def test_every_phase_of_a_deal_and_its_replay(
    daemon, inspect, settings, seat, button, liked, questions
):
    table, others, spectator = table_with_one_free_seat(
        daemon, f"{settings} hints=yes clock=900", seat
    )
    name = long_name()
    inspector = inspect(name, table)
    visitor = inspector.visitor
    others[0].say(f"chat table {SPEECH}")
    with playing(others, liked):
        inspector.play(button)
        inspector.look("the bill", ROOMY + SIZES)
        visitor.press("Abspielen")
        forward = visitor.page.locator(".replay .answer")
        forward.focus()
        for _ in range(6):
            visitor.page.keyboard.press("ArrowRight")
        inspector.look("the replay")
        forward.press("End")
        inspector.look("the replay's bill")
    spectator.until("table paid .*")
    asked = {line.split()[3] for line in spectator.heard if line.startswith(f"table turn {name} ")}
    assert asked >= set(questions.split())


@pytest.mark.parametrize(("seat", "locale"), [(1, "de-DE"), (2, "sk-SK")])
def test_fleks_tricks_and_the_four_marriages_of_seat_1(inspect, serve, seat, locale):
    hands = ("k789J c789J z789J", "kKQA cKQA zKQ lKQ", "kT cT zAT lATJ987")
    daemon = serve(deals=[map(cards, hands)])
    table, others, _ = table_with_one_free_seat(daemon, "voleny seats=4 play=always", seat)
    inspector = inspect(long_name(), table, locale, daemon.url)
    visitor = inspector.visitor
    with playing(others, "trumf kule:7|gameType sedma|vys sedmaHra|put .*:kral"):
        visitor.play_until(".trick")
        assert visitor.page.locator(".marker.doubled").count() == 2
        visitor.play_until(".takings .group:not(.won)" + " + .group" * 3)
        marriages = visitor.texts(".takings .group:not(.won) figcaption")
        assert sorted(marriages) == ["+20", "+20", "+20", "+40"]
        assert visitor.page.locator(".won").count() >= 1
        inspector.examine("four marriages", ROOMY + SIZES)


def test_a_hand_of_most_of_the_pack_and_a_wish(inspect):
    inspector = inspect(long_name())
    visitor = inspector.visitor
    visitor.press("Mau-Mau", "Neuer Tisch")
    visitor.page.locator("[name=seats]").select_option("1")
    visitor.page.locator("dialog form > button").click()
    visitor.await_turn()
    visitor.page.evaluate(_DRAW_UP_TO, 29)
    inspector.look("29 cards")
    visitor.touch(visitor.page.locator(".legal[data-card$=spodek]").first)
    visitor.page.locator(".answer").nth(3).wait_for()
    inspector.look("a wish")


def test_the_ladder_with_a_hint_and_a_message(inspect, daemon):
    table, others, _ = table_with_one_free_seat(daemon, "licitovany seats=3 hints=yes", 2)
    inspector = inspect(long_name(), table)
    visitor = inspector.visitor
    with playing(others):
        while visitor.await_turn() and visitor.page.locator(".answer").count() < 12:
            visitor.move()
        visitor.page.locator(".ask-coach").click()
        visitor.page.locator(".hint").wait_for()
        others[0].say(f"chat table {SPEECH} {SPEECH}")
        visitor.sees(SPEECH, ".notices")
        inspector.look("a hint")
        inspector.open("Warum?")


def test_the_newest_message_of_a_long_chat(inspect, daemon):
    table, (other,), _ = table_with_one_free_seat(daemon, "maumau seats=2", 1)
    inspector = inspect(long_name(), table)
    inspector.visitor.open_chat()
    other.say(*(f"chat table {number} {SPEECH}" for number in range(40)), "chat table Na endlich")
    inspector.visitor.sees("Na endlich", ".chat")
    inspector.look("the chat", [KEYBOARD_UP, *SIZES])


def test_the_lobby_and_every_dialog(inspect, daemon):
    host = daemon.player(long_name())
    elsewhere = open_table(host, "maumau preset=prsi seats=6 clock=30 scoring=pips")
    inspector = inspect()
    visitor, page = inspector.visitor, inspector.page
    inspector.look("the welcome")
    inspector.open("Menü")
    visitor.enter(long_name())
    visitor.sees(host.name, ".tables")
    inspector.look("the lobby", ROOMY + SIZES)
    inspector.open(host.name)
    inspector.open("Einladung annehmen")
    for game in page.locator(".game").all():
        game.click()
        inspector.open("Gegen Bots spielen")
    inspector.open("Menü", "Registrieren…")
    visitor.press("Menü", "Registrieren…")
    for field in page.locator("[type=password]").all():
        field.fill("ein langes Wort")
    visitor.press("Registrieren")
    page.locator(".toast").wait_for()

    table, others, _ = table_with_one_free_seat(daemon, "voleny seats=3", 0)
    visitor.goto(f"{daemon.url}#join={table}")
    with playing(others):
        visitor.play_until()
        visitor.goto(f"{daemon.url}#join={elsewhere}")
        visitor.sees(re.compile("Einladung|eingeladen"), "dialog")
        inspector.look("another invitation")
        page.keyboard.press("Escape")
        inspector.open("Tisch verlassen")
        visitor.press("Menü")
        entries = visitor.texts(".action-list button")
        inspector.look("the menu")
        page.keyboard.press("Escape")
        assert len(entries) >= 7
        screens = map(translations("de").gettext, ("Learn Mariáš", "Practice"))
        for entry in sorted(set(entries).difference(screens)):
            inspector.open("Menü", entry)


def test_a_table_that_is_gathering(inspect):
    inspector = inspect(long_name())
    inspector.visitor.press("17 und 4", "Neuer Tisch")
    inspector.page.locator("[name=seats]").select_option("6")
    inspector.page.locator("dialog form > button").click()
    inspector.visitor.press("Bot dazu")
    inspector.visitor.sees("robot-", ".plate")
    inspector.look("the gathering")


def test_media_queries_are_written_as_phones_before_ios_16_4_read_them(visit):
    queries = visit().page.evaluate(
        """[...document.styleSheets].flatMap(sheet => [...sheet.cssRules])
            .filter(rule => rule.media).map(rule => rule.conditionText)"""
    )
    assert any("width" in query for query in queries)
    assert [query for query in queries if re.search("[<=>]", query)] == []
