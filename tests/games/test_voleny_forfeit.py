"""What a player pays for leaving a deal of volený."""

from random import Random

import pytest

from marias.games.voleny import VOLENY
from tests.games.marias_deals import SEVEN_AGAINST, SEVENTY, STRONG, voleny
from tests.games.marias_table import Table, in_red, mostly_meek


def each_gets(table, leaver):
    payments = table.forfeit(leaver).payments
    paid = payments.pop(leaver)
    (amount,) = set(payments.values())
    assert paid == -amount * len(payments)
    return amount


@pytest.mark.parametrize("leaver", "FMD")
@pytest.mark.parametrize(
    ("moves", "amount"),
    [
        ("", 1),
        ("rotate 2", 1),
        ("rotate 2; trumf kA; talon c78; barva dobra; barva dobra", 1),
        ("rotate 2; barva spatna", 5),
        ("rotate 2; trumf kA; talon c78; barva spatna", 5),
        ("rotate 2; barva spatna; talon c78; betlType betl; barva spatna", 10),
        ("rotate 2; barva spatna; talon c78; betlType durch; vys hra", 20),
    ],
)
def test_a_leaver_pays_everyone_the_cheapest_game_left(moves, amount, leaver):
    assert each_gets(Table(VOLENY, STRONG, cut=False).say(moves), leaver) == amount


def test_leaving_does_not_dodge_the_doubling_for_red_trumps_already_picked():
    assert each_gets(Table(VOLENY, in_red(STRONG)).say("trumf cA"), "F") == 2


def test_the_cheapest_game_left_goes_by_the_rates():
    assert each_gets(Table(VOLENY, STRONG, "betl=20 durch=7").say("barva spatna"), "F") == 7


@pytest.mark.parametrize(
    ("contract", "fleks", "leaver", "bill"),
    [
        ("normal", "", "F", {"hra": -1}),
        ("sedma", "vys sedmaHra", "F", {"hra": -2, "sedma": -4}),
        ("normal", "", "M", {"ticheSto": 12}),
        ("sto", "", "F", {"sto": -40}),
        ("stoSedma", "vys hra", "D", {"sto": 48, "sedma": 2}),
    ],
)
def test_a_leaver_loses_every_announced_part_and_all_points_left(contract, fleks, leaver, bill):
    table = voleny(contract).say(fleks)
    assert each_gets(table, leaver) == abs(sum(bill.values()))
    assert table.bill == bill


def test_a_leaver_loses_the_protis_of_either_side():
    protis = "gameType sedma; gameType sto; vys no"
    defender = voleny(hands=SEVEN_AGAINST).say(protis).forfeit("D")
    assert defender.bill == {"stoProti": 4 * (10 + 6), "sedmaProti": 2}
    declarer = voleny(hands=SEVEN_AGAINST).say(protis).forfeit("F")
    assert declarer.bill == {"stoProti": -4, "sedmaProti": -2}


def test_the_points_already_taken_count_for_a_leaver():
    assert each_gets(voleny("sto").play_on(SEVENTY, tricks=2), "F") == 4 * 8


def test_a_leaver_with_a_hundred_in_the_bag_still_loses_it():
    assert each_gets(voleny("sto").play_on(SEVENTY, tricks=9), "F") == 4


def test_leaving_in_the_last_trick_does_not_dodge_a_quiet_seven():
    table = voleny(rules="play=always").play_on("c9 kATKQ zATKQ", tricks=9)
    assert table.forfeit("M").bill["tichaSedma"] == 1


def test_leaving_during_play_never_costs_less_than_the_announced_parts_did_in_the_end():
    compared = 0
    for seed in range(60):
        random, moves = Random(seed), []
        table = Table(VOLENY, rules="play=always limit=none", seed=bytes([seed]))
        while table.deal.question:
            moves.append(mostly_meek(None, table.deal.question, random))
            table.answer(moves[-1])
        quiet = abs(table.bill.get("tichaSedma", 0)) * (2 if "cervene" in table.bill else 1)
        cards_played = 3 * len(table.views["F"].tricks)
        for leaver in "FMD":
            left = Table(VOLENY, rules="play=always limit=none", seed=bytes([seed]))
            for move in moves[: -random.randint(1, cards_played)]:
                left.answer(move)
            assert left.forfeit(leaver).payments[leaver] <= table.payments[leaver] + 2 * quiet
            compared += table.payments[leaver] < 0
    assert compared > 50
