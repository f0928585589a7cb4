from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from marias.learning.practice import MAX_LINES, Schedule, shipped
from marias.protocol.content import MAX_CLIENT_LINE
from marias.protocol.replies import DealListed

TODAY = 740_000
FIRST, SECOND, THIRD = STOCK = shipped()[:3]


def own(puzzle):
    return replace(puzzle, given=puzzle.runner_up.text)


def with_mistakes(*puzzles):
    return Schedule.read(f"mistake {own(puzzle).word()}" for puzzle in puzzles)


def test_a_missed_position_returns_after_ever_longer_pauses_until_it_is_learnt():
    schedule, returns = Schedule().after(FIRST, right=False, today=TODAY), []
    for day in range(TODAY, TODAY + 100):
        schedule = Schedule.read(schedule.lines())
        if next(schedule.in_turn(STOCK, day)) == FIRST:
            returns.append(day - TODAY)
            schedule = schedule.after(FIRST, right=True, today=day)
    assert returns == [0, 1, 4, 11, 32]


def test_a_miss_begins_the_pauses_afresh():
    schedule = Schedule()
    for day, right in enumerate((False, True, True, False, True)):
        schedule = schedule.after(FIRST, right, TODAY + day)
    assert schedule.marks[FIRST.id] == (1, TODAY + 5)


def test_own_mistakes_come_first_then_missed_ones_then_new_ones_and_last_the_learnt():
    older, newer = shipped()[3:5]
    schedule = with_mistakes(older, newer).after(FIRST, True, TODAY).after(THIRD, False, TODAY)
    assert list(schedule.in_turn(STOCK, TODAY)) == [own(newer), own(older), THIRD, SECOND, FIRST]
    assert schedule.summary(TODAY) == "3 missed positions are due today."


def test_a_learnt_mistake_does_not_come_back_with_another_review_of_its_deal():
    schedule = with_mistakes(FIRST)
    found = schedule.lines()
    for day in (0, 1, 4, 11, 32):
        assert schedule.mistakes
        schedule = schedule.after(own(FIRST), True, TODAY + day)
    assert Schedule.read([*schedule.lines(), *found]).mistakes == {}


def test_a_clock_that_was_years_ahead_hides_nothing():
    schedule = Schedule().after(FIRST, False, TODAY + 900).after(FIRST, True, TODAY + 900)
    assert next(schedule.in_turn(STOCK, TODAY)) == FIRST


def test_a_full_schedule_keeps_the_newest_and_fits_the_lines_of_a_client():
    marks = " ".join(f"{number:08x}:1:{TODAY}" for number in range(1000))
    deals = " ".join(f"{number:080x}" for number in range(100))
    mistakes = [f"mistake {own(puzzle).word()}" for puzzle in shipped()[:60]]
    schedule = Schedule.read([f"marks {marks}", f"reviewed {deals}", *mistakes])
    assert list(schedule.mistakes) == [puzzle.id for puzzle in shipped()[10:60]]
    assert (len(schedule.marks), len(schedule.reviewed)) == (600, 60)
    lines = schedule.lines()
    assert len(lines) <= MAX_LINES
    assert max(map(len, lines)) <= MAX_CLIENT_LINE - 70
    assert Schedule.read(lines) == schedule


def test_lines_appended_for_years_cost_neither_the_marks_nor_the_newest_mistake():
    stored = Schedule().after(FIRST, False, TODAY).lines()
    appended = [*(f"reviewed {n:016x}" for n in range(5000)), *with_mistakes(SECOND).lines()]
    schedule = Schedule.read([*stored, *appended])
    assert list(schedule.in_turn([FIRST], TODAY)) == [own(SECOND), FIRST]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(["mistake 1.", "marks ", "reviewed ", ""]), st.text())))
def test_a_line_that_cannot_be_read_costs_only_itself(junk):
    lines = [f" {line}\r\n" for line in with_mistakes(FIRST).lines()]
    assert Schedule.read([*map("".join, junk), *lines]).mistakes == {FIRST.id: own(FIRST)}


def test_a_search_takes_the_newest_deals_of_marias_that_were_not_reviewed():
    games = ["maumau", *["voleny", "krizovy"] * 5]
    deals = [DealListed(f"d{number}", 0, game, "-", ()) for number, game in enumerate(games)]
    assert Schedule.read(["reviewed d2"]).to_review(deals) == ["d1", "d3", "d4", "d5", "d6"]
