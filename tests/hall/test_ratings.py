"""The rating model. bench/ratings.py compares it with others."""

from collections import defaultdict
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from marias.hall.ratings import FIRST_RATING, Skill, UsualStake, after_deal

NAMES = ("Anna", "Jiří", "Karel")


def declared(declarer, amount, rules="usual"):
    return rules, {name: 2 * amount if name == declarer else -amount for name in NAMES}


def rated(deals):
    skills, stakes = {}, defaultdict(UsualStake)
    for rules, payments in deals:
        moved, stakes[rules] = after_deal(payments, skills, stakes[rules])
        skills |= moved
    return {name: skill.shown for name, skill in skills.items()}


def anna_declares(amounts):
    """500 deals, in which every ten have these amounts in some order."""
    random = Random(0)
    return [declared("Anna", each) for _ in range(50) for each in random.sample(amounts, 10)]


EVEN = anna_declares([4, -4] * 5)


@pytest.mark.parametrize("amounts", [[4] * 4 + [-4] * 6, [1] * 9 + [-20]])
def test_a_declarer_who_loses_money_is_last(amounts):
    ratings = rated(anna_declares(amounts))
    assert ratings["Anna"] < FIRST_RATING - 100 < FIRST_RATING < ratings["Jiří"] == ratings["Karel"]


def test_a_declarer_who_wins_seldom_but_wins_money_is_first():
    assert rated(anna_declares([16] * 3 + [-4] * 7))["Anna"] > FIRST_RATING + 100


@pytest.mark.parametrize("amounts", [[4, -4] * 5, [9] + [-1] * 9, [1] * 9 + [-9]])
def test_a_fair_gamble_is_worth_nothing_however_bold(amounts):
    assert rated(anna_declares(amounts)) == pytest.approx(dict.fromkeys(NAMES, 1000), abs=10)


def test_a_tables_own_prices_change_nothing():
    cheap, dear = ([declared("Anna", price, "own")] * 20 for price in (1, 1000))
    assert rated(EVEN + cheap) == rated(EVEN + dear)


def test_one_huge_deal_is_worth_only_a_few_usual_ones():
    huge, few = [declared("Anna", 10**6)], [declared("Anna", 4)] * 5
    assert rated(EVEN)["Anna"] < rated(EVEN + huge)["Anna"] <= rated(EVEN + few)["Anna"]


def test_friends_who_throw_deals_soon_have_nothing_more_to_give():
    thrown = [declared("Anna", 4)]
    assert rated(thrown * 100)["Anna"] == rated(thrown * 3000)["Anna"] < 1275


def test_the_same_win_is_worth_more_against_a_stronger_player():
    def gain(rival):
        skills, _ = after_deal({"Anna": 1, "Eva": -1}, {"Eva": Skill(rival, 100)}, UsualStake())
        return skills["Anna"].points

    assert gain(1200) > gain(1000) > gain(800) > FIRST_RATING


def test_where_only_wins_are_counted_the_others_lose():
    assert rated([("", {"Anna": 1, "Eva": 0})]) == {"Anna": 1005, "Eva": 995}


@given(st.lists(st.integers(-(2**62), 2**62), min_size=2, max_size=6), st.floats(0, 1e30))
def test_among_equals_no_points_are_made_and_more_money_is_never_worse(amounts, mean_square):
    skills, _ = after_deal(dict(enumerate(amounts)), {}, UsualStake(mean_square, 1000))
    points = [skills[n].points for n in sorted(skills, key=amounts.__getitem__)]
    assert points == sorted(points)
    assert sum(points) == pytest.approx(FIRST_RATING * len(amounts))
    assert FIRST_RATING - 30.01 < points[0] <= points[-1] < FIRST_RATING + 30.01
