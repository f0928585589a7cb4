"""The model takes any line at all, and the screen can show whatever comes of it."""

from random import Random

import pytest

from marias.client.look import load_library
from marias.client.look.writing import spelled
from marias.presenters.registry import presenter_for
from marias.protocol.table_model import MAX_DEAL_LINES
from tests.client.table.croupier import GAMES, Croupier

ODD_WORDS = ("-1", "0", "99", "9" * 90, "9" * 5000, "Ana", "Nobody", "kule:7", "|", "{x}", "花")


def spoiled(lines, random):
    """The lines of a real deal, with some lost, moved, repeated or changed."""
    for line in lines:
        words, chance = line.split(), random.random()
        if chance < 0.08:
            words[random.randrange(1, len(words))] = random.choice(ODD_WORDS)
        elif chance < 0.12:
            del words[random.randrange(1, len(words)) :]
        elif chance < 0.2:
            yield random.choice(lines)
        if chance < 0.95:
            yield " ".join(words)


@pytest.mark.parametrize("name", sorted(GAMES))
@pytest.mark.parametrize("seed", range(3))
def test_no_line_however_wrong_raises(name, seed):
    source = Croupier(name, seed=seed).begin()
    source.play_until(lambda: source.deal.result)
    game, random = Croupier(name), Random(seed)
    for line in spoiled(source.told[:150] + source.told[-20:], random):
        game.tell(line)
        if random.random() < 0.3:
            game.wait()
            game.press(random.choice(["enter", "enter", "right", "1", "s", "l"]))
            assert len(game.rows) == 20


def test_endless_lines_take_bounded_room():
    game = Croupier().begin()
    for number in range(MAX_DEAL_LINES + 50):
        game.model.hear("ginf Ana vys hra")
        game.model.hear(f"table free {number}")
    assert len(game.model.heard) == MAX_DEAL_LINES
    assert len(game.model.free_seats) < 20


def test_a_reply_to_info_is_no_part_of_the_deal():
    game = Croupier().begin()
    heard = list(game.model.heard)
    game.tell("info leader Ana", "info hraci Ana Bohouš Cyril")
    assert "info leader Ana" in heard
    assert game.model.heard == heard


def test_a_known_game_with_an_unknown_option_is_played_as_an_unknown_one():
    game = Croupier()
    game.tell("table rules jokers=2", "ginf server newGame", "game options wild", "game act")
    game.wait()
    game.press("enter")
    assert game.sent == ["game wild"]


def test_an_event_can_be_spelled_out_for_a_screen_reader():
    game = Croupier().begin()
    text = presenter_for(game.model).describe(game.model.hear("ginf Ana shows zelene:kral"))
    assert spelled(text, load_library().decks["french"]) == "Ana shows king of spades."


def test_a_newcomer_s_view_gets_the_seat_taken_in_mid_deal():
    game = Croupier("maumau")
    game.tell("table free 0", "ginf server newGame", "table seat 0 Ana 0")
    assert game.model.view.seat == 0
