from random import Random

import pytest
from hypothesis import given, settings
from hypothesis.strategies import integers

from marias.bots.siebzehn import play_siebzehn
from marias.games.siebzehn import SIEBZEHN
from marias.testing import check_game, random_rules
from tests.games.siebzehn.positions import dealt


@pytest.mark.parametrize(("hand", "choice"), [("7 kral", "draw"), ("10 9", "stand")])
def test_it_draws_on_a_low_total_and_stands_on_a_high_one(hand, choice):
    table = dealt(hand, "8")
    table.play("A stake 1")
    assert table.choice_of(play_siebzehn) == choice


@pytest.mark.parametrize(
    ("bust", "choice"),
    [
        ("spodek spodek spodek spodek svrsek svrsek svrsek kral kral", "stand"),
        ("10 10 10", "draw"),
    ],
)
def test_on_the_same_total_it_goes_by_the_cards_that_a_bust_has_shown(bust, choice):
    table = dealt(bust, "7 7", "9")
    table.play("A stake 1")
    while table.turn == "A":
        table.play("A draw")
    table.play("B stake 1")
    assert table.choice_of(play_siebzehn) == choice


def test_it_stakes_the_least_on_a_bad_card_and_more_on_an_ace():
    bad, good = (dealt(card, "8").choice_of(play_siebzehn) for card in ("7", "eso"))
    assert bad == "stake 1"
    assert int(good.split()[1]) > 1


@pytest.mark.parametrize(("hand", "choice"), [("7 kral", "draw"), ("10 9", "stand")])
def test_as_the_banker_it_plays_to_beat_the_standing_hands(hand, choice):
    table = dealt("10 8", hand)
    table.play("A stake 5, A stand, B draw")
    assert table.choice_of(play_siebzehn) == choice


@settings(max_examples=15)
@given(seed=integers())
def test_it_gives_a_legal_answer_under_any_rules(seed):
    rules = random_rules(SIEBZEHN, Random(seed))
    check_game(SIEBZEHN, rules, seed, deals=5, strategy=play_siebzehn)
