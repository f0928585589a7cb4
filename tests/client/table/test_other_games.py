"""The screens of Mau-Mau, of 17 und 4, and of a game that the client does not know."""

import pytest

from marias.client.look import Look, Size, load_library
from marias.games import PACK
from tests.client.table.croupier import Croupier


def maumau(hand, *lines, options, settings=(), look=None):
    game = Croupier("maumau", "seats=2", *settings, look=look)
    game.tell("ginf server newGame", "ginf Bohouš deals 7 Ana Bohouš", f"game cards {hand}")
    game.tell("ginf server pile kule:9", "ginf server stock 17", *lines)
    game.tell("table turn Ana put", f"game options {options}", "game put")
    game.wait()
    return game


def test_the_pile_the_stock_the_hand_sizes_and_the_wish_are_shown():
    text = maumau("kule:7", "ginf Bohouš put zaludy:spodek cervene", options="draw").text
    assert all(part in text for part in ("╭J♣", "stock 17", "6 cards", "Wish: ♥ hearts"))


def test_a_penalty_is_shown_and_drawn_by_a_click_on_the_stock():
    game = maumau("kule:8", "ginf Bohouš put kule:7", "ginf server penalty 2", options="draw")
    assert "Penalty: 2 cards" in game.text
    game.click("▒")
    assert game.sent == ["game draw"]


def test_a_card_can_be_tried_even_when_none_fits():
    game = maumau("zelene:8", options="draw")
    game.press("down", "enter")
    assert game.sent == ["game put zelene:8"]


def test_a_jack_asks_for_a_wish_that_a_double_enter_does_not_make():
    wishes = " | ".join(f"put kule:spodek {suit}" for suit in ("cervene", "kule", "zelene"))
    game = maumau("kule:spodek zelene:7", options=f"{wishes} | draw")
    game.press("enter", "enter")
    assert "Which suit do you wish?" in game.text
    game.press("backspace")
    assert "Draw 1 card" in game.text
    game.press("enter")
    game.wait()
    game.click("spades")
    assert game.sent == ["game put kule:spodek zelene"]


@pytest.mark.parametrize("size", list(Size))
@pytest.mark.parametrize("count", [20, 31])
def test_every_card_of_a_big_hand_can_be_read_and_clicked(count, size):
    hand = PACK[:count]
    options = " | ".join(f"put {card}" for card in hand)
    game = maumau(" ".join(map(str, hand)), options=options, look=Look(size=size))
    row = len(game.rows) - (5 if size is Size.LARGE else 4)
    assert game.rows[row - 1].count("10") == sum(card.rank == "10" for card in hand)
    for x in range(80):
        game.click_at(x, row)
        game.tell("game repeat put")
    assert set(game.sent) == {f"game put {card}" for card in hand}


@pytest.mark.parametrize(
    ("preset", "deck", "shown"),
    [("classic", None, "Q♦"), ("prsi", None, "Sv●"), ("prsi", "french", "Q♦")],
)
def test_each_game_has_its_own_deck_unless_the_user_chose_one(preset, deck, shown):
    look = Look(load_library().decks.get(deck))
    game = maumau("kule:svrsek", options="draw", settings=[f"preset={preset}"], look=look)
    assert shown in game.text


def test_a_stake_starts_at_one_chip_and_is_raised_by_mouse():
    game = Croupier("17und4", "seats=2").begin().until_asked("stake")
    assert "bank 20, free 20" in game.text
    for label in ("[+5]", "[+1]", "Stake 7 chips"):
        game.click(label)
    game.serve()
    assert game.sent == ["game stake 7"]
    assert "bank 20, free 13" in game.text
    assert f"You have {game.model.view.total}. Another card?" in game.text


@pytest.mark.parametrize(("card", "answer"), [("kule:kral", "draw"), ("kule:9", "stand")])
def test_a_bare_enter_does_not_draw_on_a_high_total(card, answer):
    game = Croupier("17und4")
    game.tell("ginf server newGame", f"game cards zelene:10 {card}")
    game.tell("game options draw | stand", "game draw")
    game.wait()
    game.press("enter")
    assert game.sent == [f"game {answer}"]


def unknown(options):
    game = Croupier("maumau", known=False)
    game.tell("ginf server newGame", "ginf Cyril juggles kule:eso", "table turn Ana act")
    game.tell(f"game options {options}", "game act", "info cards kule:7 kule:8 zelene:9")
    game.wait()
    return game


def test_an_unknown_game_shows_its_lines_and_asks_for_the_hand():
    game = unknown("wait")
    assert game.sent == ["info cards"]
    assert all(part in game.text for part in ("Cyril juggles A♦", "╭9♠", "1 wait"))


@pytest.mark.parametrize(
    ("options", "clicks", "answer"),
    [
        ("wait | lay kule:7 | lay kule:8", ["7♦"], "lay kule:7"),
        ("lay kule:7 | burn kule:7", ["burn", "7♦"], "burn kule:7"),
        ("swap kule:7 kule:8 | swap kule:7 zelene:9", ["9♠", "7♦"], "swap kule:7 zelene:9"),
        ("bet 1 | bet 2 | bet 3 | fold", ["bet", "[+1]", "bet 3"], "bet 3"),
        ("go | go far", ["►1 go"], "go"),
        ("ask cervene:eso | ask zaludy:eso", ["A♣"], "ask zaludy:eso"),
    ],
)
def test_any_answer_of_an_unknown_game_can_be_given(options, clicks, answer):
    game = unknown(options)
    for text in clicks:
        game.click(text)
        game.wait()
    assert game.sent[1:] == [f"game {answer}"]


def test_buttons_that_do_not_fit_are_reached_by_their_arrows():
    game = unknown(" | ".join(f"option-number-{letter}" for letter in "abcdefghijkl"))
    while "number-l" not in game.text:
        game.click("›")
    game.click("number-l")
    assert game.sent[1:] == ["game option-number-l"]
