"""The default rules of Mau-Mau."""

import pytest

from marias.games import Suit
from marias.games.maumau.deal import MAX_TURNS
from tests.games.maumau.positions import ACORNS, HEARTS, dealt, draw_everything, unshuffled
from tests.games.stacked import cards

JACK = "zelene:spodek kule:9 kule:10"


@pytest.mark.parametrize(("players", "stock"), [("A", 24), ("AB", 17), ("ABC", 10), ("ABCD", 3)])
def test_everyone_gets_seven_cards_and_one_starts_the_pile(players, stock):
    table = unshuffled(players)
    assert [len(table.view(name).hand) for name in players] == [7] * len(players)
    assert (len(table.view().pile), table.view().stock) == (1, stock)


@pytest.mark.parametrize("top", ["kule:7", "kule:8", "kule:spodek"])
def test_the_first_card_has_no_effect_and_its_printed_suit_counts(top):
    table = dealt("kule:9 zelene:9 zelene:10", HEARTS, top=top)
    assert (table.turn, table.options) == ("A", ["put kule:9", "draw"])


def test_the_player_left_of_the_dealer_starts_and_the_deal_rotates_past_free_seats():
    carried, starters = None, []
    for _ in range(4):
        table = unshuffled("ABD", carried=carried)
        starters.append(table.lines()[0].split()[1] + table.turn)
        table.leave("A")
        table.leave("B")
        carried = table.carried
    assert starters == ["DA", "AB", "BD", "DA"]


def test_a_card_must_match_the_top_cards_suit_or_rank():
    table = dealt("kule:9 zelene:kral zelene:10", HEARTS)
    assert table.options == ["put kule:9", "put zelene:kral", "draw"]
    assert table.refusal("A put zelene:10") == "match"
    assert table.refusal("A put kule:10") == "notInHand"
    assert table.refusal("B put cervene:kral") == "outOfTurn"


def test_a_player_may_draw_by_choice_and_then_play_any_card_that_fits_or_pass():
    table = dealt("kule:9 zelene:9 zelene:10", HEARTS, stock="kule:10")
    table.play("A draw")
    assert table.options == ["put kule:9", "put kule:10", "pass"]


def test_nobody_passes_without_drawing_or_draws_twice():
    table = dealt(ACORNS, HEARTS)
    assert table.refusal("A pass") == "drawFirst"
    table.play("A draw")
    assert table.refusal("A draw") == "drawOnce"


def test_after_an_8_the_next_player_misses_a_turn_even_holding_an_8():
    table = dealt("kule:8 kule:9 kule:10", "zelene:8 zelene:9 zelene:10", HEARTS)
    assert table.play("A put kule:8")[-1] == "ginf B skipped"
    assert table.turn == "C"


def test_after_a_7_the_next_player_draws_two_and_then_takes_a_normal_turn():
    table = dealt("kule:7 kule:9 kule:10", HEARTS, stock="kule:eso zelene:eso")
    table.play("A put kule:7")
    assert (table.view().debt, table.options) == (2, ["draw"])
    assert "ginf B draw 2" in table.play("B draw")
    assert (table.view().debt, table.turn, table.options) == (0, "B", ["put kule:eso", "draw"])


def test_a_7_cannot_be_passed_on():
    table = dealt("kule:7 kule:9 kule:10", "zelene:7 zelene:9 zelene:10")
    table.play("A put kule:7")
    assert table.refusal("B put zelene:7") == "penaltyFirst"
    assert table.refusal("B pass") == "drawFirst"


def test_a_jack_goes_on_anything_and_names_a_suit_in_the_same_move():
    table = dealt(JACK, "zaludy:spodek zelene:9 cervene:9")
    assert table.refusal("A put zelene:spodek") == "nameSuit"
    assert table.refusal("A put kule:9 zelene") == "noWish"
    assert table.play("A put zelene:spodek cervene") == ["ginf A put zelene:spodek cervene"]
    jacks = [f"put zaludy:spodek {suit}" for suit in Suit]
    assert table.options == ["put cervene:9", *jacks, "draw"]
    assert table.refusal("B put zelene:9") == "followWish"


def test_a_wish_outlasts_draws_passes_reshuffles_and_reconnects():
    table = dealt(JACK, HEARTS)
    table.play("A put zelene:spodek cervene")
    draw_everything(table)
    assert "ginf server reshuffle" in table.lines()
    assert table.view("B").wish is table.view().wish is Suit.CERVENE
    assert all("cervene:" in option or "spodek" in option for option in table.options)


def test_a_wish_ends_when_a_card_is_played_on_it():
    table = dealt(JACK, HEARTS)
    table.play("A put zelene:spodek cervene, B put cervene:9")
    assert (table.view().wish, table.options) == (None, ["put kule:9", "draw"])


def test_a_wish_ends_with_the_deal():
    table = dealt(JACK, HEARTS)
    table.play("A put zelene:spodek zelene")
    table.leave("B")
    following = unshuffled("AB", carried=table.carried)
    assert table.view().wish is following.view().wish is None
    assert following.view().top == cards("kule:kral")[0]
    assert "put cervene:kral" in following.options


def test_a_jack_may_not_be_the_last_card_but_may_be_played_after_a_draw():
    table = dealt(JACK, stock="kule:eso")
    table.play("A put kule:9, A put kule:10")
    assert table.options == ["draw"]
    assert table.refusal("A put zelene:spodek kule") == "wildLast"
    table.play("A draw")
    assert {"put kule:eso", "put zelene:spodek kule"} < set(table.options)


def test_mau_is_announced_whenever_a_play_leaves_one_card():
    table = dealt("kule:9 kule:10 zelene:eso", stock="kule:8")
    assert "ginf A mau" not in table.play("A put kule:9")
    assert "ginf A mau" in table.play("A put kule:10")
    assert table.view().said_mau == {0}
    table.play("A draw")
    assert table.view().said_mau == set()
    assert "ginf A mau" in table.play("A put kule:8")


@pytest.mark.parametrize("last", ["kule:7", "kule:8"])
def test_the_first_player_out_wins_at_once_and_a_last_7_or_8_has_no_effect(last):
    table = dealt(f"kule:9 kule:10 {last}", HEARTS)
    table.play("A put kule:9, B draw, B pass, A put kule:10, B draw, B pass")
    lines = table.play(f"A put {last}")
    assert lines == [f"ginf A put {last}", "ginf A out 1", "ginf server over 5 A"]
    assert table.payments == {"A": 1, "B": 0}


def test_the_pile_is_reshuffled_even_between_the_two_cards_of_a_penalty():
    table = unshuffled("ABCD")
    table.play("A draw, A pass, B draw, B pass, C put zaludy:spodek zelene, D put zelene:7")
    assert table.view().stock == 1
    assert table.play("A draw")[:3] == [
        "ginf server reshuffle",
        "ginf A draw 2",
        "ginf server stock 1",
    ]
    assert table.view("A").hand[-2] == cards("zelene:eso")[0]
    assert table.view().pile == cards("zelene:7")


def test_with_nothing_left_to_draw_the_rest_of_a_penalty_lapses():
    table = unshuffled("ABCD")
    draw_everything(table)
    assert "ginf A draw 1" in table.play("D put zelene:7, A draw")
    assert (table.turn, table.view().debt) == ("A", 0)


def test_a_player_who_cannot_draw_must_play_if_able():
    table = dealt("kule:9 kule:10 kule:eso")
    draw_everything(table)
    assert table.refusal("A pass") == "mustPlay"
    assert table.refusal("A draw") == "nothingToDraw"


def test_a_player_who_can_neither_draw_nor_play_is_asked_to_pass():
    table = unshuffled("ABCDEF", "seats=6 hand_size=5")
    table.play("A put cervene:spodek cervene, B draw, B pass, C draw, C pass")
    assert (table.turn, table.options) == ("D", ["pass"])
    assert table.play("D pass") == ["ginf D pass"]


def test_after_a_thousand_turns_the_fewest_cards_win():
    table = unshuffled("AB")
    while question := table.deal.question:
        table.deal.apply(question.seat, question.answers[-1])
    sizes = table.view().hand_sizes
    assert table.view().ended.turns == MAX_TURNS == 1000
    assert table.payments == {"A": int(sizes[0] <= sizes[1]), "B": int(sizes[1] <= sizes[0])}


def test_alone_the_player_is_their_own_next_player_and_the_result_shows_the_turns():
    table = dealt("kule:8 kule:7 kule:9", stock="kule:10 kule:eso")
    assert "ginf A skipped" in table.play("A put kule:8")
    assert "ginf A draw 2" in table.play("A put kule:7, A draw")
    lines = table.play("A put kule:9, A put kule:10, A put kule:eso")
    assert lines[-1] == "ginf server over 5 A"


def test_a_draw_looks_the_same_to_the_others_whether_or_not_the_card_fits():
    tables = [dealt(ACORNS, HEARTS, top="kule:8", stock=s) for s in ("kule:9", "zelene:9")]
    for table in tables:
        table.play("A draw")
        assert (table.turn, table.deal.question.word) == ("A", "drawn")
    assert tables[1].options == ["pass"]
    assert tables[0].lines("B") == tables[1].lines("B")
