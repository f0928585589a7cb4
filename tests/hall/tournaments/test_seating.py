from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from marias.games import Refusal
from marias.hall.tournaments.seating import TableSizes, seat_round
from marias.plugin import find_games
from marias.protocol.tournament_terms import SeatingMethod

RANDOM, FRESH, STANDINGS = SeatingMethod
THREES = TableSizes(3, (3, 4))


def sizes_of(name, *settings):
    game = find_games()[name].game
    return TableSizes.of(game, game.rules.parse(settings))


def field(count):
    return [f"p{number:03}" for number in range(count)]


def seated(count, rounds, method, sizes=THREES, seed=0):
    random, earlier = Random(seed), []
    for _ in range(rounds):
        earlier.append(seat_round(field(count), sizes, method, earlier, random))
    return earlier


def repeats(rounds):
    tables = (sorted(table) for one in rounds for table in one.tables)
    meetings = Counter(pair for table in tables for pair in combinations(table, 2))
    return meetings.total() - len(meetings)


def test_every_field_has_threes_and_as_few_fours_as_it_needs():
    sizes = sizes_of("voleny")
    for count in {*range(3, 401)} - {5}:
        fours = count % 3
        assert sizes.split(count) == [3] * (count // 3 - fours) + [4] * fours


@pytest.mark.parametrize(
    ("game", "count", "split"),
    [
        ("voleny seats=4", 9, [3, 3, 3]),
        ("voleny seats=4", 11, [3, 4, 4]),
        ("krizovy", 12, [4, 4, 4]),
        ("krizovy", 10, None),
        ("maumau", 1, None),
        ("maumau", 2, [2]),
        ("maumau", 6, [3, 3]),
        ("maumau seats=1", 4, [2, 2]),
        ("17und4", 9, [4, 5]),
        ("17und4 seats=2", 5, [2, 3]),
        ("17und4 seats=6", 7, [3, 4]),
    ],
)
def test_tables_are_as_near_to_the_usual_size_as_the_game_allows(game, count, split):
    assert sizes_of(*game.split()).split(count) == split


@pytest.mark.parametrize(
    ("game", "count", "cause"),
    [
        ("voleny", 5, "5 (a table seats 3, 4; 1 more needed)"),
        ("voleny", 0, "0 (a table seats 3, 4; 3 more needed)"),
        ("krizovy", 10, "10 (a table seats 4; 2 more needed)"),
    ],
)
def test_a_field_that_cannot_be_seated_is_refused_until_bots_fill_it(game, count, cause):
    sizes = sizes_of(game)
    with pytest.raises(Refusal) as refused:
        sizes.check(count)
    assert refused.value.detail == cause
    sizes.check(count + sizes.bots_needed(count))


@settings(max_examples=25, deadline=None)
@given(st.integers(3, 400), st.integers(1, 6), st.sampled_from(SeatingMethod), st.integers(0, 99))
@example(7, 7, FRESH, 0)
@example(14, 5, STANDINGS, 0)
@example(400, 6, STANDINGS, 0)
def test_everyone_has_one_seat_and_the_fours_are_shared_out(count, rounds, method, seed):
    at_fours = Counter(dict.fromkeys(field(count), 0))
    for one in seated(count, rounds, method, seed=seed):
        everyone = [player for table in (*one.tables, one.resting) for player in table]
        assert sorted(everyone) == field(count)
        assert len(one.resting) == (count == 5)
        at_fours.update(player for table in one.tables if len(table) == 4 for player in table)
        assert max(at_fours.values()) - min(at_fours.values()) <= 1


@settings(max_examples=20, deadline=None)
@given(st.integers(24, 400), st.sampled_from([FRESH, STANDINGS]), st.integers(0, 99))
def test_nobody_meets_twice_in_a_field_with_room(count, method, seed):
    assert repeats(seated(count, 6, method, seed=seed)) == 0


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("count", "rounds"), [(9, 4), (12, 4), (15, 5), (18, 6), (21, 7)])
def test_nobody_meets_twice_in_a_tight_field(count, rounds, seed):
    assert repeats(seated(count, rounds, FRESH, seed=seed)) == 0


def test_sixteen_at_fours_all_meet_once_in_five_rounds():
    assert repeats(seated(16, 5, FRESH, sizes_of("krizovy"))) == 0


def test_repeats_that_must_be_are_as_few_as_can_be():
    # Each of the two new threes has to take two players from one old table.
    assert repeats(seated(6, 2, FRESH)) == 2


def test_a_plain_draw_does_not_mind_repeats():
    assert repeats(seated(12, 4, RANDOM)) > 0


def test_the_leaders_sit_together_unless_they_have_met():
    first = seated(60, 1, STANDINGS)
    assert sorted(first[0].tables[0]) != field(3)
    winners_first = [table[place] for place in range(3) for table in first[0].tables]
    second = seat_round(winners_first, THREES, STANDINGS, first, Random(0))
    assert [set(table) for table in second.tables] == [
        set(winners_first[start : start + 3]) for start in range(0, 60, 3)
    ]

    third = seat_round(winners_first, THREES, STANDINGS, [second], Random(0))
    assert repeats([second, third]) == 0
    for number, table in enumerate(third.tables):
        assert all(abs(winners_first.index(player) // 3 - number) <= 3 for player in table)


@pytest.mark.parametrize("method", SeatingMethod)
def test_those_left_over_take_turns_at_resting(method):
    rounds = seated(6, 3, method, sizes_of("krizovy"))
    assert sorted(player for one in rounds for player in one.resting) == field(6)


def test_too_few_for_one_table_all_rest():
    (only,) = seated(2, 1, FRESH)
    assert (only.tables, sorted(only.resting)) == ((), field(2))
