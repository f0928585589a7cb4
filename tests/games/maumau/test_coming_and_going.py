"""Players who join and leave a deal of Mau-Mau."""

from tests.games.maumau.positions import ACORNS, HEARTS, KULE, dealt, first_out, unshuffled
from tests.games.stacked import cards

SEVEN = "kule:7 kule:9 kule:10"
LEAVES = "zelene:9 zelene:10 zelene:kral"


def test_a_leavers_cards_are_shuffled_into_the_stock_and_the_turn_is_undisturbed():
    table = dealt(KULE, HEARTS, ACORNS)
    table.play("A draw")
    question, stock = table.deal.question, list(table.deal.layout().face_down)
    assert table.leave("B") == 0
    shuffled = table.deal.layout().face_down
    assert sorted(shuffled) == sorted(stock + cards(HEARTS))
    assert shuffled[: len(stock)] != stock
    assert table.deal.question == question
    assert (table.view().stock, table.view().hand_sizes) == (24, {0: 4, 2: 3})


def test_the_turn_of_a_leaver_who_has_drawn_starts_afresh_for_the_next():
    table = dealt(KULE, HEARTS, ACORNS)
    table.play("A draw")
    table.leave("A")
    assert (table.turn, table.options) == ("B", ["put cervene:kral", "draw"])


def test_a_pending_penalty_goes_to_whoever_is_next():
    table = dealt(SEVEN, HEARTS, ACORNS)
    table.play("A put kule:7")
    table.leave("B")
    assert "ginf C draw 2" in table.play("C draw")


def test_a_pending_penalty_follows_the_direction_of_play():
    table = dealt(KULE, HEARTS, ACORNS, "kule:7 zelene:9 zelene:10", rules="reverse_rank=9")
    table.play("A put kule:9, D put kule:7")
    table.leave("C")
    assert "ginf B draw 2" in table.play("B draw")


def test_a_pending_penalty_stays_where_it_is_when_others_come_and_go():
    table = dealt(SEVEN, HEARTS, ACORNS, LEAVES)
    table.leave("B")
    table.play("A put kule:7")
    table.leave("A")
    assert table.join("B")
    assert table.view("B").debt == 2
    assert "ginf C draw 2" in table.play("C draw")


def test_a_pending_skip_goes_to_whoever_is_next():
    table = dealt("kule:8 kule:9 kule:10", HEARTS, ACORNS, rules="skip_counter=yes")
    table.play("A put kule:8")
    table.leave("B")
    assert table.play("C pass") == ["ginf C skipped"]


def test_the_one_player_left_of_several_wins():
    table = dealt(KULE, HEARTS)
    table.leave("A")
    assert table.payments == {"B": 1}


def test_a_patience_ends_without_a_winner_or_a_debt_when_its_player_leaves():
    table = dealt(KULE, rules="scoring=pips")
    assert (table.leave("A"), table.payments) == (0, {})


def test_a_newcomer_draws_as_many_cards_as_the_largest_hand_and_plays_in_seat_order():
    table = dealt(KULE, HEARTS)
    table.play("A draw, A pass")
    assert table.join("D")
    assert len(table.view("D").hand) == table.view().hand_sizes[3] == 4
    table.play("B put cervene:kral")
    assert table.turn == "D"


def test_a_newcomer_waits_if_the_stock_and_the_pile_cannot_supply_a_hand():
    table = unshuffled("ABCD", "seats=5 hand_size=6")
    table.play("A draw, A pass")
    before = table.lines()
    assert not table.join("E")
    assert table.lines() == before


def test_a_newcomer_may_take_the_last_cards_and_leave_the_player_on_turn_none_to_draw():
    table = unshuffled("AB")
    for name in "ABABAB":
        table.play(f"{name} draw, {name} pass")
    table.play("A put cervene:kral, B draw, B pass")
    assert "draw" in table.options
    assert table.join("C")
    assert "ginf server reshuffle" in table.lines()
    assert (table.turn, table.refusal("A draw")) == ("A", "nothingToDraw")


def test_by_pips_a_leaver_pays_the_eventual_winner_for_the_hand_left_behind():
    table = dealt("kule:8 zelene:8 zelene:9", HEARTS, ACORNS, rules="scoring=pips")
    assert table.leave("B") == -23
    table.play("A put kule:8, A put zelene:8, A put zelene:9")
    assert table.payments == {"A": 46, "C": -23}


def test_a_winner_who_leaves_while_others_play_for_places_keeps_the_win():
    table = first_out("finish=places")
    assert table.leave("A") == 1
    assert table.turn == "B"
    table.leave("C")
    assert table.payments == {"B": 0}
