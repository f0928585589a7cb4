"""Hints at the table, and a review in the replay."""

import re

import pytest
import urwid

from marias.client.look import Look
from marias.client.terminal.table.replay import ReplayScreen
from marias.presenters.review import review_display
from marias.protocol.coach import Expected
from marias.protocol.replies import Hint, Reviewed
from marias.text.i18n import Locale, using_locale
from tests.client.table.croupier import FIRST_DEAL, Croupier, Viewer


def hinted_table():
    game = Croupier("voleny", "play=always").begin(*FIRST_DEAL)
    game.tell("table terms hints=yes")
    return game.until_asked("trumf")


def money_under(game, card):
    x = next(row for row in game.rows if f"╭{card}" in row).index(f"╭{card}")
    return game.rows[-1][x : x + 6].strip()


def test_only_a_table_with_hints_offers_them_whatever_its_game():
    game = Croupier("maumau").begin().until_asked("put")
    assert game.press("c") == "c"
    assert "hints allowed" not in game.text
    game.tell("table terms hints=yes")
    game.click("hints allowed")
    game.press("c")
    assert game.sent == ["coach hint"] * 2
    game.screen.hear_refusal("No coach here.")
    assert "No coach here." in game.text


def test_a_hint_stands_on_the_cards_and_buttons_until_the_next_question():
    game = hinted_table()
    game.screen.hear_coach(Hint("trumf zelene:9 +3.25 | trumf lid -1.50 | trumf kule:eso -12.34"))
    assert "The coach's choice: 9♠ (expected gain +3.2)" in game.text
    assert "Pick blind -1.5]" in game.text
    assert [money_under(game, card) for card in ("9♠", "A●", "K♠")] == ["+3.2", "-12.3", ""]
    game.say("trumf zelene:9")
    assert "3.2" not in game.text


def test_a_card_for_the_talon_is_worth_its_best_pair_and_then_the_pair_with_the_picked_one():
    game = hinted_table()
    game.say("trumf zelene:9")
    game.screen.hear_coach(Hint("talon zaludy:8 zaludy:9 +5.00 | talon cervene:9 zaludy:8 +2.00"))
    assert [money_under(game, card) for card in ("8♣", "9♥")] == ["+5.0", "+2.0"]
    game.click("╭9♥")
    assert money_under(game, "8♣") == "+2.0"


@pytest.mark.parametrize("values", [None, "x", "trumf lid nan", "trumf lid 1e99", "put kule:7 +1"])
def test_a_hint_without_a_usable_value_says_so(values):
    game = hinted_table()
    game.screen.hear_coach(Hint(values))
    assert "no advice" in game.text


def test_a_new_language_rewords_the_open_question_and_keeps_its_hint():
    game = hinted_table()
    game.screen.hear_coach(Hint("trumf lid -1.50"))
    with using_locale(Locale("cs")):
        game.screen.reword()
        assert "lidu -1,5" in game.text


def test_a_finished_deal_of_ones_own_can_be_reviewed():
    game, asked = hinted_table(), []
    urwid.connect_signal(game.screen, "review", asked.append)
    game.play_until(lambda: game.deal.result).press("c")
    assert asked == ["d1"]


def test_a_review_opens_at_the_first_mistake_and_keeps_hindsight_apart():
    game = hinted_table()
    game.say("trumf zelene:9", "talon cervene:9 zaludy:8")
    game.play_until(lambda: game.deal.result)
    replay = Viewer(ReplayScreen(game.record(), game.game, Look()))
    talon = "talon cervene:9 zaludy:8"
    lines = [
        Reviewed(2, "0.00", "4.00", "trumf zelene:9 | trumf zelene:9 | trumf lid"),
        Reviewed(3, "1.25", "-", f"{talon} | talon zaludy:8 zaludy:9 | {talon}"),
        Reviewed(4, "9", "9", "too few answers"),
    ]
    lines += [Expected(2, "+4.00", "+8.00"), Expected(3, "-2.00", "-"), Expected(9, "-2.00", "-")]
    replay.screen.show_review(review_display(lines, game.record(), game.game))
    chart = [row[55:] for row in replay.rows[1:11]]
    row_of = {mark: next(y for y, row in enumerate(chart) if mark in row) for mark in "○●×"}
    assert row_of["○"] < row_of["●"] < row_of["×"]
    assert re.findall(r"[-+]?\d\.\d+", "\n".join(chart[3:])) == ["+8.0", "0.00", "-2.0"]
    assert "1 mistake, cost 1.2" in replay.text
    assert "Better by 1.2: Discard 8♣ 9♣." in replay.text
    assert "With all cards open – not judged" in replay.text
    replay.press("b")
    assert "You chose: 9♠  Nothing was clearly better." in replay.text
    assert "open – Pick blind: better by 4.0" in replay.text
    replay.press("m")
    assert "Decision 2 of 2" in replay.text


@pytest.mark.parametrize("page", "shp")
def test_escape_closes_a_page_and_is_otherwise_left_to_the_menu(page):
    game = hinted_table()
    game.press(page)
    assert "[Close]" in game.text
    assert [game.press("esc"), game.press("esc")] == [None, "esc"]
    assert "[Close]" not in game.text
