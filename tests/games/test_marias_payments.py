"""The price of a played deal, as the declarer's net from each defender."""

import pytest

from marias.games import Seat, Suit
from marias.games.licitovany import LICITOVANY
from marias.games.licitovany.ladder import LADDER
from marias.games.marias_core.bill import LastSeven, Takings, Tally, net, played_bill
from marias.games.marias_core.contract import Contract, GameType, Side
from marias.games.voleny import VOLENY
from tests.games.marias_deals import voleny

OWN_WINS = LastSeven(Side.DECLARER, won=True)
OWN_BEATEN = LastSeven(Side.DECLARER, won=False)
THEIRS_WINS = LastSeven(Side.DEFENCE, won=True)
THEIRS_BEATEN = LastSeven(Side.DEFENCE, won=False)


def tally_of(points, seven):
    """`50+20 40` is each side's trick points and marriages, the declarer first."""
    sides = [[int(number) for number in side.split("+")] for side in points.split()]
    assert sum(side[0] for side in sides) == 90
    takings = [Takings(1, side[0], side[1:]) for side in sides]
    return Tally(dict(zip(Side, takings, strict=True)), seven)


def price(contract, fleks, tally, rules):
    for stake, count in zip(contract.stakes, fleks.split(), strict=True):
        stake.fleks = int(count)
    return net(played_bill(contract, tally, rules))


def voleny_price(game, fleks, points, seven=None, settings=""):
    """`game` is such as `red normal proti:sedma`, and `fleks` has a count for each part."""
    words = game.split()
    trumps = Suit.CERVENE if words[0] == "red" else Suit.KULE
    named, *protis = [GameType(w.removeprefix("proti:")) for w in words if w != "red"]
    contract = Contract.trump_game(Seat(0), trumps, named)
    for proti in protis:
        contract.add_part(proti, Side.DEFENCE)
    return price(contract, fleks, tally_of(points, seven), VOLENY.rules.parse(settings.split()))


@pytest.mark.parametrize(
    ("game", "fleks", "points", "seven", "settings", "expected"),
    [
        ("normal", "2", "50+20 40", THEIRS_WINS, "", 3),
        ("normal", "2", "20 70+40", None, "", -16),
        ("sto", "0", "50+40+20+20 40", None, "", -4),
        ("sto", "0", "70+20+40 20", None, "", 16),
        ("sto", "0", "70+20+40 20", None, "hundred_marriage=first", -4),
        ("red stoSedma", "1 0", "80+40 10", OWN_BEATEN, "", 44),
        ("red stoSedma", "1 0", "80+40 10", OWN_BEATEN, "hundred_scale=doubling", 60),
        ("normal proti:sto", "0", "40+20 50+40", None, "", 12),
    ],
)
def test_the_worked_payments_of_voleny(game, fleks, points, seven, settings, expected):
    assert voleny_price(game, fleks, points, seven, settings) == expected


@pytest.mark.parametrize(
    ("game", "fleks", "points", "adding", "doubling"),
    [
        ("normal", "0", "50 40", 1, 1),
        ("normal", "1", "40 50", -2, -2),
        ("normal", "0", "30+40 60", 1, 1),
        ("normal", "0", "90 0", 1, 1),
        ("normal", "0", "60+40 30", 2, 2),
        ("normal", "0", "60+20+20 30", 2, 2),
        ("normal", "1", "90+40 0", 16, 32),
        ("normal", "0", "10 80+20", -2, -2),
        ("red normal", "1", "0 90+40+20", -48, -256),
        ("sto", "0", "60+40 30", 4, 4),
        ("sto", "1", "90+40 0+20", 32, 64),
        ("sto", "0", "70+20 20", -4, -4),
        ("sto", "0", "50+20+20 40+20", -20, -64),
        ("red sto", "1", "40+40 50+20", -64, -128),
        ("normal proti:sto", "0", "30 60+40", -4, -4),
        ("red normal proti:sto", "1", "10 80+40", -48, -64),
        ("normal proti:sto", "1", "20+40 70", 56, 500),
    ],
)
def test_a_hra_or_hundred_is_priced_for_either_side(game, fleks, points, adding, doubling):
    assert voleny_price(game, fleks, points) == adding
    assert voleny_price(game, fleks, points, settings="hundred_scale=doubling") == doubling


@pytest.mark.parametrize(
    ("game", "fleks", "seven", "expected"),
    [
        ("normal", "0", OWN_WINS, 1),
        ("normal", "0", OWN_BEATEN, -1),
        ("normal", "0", THEIRS_WINS, -1),
        ("normal", "0", THEIRS_BEATEN, 1),
        ("sedma", "0 0", OWN_WINS, 2),
        ("sedma", "0 0", OWN_BEATEN, -2),
        ("sedma", "0 2", None, -8),
        ("normal proti:sedma", "0 0", THEIRS_WINS, -2),
        ("normal proti:sedma", "0 1", THEIRS_BEATEN, 4),
        ("normal proti:sedma", "0 3", None, 16),
    ],
)
def test_a_seven_is_priced_on_top_of_the_hra(game, fleks, seven, expected):
    assert voleny_price(game, fleks, "50 40", seven) == 1 + expected
    assert voleny_price(f"red {game}", fleks, "50 40", seven) == 2 * (1 + expected)


def test_a_quiet_seven_is_not_doubled_with_the_hra():
    assert voleny_price("normal", "3", "50 40", OWN_WINS) == 8 + 1


@pytest.mark.parametrize(("points", "sign"), [("50 40", 1), ("40 50", -1)])
@pytest.mark.parametrize(("limit", "expected"), [("500", 500), ("511", 511), ("none", 512)])
def test_the_limit_clips_the_sum_after_red_has_doubled_it(points, sign, limit, expected):
    assert voleny_price("red normal", "8", points, settings=f"limit={limit}") == sign * expected


@pytest.mark.parametrize(
    ("rung", "fleks", "points", "seven", "expected"),
    [
        pytest.param(1, "0 1", "70+40 20", OWN_WINS, 8, id="a quiet hundred"),
        pytest.param(3, "0", "60+40 30", OWN_WINS, 5, id="a quiet seven"),
        pytest.param(6, "1 0", "50+40 40+20", OWN_WINS, -44, id="a lost red sto"),
        pytest.param(10, "0 0", "70+40 20", OWN_WINS, -32, id="a sto without the sevens"),
        pytest.param(3, "0", "70+20+40 20", None, 16, id="the highest marriage counts"),
        pytest.param(3, "0", "90 0", None, -4, id="a sto without a marriage"),
        pytest.param(4, "0 0", "60+40 30", THEIRS_WINS, 2, id="the defence had the seven"),
        pytest.param(9, "0", "90+40 0", OWN_WINS, -40, id="no quiet bonus with dvě sedmy"),
    ],
)
def test_the_payments_of_licitovany(rung, fleks, points, seven, expected):
    contract = LADDER[rung].contract(Seat(0), *next(LADDER[rung].suits()))
    assert price(contract, fleks, tally_of(points, seven), LICITOVANY.rules()) == expected


def test_the_result_counts_the_fleks_of_all_parts():
    table = voleny("stosedma").say("M vys sedmaHra; D vys no; F vys hra").play_on()
    assert table.deal.result.fleks == 3
