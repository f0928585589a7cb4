from random import Random

import pytest
from hypothesis import given, settings
from hypothesis.strategies import integers

from marias.bots.maumau import play_maumau
from marias.games.maumau import MAUMAU
from marias.testing import check_game, random_rules
from tests.games.maumau.positions import HEARTS, KULE, dealt, draw_everything, unshuffled


def test_it_keeps_a_jack_while_another_card_fits():
    hand = "kule:spodek kule:9 zelene:7 zelene:10 zaludy:eso"
    assert dealt(hand, f"{HEARTS} cervene:7 cervene:8").choice_of(play_maumau) == "put kule:9"


def test_it_wishes_for_its_longest_suit():
    hand = "kule:spodek zelene:9 zelene:10 zelene:eso zaludy:eso"
    table = dealt(hand, f"{HEARTS} cervene:7 cervene:8")
    assert table.choice_of(play_maumau) == "put kule:spodek zelene"


@pytest.mark.parametrize(
    ("rules", "choice"), [("", "put zelene:spodek kule"), ("wild_last=yes", "put kule:9")]
)
def test_it_keeps_a_jack_for_last_only_where_that_wins(rules, choice):
    table = dealt("kule:8 kule:9 zelene:spodek", HEARTS, rules=rules)
    table.play("A put kule:8")
    assert table.choice_of(play_maumau) == choice


def test_it_finds_the_one_order_that_ends_the_deal_without_the_rival_moving():
    table = dealt("kule:8 zaludy:8 zelene:8 zaludy:eso", f"{HEARTS} cervene:7", top="cervene:8")
    while table.deal.question:
        table.play(f"A {table.choice_of(play_maumau)}")
    assert table.payments == {"A": 1, "B": 0}


@pytest.mark.parametrize("gone", ["zelene", "zaludy"])
def test_it_turns_to_the_suit_of_which_more_cards_have_been_played(gone):
    mine = f"{gone}:10 {gone}:svrsek zelene:kral zaludy:kral cervene:7"
    table = dealt(mine, f"{gone}:9 kule:svrsek kule:kral kule:7 kule:8", top=f"{gone}:eso")
    table.play(f"A put {gone}:10, B put {gone}:9, A put {gone}:svrsek, B put kule:svrsek")
    table.play("A draw, A pass, B put kule:kral")
    assert table.choice_of(play_maumau) == f"put {gone}:kral"


def test_it_says_mau():
    table = dealt(KULE, rules="mau=manual")
    table.play("A put kule:9")
    assert table.choice_of(play_maumau).startswith("mau ")


@settings(max_examples=20)
@given(seed=integers())
def test_it_gives_a_legal_answer_under_any_rules(seed):
    rules = random_rules(MAUMAU, Random(seed))
    check_game(MAUMAU, rules, seed, zero_sum=False, strategy=play_maumau)


def test_with_the_whole_pack_in_their_hands_bots_do_not_pass_sevens_round():
    table = unshuffled("AB", "play_after_penalty=yes")
    draw_everything(table)
    for _ in range(300):
        if table.deal.question:
            table.play(f"{table.turn} {table.choice_of(play_maumau)}")
    assert table.deal.question is None
