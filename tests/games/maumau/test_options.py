"""Each option of Mau-Mau changes a deal, and impossible ones are refused."""

import pytest

from marias.games import Refusal
from marias.games.maumau.rules import MauMauRules
from marias.games.maumau.scoring import FinishingOrder, pips
from tests.games.maumau.positions import ACORNS, HEARTS, KULE, dealt, first_out, unshuffled
from tests.games.stacked import cards

RANKS = ("7", "8", "9", "10", "svrsek", "kral", "eso")


def test_the_presets_are_the_german_and_the_czech_rules():
    assert " ".join(MauMauRules.parse().settings()) == (
        "preset=classic seats=4 hand_size=7 after_draw=any seven_stacks=no play_after_penalty=yes "
        "skip_rank=8 skip_counter=no wild_rank=spodek wild_on_wild=yes wild_last=no "
        "first_card=inert reverse_rank=none mau=auto finish=first scoring=wins"
    )
    assert " ".join(MauMauRules.parse(["Preset=Prší"]).settings()) == (
        "preset=prsi seats=4 hand_size=4 after_draw=none seven_stacks=yes play_after_penalty=no "
        "skip_rank=eso skip_counter=yes wild_rank=svrsek wild_on_wild=yes wild_last=yes "
        "first_card=active reverse_rank=none mau=off finish=first scoring=wins"
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("hand_sise=4", "there is no such option: hand_sise (did you mean hand_size?)"),
        ("hand_size=8", "hand_size=8 (allowed: 3..7)"),
        ("seats=7", "seats=7 (allowed: 1..6)"),
        ("mau=loud", "mau=loud (allowed: auto, manual, off)"),
        ("wild_rank=7", "wild_rank=7 (allowed: 8, 9, 10, spodek, svrsek, kral, eso, none)"),
        (
            "seats=5",
            "seats=5 and hand_size=7 need 36 cards, and the pack has 32 "
            "(allowed: seats=1..4 or hand_size=3..6)",
        ),
        ("seats=6 hand_size=6", "(allowed: seats=1..5 or hand_size=3..5)"),
        (
            "reverse_rank=8",
            "skip_rank and reverse_rank are both 8 "
            "(allowed for either: 9, 10, svrsek, kral, eso, none)",
        ),
        ("preset=prsi wild_rank=eso", "skip_rank and wild_rank are both eso"),
    ],
)
def test_a_refusal_names_the_cause_and_the_allowed_values(settings, message):
    with pytest.raises(Refusal) as raised:
        MauMauRules.parse(settings.split())
    assert message in str(raised.value)


def test_six_can_play_with_smaller_hands():
    view = unshuffled("ABCDEF", "seats=6 hand_size=5").view()
    assert (list(view.hand_sizes.values()), view.stock) == ([5] * 6, 1)


def test_after_draw_drawn_allows_only_the_drawn_card():
    table = dealt(KULE, HEARTS, stock="kule:8", rules="after_draw=drawn")
    table.play("A draw")
    assert table.options == ["put kule:8", "pass"]
    assert table.refusal("A put kule:9") == "onlyDrawn"


def test_after_draw_none_ends_the_turn():
    table = dealt(KULE, HEARTS, rules="after_draw=none")
    table.play("A draw")
    assert table.turn == "B"


def test_stacked_sevens_raise_the_penalty_and_a_wild_card_is_no_answer():
    hands = "kule:7 zaludy:7 kule:9", "zelene:7 cervene:7 zelene:spodek"
    table = dealt(*hands, rules="seven_stacks=yes")
    table.play("A put kule:7")
    assert table.options == ["put cervene:7", "put zelene:7", "draw"]
    assert table.refusal("B put zelene:spodek kule") == "onlySeven"
    debts = []
    for move in ("B put zelene:7", "A put zaludy:7", "B put cervene:7"):
        table.play(move)
        debts.append(table.view().debt)
    assert debts == [4, 6, 8]
    assert "ginf A draw 8" in table.play("A draw")


def test_without_play_after_penalty_drawing_it_ends_the_turn_and_the_7_is_spent():
    table = dealt("kule:7 kule:9 zelene:9", HEARTS, rules="play_after_penalty=no")
    table.play("A put kule:7, B draw")
    assert (table.turn, table.options) == ("A", ["put kule:9", "draw"])


@pytest.mark.parametrize(("card", "following"), [("kule:eso", "C"), ("kule:8", "B")])
def test_skip_rank_moves_the_skip_to_another_rank(card, following):
    table = dealt("kule:8 kule:9 kule:eso", HEARTS, ACORNS, rules="skip_rank=eso")
    table.play(f"A put {card}")
    assert table.turn == following


def test_a_countered_skip_is_passed_on_and_does_not_add_up():
    hands = "kule:8 kule:9 kule:10", "zelene:8 zelene:spodek kule:eso", HEARTS, ACORNS
    table = dealt(*hands, rules="skip_counter=yes")
    table.play("A put kule:8")
    assert (table.view().skip, table.options) == (True, ["put zelene:8", "pass"])
    assert table.refusal("B put zelene:spodek kule") == "onlySkip"
    assert table.refusal("B draw") == "skipped"
    table.play("B put zelene:8")
    assert (table.turn, table.options) == ("C", ["pass"])
    assert table.play("C pass") == ["ginf C skipped"]
    assert (table.view().skip, table.turn, table.options) == (False, "D", ["draw"])


def test_wild_rank_moves_the_wish_to_another_rank():
    table = dealt("zelene:svrsek zelene:spodek zelene:9", HEARTS, rules="wild_rank=svrsek")
    assert table.refusal("A put zelene:spodek kule") == "match"
    table.play("A put zelene:svrsek cervene")
    assert "put cervene:9" in table.options


def test_without_wild_on_wild_not_even_the_jack_of_the_wished_suit_fits():
    hands = "kule:spodek kule:9 kule:10", "zelene:spodek zelene:9 zelene:10"
    table = dealt(*hands, rules="wild_on_wild=no")
    table.play("A put kule:spodek zelene")
    assert table.refusal("B put zelene:spodek kule") == "wildOnWild"


def test_with_wild_last_a_jack_wins():
    table = dealt("kule:9 kule:10 zelene:spodek", rules="wild_last=yes")
    table.play("A put kule:9, A put kule:10, A put zelene:spodek kule")
    assert table.payments == {"A": 1}


@pytest.mark.parametrize(
    ("top", "turn", "debt"), [("kule:7", "A", 2), ("kule:8", "B", 0), ("zelene:9", "B", 0)]
)
def test_an_active_first_card_counts_as_the_dealers(top, turn, debt):
    table = dealt(KULE, HEARTS, ACORNS, top=top, rules="first_card=active reverse_rank=9")
    assert (table.turn, table.view().debt) == (turn, debt)


def test_an_active_first_card_that_is_wild_is_buried():
    table = dealt(
        KULE, top="kule:spodek", stock="zelene:spodek zelene:9", rules="first_card=active"
    )
    assert table.view().pile == cards("zelene:9")
    assert table.deal.layout().face_down[-2:] == cards("kule:spodek zelene:spodek")


def test_a_wild_card_starts_the_pile_when_the_stock_has_no_other():
    suits = [f"{suit}:{rank}" for suit in ("cervene", "kule", "zaludy", "zelene") for rank in RANKS]
    hands = [" ".join(suits[at::4]) for at in range(4)]
    table = dealt(*hands, top="kule:spodek", rules="first_card=active")
    assert (table.view().pile, table.view().wish) == (cards("kule:spodek"), None)


def test_reverse_rank_turns_the_direction_each_time():
    table = dealt(KULE, HEARTS, ACORNS, rules="reverse_rank=9")
    table.play("A put kule:9")
    assert (table.turn, table.view().direction) == ("C", -1)
    table.play("C put zaludy:9")
    assert (table.turn, table.view().direction) == ("A", 1)


def test_a_manual_mau_is_said_with_the_last_card_but_one():
    table = dealt(KULE, rules="mau=manual")
    assert table.refusal("A mau kule:9") == "mauTooSoon"
    assert table.play("A put kule:9, A mau kule:10")[-1] == "ginf A mau"


def test_a_forgotten_mau_costs_one_card():
    table = dealt(KULE, rules="mau=manual")
    assert table.play("A put kule:9, A put kule:10")[2:4] == ["ginf A forgot", "ginf A draw 1"]
    assert len(table.view("A").hand) == 2


def test_with_mau_off_nothing_is_said():
    table = dealt(KULE, rules="mau=off")
    table.play("A put kule:9")
    assert table.refusal("A mau kule:10") == "mauUnsaid"
    assert table.play("A put kule:10") == ["ginf A put kule:10"]


def test_for_places_play_goes_on_until_one_is_left():
    table = first_out("finish=places")
    assert (table.view().places, table.turn) == ({0: 1}, "B")
    table.play("B put cervene:eso, C draw, C pass, B put cervene:svrsek, C draw, C pass")
    assert table.play("B put cervene:9")[1:] == ["ginf B out 2", "ginf server over 10 A"]
    assert table.payments == {"A": 1, "B": 0, "C": 0}


def test_pips_are_face_values_then_20_3_4_and_11():
    assert [pips(cards(f"kule:{rank}")) for rank in RANKS] == [7, 8, 9, 10, 3, 4, 11]
    assert pips(cards("kule:spodek zelene:spodek")) == 40


def test_by_pips_the_losers_show_their_cards_and_pay_the_winner():
    hands = "kule:8 zelene:8 zelene:9", "zaludy:spodek zaludy:svrsek zaludy:eso"
    table = dealt(*hands, rules="scoring=pips")
    lines = table.play("A put kule:8, A put zelene:8, A put zelene:9")
    assert "ginf B pips 34 zaludy:spodek zaludy:svrsek zaludy:eso" in lines
    assert table.payments == {"A": 34, "B": -34}


@pytest.mark.parametrize(("by_pips", "paid"), [(True, [8, 7, -15]), (False, [1, 1, 0])])
def test_players_level_at_the_turn_limit_all_win_and_share_the_pips(by_pips, paid):
    hands = {0: cards("kule:9"), 1: cards("kule:eso"), 2: cards("kule:7 kule:8")}
    assert FinishingOrder(by_pips).payments(hands) == dict(enumerate(paid))
