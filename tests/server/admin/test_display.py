import pytest
from hypothesis import given
from hypothesis import strategies as st

from marias.server.admin.display import shown
from marias.server.admin.layout import WindowSize, columns_taken


def test_like_records_are_a_table_whose_columns_line_up():
    rows = [
        {"name": "Jir\u030ci\u0301", "table": None, "friends": ["a", "b"]},
        {"name": "日本語", "table": 12, "friends": []},
    ]
    assert shown(rows).split("\n") == [
        "name    table  friends",
        "Jir\u030ci\u0301    -      a, b",
        "日本語  12     -",
    ]


def test_one_record_is_a_line_for_each_field():
    assert shown({"players": 3, "up": "1:00"}) == "players  3\nup       1:00"


def test_a_table_or_lines_within_a_record_stand_under_their_name():
    record = {"story": ["a b", "c"], "rules": {"x": 1, "y": 2}, "seats": [{"seat": 0}]}
    assert shown(record) == "story\n  a b\n  c\n\nrules  x=1 y=2\n\nseats\n  seat\n  0"


def test_a_wide_table_wraps_its_widest_cells_but_only_on_a_terminal():
    rows = [{"id": 1, "players": ["Anna", "Bohuslav", "Cyril", "Dana"], "seats": 4}]
    assert len(shown(rows).split("\n")) == 2
    assert shown(rows, WindowSize(27, 24)).split("\n") == [
        "id  players           seats",
        "1   Anna, Bohuslav,   4",
        "    Cyril, Dana",
    ]


def test_a_table_that_cannot_fit_is_shown_row_by_row():
    rows = [{"name": "Anna", "state": "watching", "address": "::1"}]
    assert (
        shown(rows, WindowSize(20, 24)) == "-------\nname     Anna\nstate    watching\naddress  ::1"
    )


def test_every_screenful_of_a_long_table_has_the_heading():
    lines = shown([{"number": n} for n in range(100)], WindowSize(80, 24)).split("\n")
    assert [line for line in lines if line.isdigit()] == list(map(str, range(100)))
    assert all("number" in lines[start : start + 22] for start in range(len(lines) - 22))
    assert lines[-1] == "(100 rows)"


@given(st.lists(st.sampled_from("ab 日r\u030c"), min_size=20).map("".join), st.integers(20, 60))
def test_wrapping_loses_nothing_and_stays_in_the_window(text, columns):
    lines = shown([{"n": 1, "text": text}], WindowSize(columns, 100)).split("\n")
    assert max(map(columns_taken, lines)) <= columns
    assert "".join(lines[1:]).replace(" ", "") == "1" + text.replace(" ", "")


def test_a_cell_cannot_forge_a_row():
    assert shown([{"name": "a\nb"}]) == "name\nab"


@pytest.mark.parametrize("value", [[], {}, [{}], {1: 2}, [{"a": 1}, {"b": 2}], [{"a": 1}, 2], 0])
def test_anything_else_is_shown_as_python(value):
    assert shown(value) == repr(value)
