from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from marias.hall.tournaments.scoring import PlayedRound, TableResult, standings
from marias.hall.tournaments.seating import TableSizes, seat_round
from marias.protocol.tournament_terms import SeatingMethod, TournamentTerms


def terms(words=""):
    return TournamentTerms.parse(f"event.{word}" for word in words.split())


def table(**money):
    return TableResult({player: Decimal(amount) for player, amount in money.items()})


def dealt(*deals):
    """Each deal is in the order of its hands, and a fourth player sits out."""
    money = {player: Decimal(sum(deal[player] for deal in deals)) for player in deals[0]}
    results = [
        {f"{number}/{hand}": held for hand, held in enumerate(deal.items())}
        for number, deal in enumerate(deals)
    ]
    return TableResult(money, results)


def totals(words, *rounds, players=None):
    played = [one if isinstance(one, PlayedRound) else PlayedRound(one) for one in rounds]
    players = players or {player: None for one in played[0].tables for player in one.money}
    return " ".join(
        f"{row.place}.{row.player}={row.total}" for row in standings(players, played, terms(words))
    )


def test_the_published_order_is_by_points_and_then_money():
    published = [
        *((25, "498.50"), (25, "454.50"), (23, "575"), (23, "538")),
        *((21, "616"), (21, "513.50"), (21, "508.50"), (21, "435.50")),
    ]
    rounds = [PlayedRound([]) for _ in range(5)]
    for index, (points, money) in enumerate(published):
        second_places = (25 - points) // 2
        for number, one in enumerate(rounds):
            won = Decimal(money) / 5
            rival = won + 1 if number < second_places else 0
            one.tables.append(
                table(**{str(index): won, f"a{index}": rival, f"b{index}": -won - rival})
            )
    rows = standings("52706413", rounds, terms("scoring=points"))
    assert [(row.total, row.money) for row in rows] == [(p, Decimal(m)) for p, m in published]


@pytest.mark.parametrize(
    ("words", "result", "expected"),
    [
        ("", table(a="-7.5", b="7.5", c=0), "1.b=7.5 2.c=0 3.a=-7.5"),
        ("scoring=points", table(a=-9, b=8, c=1), "1.b=5 2.c=3 3.a=1"),
        ("scoring=points", table(a=9, b=1, c=-2, d=-8), "1.a=5 2.b=4 3.c=2 4.d=1"),
        ("scoring=points", table(a=2, b=-1, c=-1), "1.a=5 2.b=2 2.c=2"),
        ("scoring=points", table(a=3, b=-1, c=-1, d=-1), "1.a=5 2.b=2.33 2.c=2.33 2.d=2.33"),
        ("scoring=points", table(a=-1, b=1), "1.b=5 2.a=1"),
        ("scoring=places", table(a=-9, b=8, c=1), "1.b=1 2.c=2 3.a=3"),
        ("scoring=places", table(a=-2, b=1, c=1), "1.b=1.50 1.c=1.50 3.a=3"),
    ],
)
def test_a_round_is_scored(words, result, expected):
    assert totals(words, [result]) == expected


def test_the_best_and_worst_round_are_dropped_from_the_third_on():
    rounds = [[table(a=won, b=-won)] for won in (100, -1, -5, -2)]
    assert totals("drop=extremes", *rounds[:2]) == "1.a=99 2.b=-99"
    assert totals("drop=extremes", *rounds) == "1.b=3 2.a=-3"
    best, _ = standings("ab", [PlayedRound(one) for one in rounds], terms("drop=extremes"))
    assert [one.dropped for one in best.rounds] == [True, False, True, False]


def test_a_tie_goes_by_money_or_by_all_rounds_and_then_the_last():
    two = [table(a=9, b=-9)], [table(a=-1, b=1)]
    assert totals("scoring=points ties=money", *two) == "1.a=6 2.b=6"
    assert totals("scoring=points ties=rounds", *two) == "1.b=6 2.a=6"
    assert totals("scoring=places ties=rounds", *two) == "1.b=3 2.a=3"
    three = [[table(a=won, b=-won)] for won in (9, 0, -1)]
    assert totals("drop=extremes ties=rounds", *three) == "1.a=0 2.b=0"


@pytest.mark.parametrize(
    ("scoring", "expected"),
    [
        ("money", "1.a=2 2.rests=0 2.late=0 4.b=-1 4.c=-1"),
        ("points", "1.a=5 2.rests=3 3.b=2 3.c=2 5.late=0"),
        ("places", "1.a=1 2.rests=2 3.b=2.50 3.c=2.50 5.late=4"),
    ],
)
def test_resting_scores_the_average_and_a_missed_round_nothing(scoring, expected):
    played = PlayedRound([table(a=2, b=-1, c=-1)], ["rests"])
    assert totals(f"scoring={scoring}", played, players=[*"abc", "rests", "late"]) == expected


def test_duplicate_counts_against_the_others_who_held_the_cards():
    tables = [
        dealt({"a": 8, "b": -4, "c": -4}),
        dealt({"d": 16, "e": -8, "f": -8}),
        dealt({"g": 20, "h": -10, "i": -10}),
    ]
    assert totals("duplicate=yes", tables) == (
        "1.g=8 2.b=5 2.c=5 4.d=2 5.e=-1 5.f=-1 7.h=-4 7.i=-4 9.a=-10"
    )


def test_a_four_is_compared_with_a_three_and_a_deal_played_once_counts_nothing():
    three = dealt({"a": 4, "b": -2, "c": -2}, {"b": 50, "c": -25, "a": -25})
    four = dealt({"d": 6, "e": -3, "f": -3, "g": 0})
    assert totals("duplicate=yes", [three, four]) == "1.d=2 2.b=1 3.c=1 4.g=0 5.e=-1 5.f=-1 7.a=-2"


def test_a_table_that_no_other_is_compared_with_counts_its_money():
    assert totals("duplicate=yes", [dealt({"a": 4, "b": -1, "c": -3})]) == "1.a=4 2.b=-1 3.c=-3"


@pytest.mark.parametrize(("words", "total"), [("", -1), ("duplicate=yes", -3)])
def test_a_correction_counts(words, total):
    corrected = dealt({"a": 2, "b": -1, "c": -1})._replace(corrections={"a": Decimal(-3)})
    played = PlayedRound([corrected, dealt({"d": 2, "e": -1, "f": -1})])
    (row,) = standings("a", [played], terms(words))
    assert (row.total, row.money) == (total, -1)


@settings(max_examples=20, deadline=None)
@given(st.integers(3, 400).filter(lambda count: count != 5), st.integers(0, 99))
def test_the_standings_are_a_recount_of_the_deals(count, seed):
    random, players = Random(seed), [str(number) for number in range(count)]
    recount, rounds = dict.fromkeys(players, 0), []
    for _ in range(3):
        rounds.append(PlayedRound([]))
        seating = seat_round(players, TableSizes(3, (3, 4)), SeatingMethod.RANDOM, [], random)
        for names in seating.tables:
            deals = []
            for _ in range(2):
                won, declarer = random.randint(-20, 20), random.choice(names[:3])
                deals.append(dict.fromkeys(names, -won) | {declarer: won * (len(names) - 1)})
                for name in names:
                    recount[name] += deals[-1][name]
            rounds[-1].tables.append(dealt(*deals))

    rows = standings(players, rounds, terms())
    assert {row.player: row.total for row in rows} == recount
    assert all(row.place == 1 + sum(won > row.total for won in recount.values()) for row in rows)
    for words, average in (("scoring=points", 9), ("duplicate=yes", 0)):
        in_all = sum(row.total for row in standings(players, rounds, terms(words)))
        assert abs(in_all / count - average) <= Decimal("0.015")
