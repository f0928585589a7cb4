import pytest

from marias.admin.display import shown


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


def test_a_cell_cannot_forge_a_row():
    assert shown([{"name": "a\nb"}]) == "name\nab"


@pytest.mark.parametrize("value", [[], {}, [{}], {1: 2}, [{"a": 1}, {"b": 2}], [{"a": 1}, 2], 0])
def test_anything_else_is_shown_as_python(value):
    assert shown(value) == repr(value)
