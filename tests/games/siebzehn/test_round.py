"""One round of Siebzehn und Vier."""

import pytest

from marias.games import Rank, Refusal
from marias.games.siebzehn.rules import SiebzehnRules
from tests.games.siebzehn.positions import carried, dealt
from tests.games.stacked import cards


@pytest.mark.parametrize(
    ("preset", "values"),
    [("classic", [7, 8, 9, 10, 2, 3, 4, 11]), ("oko", [7, 8, 9, 10, 1, 1, 2, 11])],
)
def test_the_preset_gives_the_card_values(preset, values):
    rules = SiebzehnRules.parse([f"preset={preset}"])
    assert [rules.total(cards(f"kule:{rank}")) for rank in Rank] == values


def test_the_presets_differ_in_the_aces_the_bankers_card_and_the_rounds():
    classic, oko = (SiebzehnRules.parse([f"preset={p}"]).settings()[2:] for p in ("classic", "oko"))
    assert classic == ("ties=bank", "two_aces_pay=1", "banker_card=hidden", "bank_rounds=3")
    assert oko == ("ties=bank", "two_aces_pay=3", "banker_card=open", "bank_rounds=5")


@pytest.mark.parametrize(
    ("setting", "allowed"), [("seats=1", "2..6"), ("ties=player", "bank, push")]
)
def test_a_bad_value_is_refused_with_the_allowed_ones(setting, allowed):
    with pytest.raises(Refusal, match=rf"{setting} \(allowed: {allowed}\)"):
        SiebzehnRules.parse([setting])


def test_everyone_gets_one_card_face_down_and_the_banker_last():
    table = dealt("7", "8", "9")
    assert table.lines("B") == [
        "ginf server newMatch",
        "ginf server chips A:100 B:100 C:80",
        "ginf C bank 20 1",
        "ginf A draw",
        "ginf B draw",
        "game cards cervene:8",
        "ginf C draw",
    ]


def test_an_open_bankers_card_is_shown_before_the_stakes():
    assert dealt("7", "9", rules="banker_card=open").lines()[-1] == "ginf B shows 9 cervene:9"


def test_a_player_stakes_gets_a_second_card_and_draws_or_stands():
    table = dealt("7 8", "9")
    assert table.refusal("A draw") == "stakeFirst"
    table.play("A stake 3")
    assert (table.view("A").total, table.options) == (15, ["draw", "stand"])
    assert table.refusal("A stake 1") == "notAnAnswer"


@pytest.mark.parametrize(
    ("chips", "bank", "most", "reason"),
    [(100, 20, 20, "overBank"), (6, 20, 6, "overChips"), (900, 800, 500, "overLimit")],
)
def test_a_stake_is_bounded_by_the_chips_the_bank_and_the_limit(chips, bank, most, reason):
    table = dealt("7", "9", carried=carried(chips, 80, banker=1, bank=bank))
    assert table.options == [f"stake {count}" for count in range(1, most + 1)]
    assert table.refusal("A stake 0") == "stakeTooLow"
    assert table.refusal(f"A stake {most + 1}") == reason


def test_only_the_smallest_stake_is_open_to_a_stand_in():
    answers = dealt("7", "9").deal.question.answers
    assert [answer.chips for answer in answers if not answer.bold] == [1]


def test_with_no_free_bank_a_player_sits_the_round_out():
    table = dealt("10 9", "8", "7 10")
    assert "ginf B sitsOut" in table.play("A stake 20, A stand")
    table.play("C draw, C stand")
    assert table.payments == {"A": 20, "B": 0, "C": -20}


def test_a_bust_is_shown_and_paid_at_once_and_the_banker_need_not_play():
    table = dealt("10 9 8", "7")
    lines = table.play("A stake 5, A draw")
    assert lines[-2:] == [
        "ginf A shows 27 cervene:10 cervene:9 cervene:8",
        "ginf A settles bust -5",
    ]
    assert table.payments == {"A": -5, "B": 5}


@pytest.mark.parametrize(("rules", "prize"), [("", 5), ("two_aces_pay=3", 15)])
def test_two_aces_are_shown_and_paid_at_once(rules, prize):
    table = dealt("eso eso", "7", "8", rules=rules)
    assert table.play("A stake 5")[-1] == f"ginf A settles aces {prize}"
    assert (table.turn, table.view().bank) == ("B", 20 - prize)


def test_a_21_looks_to_the_others_like_any_other_stand():
    tables = [dealt(hand, "7", "8") for hand in ("10 eso", "10 9")]
    for table in tables:
        table.play("A stake 5")
        assert (table.turn, table.options) == ("A", ["draw", "stand"])
        table.play("A stand")
    assert tables[0].lines("C") == tables[1].lines("C")


def test_the_banker_turns_up_draws_openly_and_stops_at_will():
    table = dealt("10 9", "7 spodek")
    assert table.play("A stake 5, A stand")[-1] == "ginf B shows 7 cervene:7"
    assert table.play("B draw")[-1] == "ginf B shows 9 cervene:7 cervene:spodek"
    table.play("B stand")
    assert table.payments == {"A": 5, "B": -5}


@pytest.mark.parametrize(
    ("bankers", "rules", "gain"),
    [("10 8", "", 5), ("10 10", "", -5), ("10 9", "", -5), ("10 9", "ties=push", 0)],
)
def test_the_higher_hand_wins_one_stake_and_a_tie_goes_by_the_option(bankers, rules, gain):
    table = dealt("10 9", bankers, rules=rules)
    table.play("A stake 5, A stand, B draw, B stand")
    assert table.payments == {"A": gain, "B": -gain}


def test_the_bankers_two_aces_beat_a_21_and_win_one_stake():
    table = dealt("10 eso", "eso eso", rules="preset=oko")
    table.play("A stake 5, A stand, B draw")
    assert table.payments == {"A": -5, "B": 5}


@pytest.mark.parametrize(
    ("bankers", "move", "bank", "payments"),
    [
        ("10 8", "D stand", 29, {"A": 5, "B": -10, "C": -4, "D": 9}),
        ("10 8 7", "D draw", 21, {"A": 5, "B": -10, "C": 4, "D": 1}),
    ],
)
def test_a_bust_raises_the_free_bank_and_is_lost_even_to_a_bust_banker(
    bankers, move, bank, payments
):
    table = dealt("10 9", "7 8 9", "eso 7", bankers)
    table.play("A stake 5, A stand, B stake 10, B draw")
    assert (table.options[-1], table.view().free_bank) == ("stake 25", 25)
    table.play(f"C stake 4, C stand, D draw, {move}")
    assert (table.view().bank, table.payments) == (bank, payments)


@pytest.mark.parametrize(
    ("hand", "preset", "total"),
    [("kral eso eso", "classic", 26), ("eso 7 kral", "classic", 22), ("eso 7 kral", "oko", 20)],
)
def test_an_ace_is_never_1_and_two_count_only_alone(hand, preset, total):
    table = dealt(hand, "9", rules=f"preset={preset}")
    lines = table.play("A stake 1, A draw")
    assert table.view("A").total == total
    assert ("ginf A settles bust -1" in lines) == (total > 21)


def test_two_aces_win_no_more_than_the_free_bank():
    table = dealt("10 9", "eso eso", "7", rules="preset=oko")
    assert "ginf B settles aces 12" in table.play("A stake 8, A stand, B stake 6")
