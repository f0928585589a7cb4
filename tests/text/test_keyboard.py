import pytest

from marias.text.keyboard import as_digits


@pytest.mark.parametrize("row", ["+ěščřžýáíé", "+ľščťžýáíé", "1234567890"])
def test_the_top_row_of_a_keyboard_is_its_digits(row):
    assert as_digits(row) == "1234567890"


def test_other_keys_stay_as_they_are():
    assert as_digits("page up") == "page up"
