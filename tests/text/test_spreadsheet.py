import io

import pytest

from marias.text.spreadsheet import CsvWriter, UserText


def written(cell):
    file = io.BytesIO()
    CsvWriter(file, ["heading"]).write([cell])
    return file.getvalue().decode().splitlines()[1]


@pytest.mark.parametrize(
    "name",
    ["007", "1-2", "1.5", "1e5", "=A1", "+A1", "-A1", "@A1", "'x", "Pravda", "Mai-5", "Leden2020"],
)
def test_a_name_that_a_spreadsheet_would_interpret_is_marked_as_text(name):
    assert written(UserText(name)) == f"'{name}"


@pytest.mark.parametrize("name", ["Jiří", "Mai", "robot-12", "Karel2"])
def test_other_names_are_left_alone(name):
    assert written(UserText(name)) == name


def test_an_id_is_marked_only_if_it_looks_like_a_number():
    ids = ["0012345678901234", "12345678901234e5", "12345678901234f5", "17und4"]
    assert [written(each)[0] == "'" for each in ids] == [True, True, False, False]
