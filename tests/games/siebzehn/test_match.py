"""The bank's way round the table, and players who come and go."""

from random import Random

import pytest
from hypothesis import given
from hypothesis.strategies import integers

from marias.games.siebzehn import SIEBZEHN
from marias.testing import check_game, random_rules
from tests.games.siebzehn.positions import carried, dealt


@pytest.mark.parametrize(("rules", "bankers"), [("", "BBBAAAB"), ("bank_rounds=1", "BABABAB")])
def test_the_bank_passes_left_and_a_new_match_begins_when_everyone_has_held_it(rules, bankers):
    match, seen = None, []
    for banker in bankers:
        table = dealt("10 9 8", "7", rules=rules, carried=match)
        assert table.view().banker == "AB".index(banker)
        seen.append(table.lines()[:2])
        table.play(f"{table.turn} stake 2, {table.turn} draw")
        match = table.carried
    assert seen[-1] == seen[0] == ["ginf server newMatch", "ginf server chips A:100 B:80"]
    assert seen[1] != seen[0]


def test_the_banker_keeps_what_is_in_the_bank():
    table = dealt("10 9 8", "7", carried=carried(90, 80, banker=1, bank=30, rounds=2))
    assert table.play("A stake 5, A draw")[-1] == "ginf B keeps 35"
    assert table.view().chips == {0: 85, 1: 115}
    following = dealt("7", "8", carried=table.carried)
    assert following.lines()[:2] == ["ginf server chips A:65 B:115", "ginf A bank 20 1"]


def test_an_empty_bank_passes_early():
    table = dealt("eso eso", "7")
    assert table.play("A stake 20")[-1] == "ginf B keeps 0"
    assert dealt("7", "8", carried=table.carried).view().banker == 0


def test_a_poor_banker_puts_in_all_that_is_left_and_is_still_in_the_match():
    table = dealt("10 9 8", "7", carried=carried(6, 194, banker=1))
    assert (table.view().bank, table.view().chips) == (6, {0: 0, 1: 194})
    table.play("B stake 1, B draw")
    assert dealt("7", "8", carried=table.carried).lines()[1] == "ginf A bank 7 2"


def test_a_player_without_chips_gets_neither_cards_nor_the_bank():
    table = dealt("7", "8", players="ABC", carried=carried(0, 150, 150, banker=2))
    assert (table.view().banker, table.view().hand_sizes) == (1, {2: 1, 1: 1})
    assert table.leave("A") == 0


def test_the_match_ends_when_one_player_is_left():
    table = dealt("10 9 8", "7", carried=carried(5, 175, banker=1, bank=20))
    assert table.play("A stake 5, A draw")[-2:] == ["ginf B keeps 25", "ginf server matchOver"]
    assert dealt("7", "8", carried=table.carried).view().chips == {0: 80, 1: 100}


def test_a_newcomer_plays_from_the_next_round_with_chips_of_their_own():
    table = dealt("10 9 8", "7")
    assert not table.join("C")
    table.play("A stake 5, A draw")
    following = dealt("7", "8", "9", carried=table.carried, newcomers="AC")
    assert following.view().chips == {0: 100, 1: 80, 2: 100}
    assert (following.turn, following.view().bank) == ("C", 25)


@pytest.mark.parametrize(("players", "newcomers"), [("AB", ""), ("ABC", "C")])
def test_the_bank_passes_when_its_holder_has_left_between_rounds(players, newcomers):
    match = carried(90, 95, 80, banker=2, bank=35)
    view = dealt("7", "8", players=players, carried=match, newcomers=newcomers).view()
    assert (view.banker, view.bank, view.round, view.chips[1]) == (0, 20, 1, 95)


def test_a_new_match_begins_when_the_last_who_had_yet_to_hold_the_bank_has_left():
    table = dealt("7", "8", carried=carried(70, 130, 100, banker=1, held=[0]))
    assert table.lines()[:2] == ["ginf server newMatch", "ginf server chips A:80 B:100"]


def test_the_bank_skips_those_who_have_held_it_on_its_way_to_a_newcomer():
    match = carried(90, 100, 110, banker=2, held=[0, 1])
    assert dealt("7", "8", "9", carried=match, newcomers="B").view().banker == 1


def test_a_newcomer_does_not_revive_a_match_that_was_declared_over():
    table = dealt("10 9 8", "7", carried=carried(5, 175, banker=1, bank=20))
    table.play("A stake 5, A draw")
    following = dealt("7", "8", "9", carried=table.carried, newcomers="C")
    assert following.view().chips == {0: 100, 1: 100, 2: 80}


def test_a_leaver_forfeits_a_waiting_stake_which_raises_the_free_bank():
    table = dealt("10 eso", "10 9", "10 8")
    table.play("A stake 5, A stand")
    assert table.options[-1] == "stake 15"
    assert table.leave("A") == -5
    assert (table.turn, table.options[-1]) == ("B", "stake 25")
    table.play("B stake 1, B stand, C draw, C stand")
    assert table.payments == {"B": 1, "C": 4}


def test_a_leaver_who_has_not_staked_loses_nothing_and_the_next_is_asked():
    table = dealt("7", "8", "9")
    assert (table.leave("A"), table.turn) == (0, "B")


def test_a_leaver_takes_along_what_the_round_has_already_paid():
    table = dealt("eso eso", "8", "9")
    table.play("A stake 5")
    assert table.leave("A") == 5


def test_the_round_ends_when_the_last_standing_player_leaves_the_banker_drawing():
    table = dealt("10 9", "7")
    table.play("A stake 5, A stand")
    assert (table.leave("A"), table.payments) == (-5, {"B": 5})


def test_a_leaving_banker_counts_as_bust_for_every_waiting_stake():
    table = dealt("7 8", "10 9 8", "7 7", "9", "eso")
    table.play("A stake 5, A stand, B stake 2, B draw, C stake 3")
    assert table.leave("E") == -6
    assert table.payments == {"A": 5, "B": -2, "C": 3, "D": 0}
    view = dealt("7", "8", "9", "10", carried=table.carried).view()
    assert (view.banker, view.chips) == (0, {0: 85, 1: 98, 2: 103, 3: 100})


@given(seed=integers())
def test_siebzehn_passes_the_battery_with_any_options(seed):
    check_game(SIEBZEHN, random_rules(SIEBZEHN, Random(seed)), seed, deals=12)
