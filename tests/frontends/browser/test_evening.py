"""A match from its set-up to its result. Each screen's layout and barriers are checked too."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.daemon import eventually
from marias.text.catalogues import translations
from tests.frontends.browser.company import answer, long_name, playing, table_with_one_free_seat
from tests.frontends.browser.visitor import NEXT_TAP
from tests.hall.test_claims import SAFE

CONFIG = """
[rule-sets.voleny."U Kalicha"]
play = "always"
match.deals = 2
match.stake = "0,20 Kč"
match.pace = "brisk"
"""
de, cs = translations("de").gettext, translations("cs").gettext


@pytest.fixture
def club(serve, tmp_path):
    """Its forhont always gets a hand that can be laid down."""
    (config := tmp_path / "club.toml").write_text(CONFIG, encoding="utf-8")
    return serve("--config", config, deals=3 * [SAFE])


def touch(visitor, *cards, state=".legal"):
    for card in cards:
        (found := visitor.page.locator(f".hand {state}[data-card='{card}']")).wait_for()
        visitor.touch(found)


def declare(forhont, other):
    """Both play on until the forhont may lay down."""

    def may_lay_down():
        for visitor in (other, forhont):
            tap = visitor.page.evaluate(NEXT_TAP, 0)
            if forhont.page.locator("[data-key=claim]").count():
                return True
            if tap and not tap["over"] and not visitor.page.locator(".legal").count():
                visitor.page.mouse.click(*tap["at"])
        return False

    eventually(lambda: may_lay_down() or forhont.page.locator(".legal").count(), "the trumps")
    touch(forhont, "kule:eso")
    forhont.page.locator(".hand .card").nth(11).wait_for()
    touch(forhont, "zelene:7", "zelene:8")
    forhont.page.locator(".answer").first.click()
    eventually(may_lay_down, "the first lead")


def test_two_visitors_and_a_bot_play_a_match_and_settle_up(inspect, club):
    hers = inspect(long_name(), url=club.url)
    host = hers.visitor
    host.press(de("New table"))
    host.fill_in({" set": "club U_Kalicha"})
    hers.examine("the set-up")
    host.press(de("Start"))
    link = host.page.locator(".invitation input").input_value()
    his = inspect("Jiří", url=link, locale="cs-CZ")
    guest = his.visitor
    host.press(de("Add a bot"), de("Deal"))
    guest.press(cs("Deal"))
    declare(host, guest)
    host.sees(de("Deal {number} of {count}").format(number=1, count=2))
    hers.examine("the offer to lay down")

    guest.hold_pauses()
    host.press(de("Lay down"))
    guest.page.locator(".middle > .laid-down .card").nth(9).wait_for()
    his.examine("a laid-down hand")
    guest.end_pauses()
    guest.page.locator(".bill .laid-down .card").nth(9).wait_for()
    host.sees(re.compile(r"\+\d+,\d0\sKč"), ".payments")
    hers.examine("a bill in crowns")

    guest.press(cs("Menu"), cs("Adjourn"))
    his.examine("a confirmation")
    guest.press(cs("Adjourn"))
    host.sees(de("Adjourned matches"))
    hers.examine("an adjourned match")
    host.press(de("Continue"))
    host.sees("Jiří", ".prompt")
    assert host.texts(".answers button") == [de("End the match")]
    hers.examine("the wait for the others")
    guest.press(cs("Continue"), cs("Deal"))
    host.press(de("Deal"))
    declare(guest, host)
    guest.press(cs("Give up"), cs("Cancel"), cs("Give up"), cs("Give up"))
    guest.sees(re.compile(rf"Jiří.*{host.name}.*\d,\d0\sKč"), ".transfers")
    his.examine("the result")
    hers.look("the result")
    standings = guest.texts(".standings tr")

    guest.press(cs("Score sheet"))
    guest.page.locator(".scores tbody tr").nth(1).wait_for()
    assert guest.texts(".scores tbody bdi") == [host.name, "Jiří"]
    sheet = guest.texts(".scores tr")
    his.examine("the score sheet")
    guest.page.locator(".scores button").first.click()
    guest.page.locator(".replay").wait_for()
    guest.press(cs("Close"), cs("Menu"), cs("My matches"))
    guest.sees("Kč", "dialog")
    his.examine("the finished matches")
    guest.press(cs("Score sheet"))
    guest.page.locator("dialog .standings").wait_for()
    assert guest.texts("dialog .standings tr") == standings
    assert sorted(map(sorted, guest.texts(".scores tr"))) == sorted(map(sorted, sheet))
    his.examine("a finished match")

    guest.press(cs("Close"), cs("Rematch"))
    host.press(de("Deal"))
    host.sees(de("Deal {number} of {count}").format(number=1, count=2))
    assert set(host.texts(".score")) == {"0,00"}


def test_the_last_round_is_called_and_a_decision_is_played_again(inspect, daemon):
    table, others, _ = table_with_one_free_seat(daemon, "voleny seats=3 match.open=yes", 0)
    inspector = inspect(long_name(), table)
    visitor = inspector.visitor
    with playing(others):
        visitor.play_until()
        visitor.press(de("Menu"), de("Last round"), de("Last round"))
        visitor.sees(de("last round"), ".stage")
        visitor.press(de("Replay"), de("Ask the coach"))
        visitor.page.locator("dialog .chart").wait_for()
        visitor.unfold()
        inspector.examine("the review")
        visitor.page.get_by_role("button", name=de("Show the cards")).nth(1).click()
        visitor.page.locator(".verdict").wait_for()
        inspector.examine("a decision")
        hand = visitor.cards(".hand")
        visitor.press(de("Play on from here"), de("Play on from here"))
        visitor.sees(de("Playing on from a review, unrated"))
    visitor.await_turn()
    assert visitor.cards(".hand") == hand
    inspector.look("playing on")


@pytest.mark.parametrize(("card", "is_allowed"), [("kule:eso", True), ("cervene:10", False)])
def test_a_card_chosen_ahead_is_played_only_if_it_is_allowed_then(
    inspect, daemon, card, is_allowed
):
    table, (forhont, second), _ = table_with_one_free_seat(daemon, "voleny seats=3 play=always", 2)
    inspector = inspect(long_name(), table)
    visitor, page = inspector.visitor, inspector.page

    def come_to_a_card():
        for line in iter(second.read, None):
            if line.startswith("game options put"):
                return line
            if line.startswith("game options"):
                answer(second, line)
        raise AssertionError("no card is asked for")

    def is_in_play():
        if tap := page.evaluate(NEXT_TAP, 0):
            page.mouse.click(*tap["at"])
        return page.locator(".trick").count()

    def chosen_after_a_tap(milliseconds_later=1000):
        page.evaluate(f"tapInterval = {milliseconds_later}")
        touch(visitor, card, state="")
        visitor.await_frame()
        return page.locator(".hand [aria-pressed]").count()

    with playing([forhont], "put kule:.*"), ThreadPoolExecutor() as thread:
        cards = thread.submit(come_to_a_card)
        eventually(is_in_play, "the first lead")
        assert [chosen_after_a_tap(after) for after in (1000, 1000, 1000, 200)] == [1, 0, 1, 1]
        if is_allowed:
            inspector.examine("a card chosen ahead")
        answer(second, cards.result())
        page.locator(".last-trick" if is_allowed else ".refusal").wait_for()
        assert (card in visitor.cards(".hand")) != is_allowed


def test_a_set_of_rules_is_saved_replaced_picked_and_deleted(visit, daemon):
    visitor = visit(long_name())

    def save(name, options):
        visitor.fill_in({**options, " name": name})
        visitor.press("Save the set")

    visitor.press("Volený Mariáš", "New table")
    save(" ", {})
    visitor.sees("has 1 to 30 characters")
    save("Friday", {"betl": "7", "match.laydown": "no"})
    save(" friday ", {"betl": "9", " length": "match.minutes", "match.stake": "0,5 Kč"})
    visitor.reload()
    visitor.press("New table")
    assert visitor.texts("[name=' set'] option") == ["the usual rules", "friday"]
    visitor.fill_in({" set": "own friday", "match.purse": "0"})
    visitor.press("Start")
    visitor.sees("Units that each player starts with", ".problem")
    visitor.fill_in({"match.purse": ""})
    visitor.press("Start")
    table = visitor.page.get_by_label("Send this link").input_value().split("=")[1]
    (friend := daemon.player(long_name())).say(f"lobby join {table}")
    assert "betl=9" in friend.until("table rules .*").split()
    terms = [word for word in friend.until("table terms .*").split() if "match." in word]
    assert terms == ["match.minutes=60", "match.stake=0.50Kč"]

    visitor.press("Leave the table", "New table")
    visitor.fill_in({" set": "own friday"})
    visitor.press("Delete the set")
    assert visitor.page.locator("[name=' set']").count() == 0
    full = [{"game": "voleny", "name": str(number), "settings": []} for number in range(20)]
    visitor.page.evaluate("sets => localStorage['marias/ruleSets'] = sets", json.dumps(full))
    save("one more", {})
    visitor.sees("At most 20 sets")
    save("7", {})
    visitor.sees("The set is saved.")
