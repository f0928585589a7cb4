"""Every game can be played to its end by keyboard alone and by mouse alone."""

import re

import pytest

from marias.client.look import Look, Size, load_library
from tests.client.table.croupier import Croupier

TABLES = [
    ("voleny", "play=always"),
    ("voleny", "play=always", "seats=4"),
    ("licitovany",),
    ("krizovy", "play=always"),
    ("maumau", "seats=2", "mau=manual", "hand_size=4"),
    ("maumau", "preset=prsi", "seats=6"),
    ("17und4", "seats=3"),
]
PASSING = r"table turn|game options|game (?!leader)\w+$"
each_table = pytest.mark.parametrize("table", TABLES, ids=" ".join)
known_or_not = pytest.mark.parametrize("known", [True, False], ids=["known", "unknown"])


def by_keyboard(game):
    game.press(*[" "] * game.random.randrange(2), "enter")


def by_mouse(game):
    """Click on the cursor: a card above its arrows, or else the marked button."""
    rows = game.rows
    if "▲" in rows[-1]:
        game.click_at(rows[-1].index("▲"), len(rows) - 4)
    else:
        game.click("◄")


@each_table
@known_or_not
@pytest.mark.parametrize("act", [by_keyboard, by_mouse])
def test_a_whole_deal_is_played_without_a_refusal(table, known, act):
    game = Croupier(*table, seed=4, known=known).begin()
    game.play_out(lambda: act(game))
    assert [line for line in game.sent if line.startswith("game ")]
    assert game.refused == []
    assert game.model.heard == game.record().lines_for(0)
    assert game.model.scores == game.record().payments


@each_table
def test_a_spectator_is_shown_the_deal_and_sends_nothing(table):
    game = Croupier(*table, seat=None).begin()
    while game.deal.result is None:
        game.press("enter")
        game.move()
    assert "You are watching." in game.text
    assert game.sent == []


@each_table
def test_whoever_resumes_sees_what_they_would_have_seen(table):
    game = Croupier(*table, seed=2).begin()
    while game.deal.result is None:
        game.play_until(lambda: game.asked or game.deal.result)
        if game.random.random() < 0.3 or game.deal.result:
            resumed = Croupier(*table)
            transcript = [line for line in game.told[:-3] if not re.match(PASSING, line)]
            resumed.tell(*transcript, *game.told[-3:])
            assert resumed.rows == game.rows
        if game.asked:
            game.move()


@each_table
def test_the_ascii_deck_uses_nothing_but_ascii(table):
    game = Croupier(*table, seed=1, look=Look(load_library().decks["ascii"])).begin()

    def act():
        assert game.text.isascii()
        assert repr(game.screen.keys()).isascii()
        game.press("enter")

    game.play_out(act)
    for page in " shlp":
        game.press(page)
        assert game.text.isascii()
        assert "?" not in game.text


@each_table
@known_or_not
def test_random_keys_clicks_and_sizes_break_nothing(table, known):
    size = Size.LARGE if known else Size.COMPACT
    game = Croupier(*table, seed=6, known=known, look=Look(size=size)).begin()
    random = game.random
    keys = ["enter", "left", "right", "up", "down", "home", "end", "backspace", *" 12ě0shlpox"]
    for _ in range(120):
        if game.deal.result is not None:
            game.begin()
        elif not game.asked:
            game.move()
        game.size = random.choice([(80, 20), (80, 20), (120, 36), (20, 5), (1, 1), (43, 13)])
        assert [len(row) for row in game.rows] == [game.size[0]] * game.size[1]
        game.click_at(*map(random.randrange, game.size), button=random.choice([1, 1, 3, 4, 5]))
        game.serve()
        game.press(random.choice(keys))
        game.serve()
        game.clock.advance(random.random())
    assert game.sent
