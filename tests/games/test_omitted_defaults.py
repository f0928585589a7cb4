"""An option added to a released game is written only where it is used."""

from dataclasses import dataclass

import pytest

from marias.games import Choice, Number, Rules, option


@dataclass(frozen=True)
class Grown(Rules):
    presets = {"dear": {"price": 5}}  # noqa: RUF012

    preset: str = option("plain", Choice("plain", "dear"), "Preset")
    price: int = option(1, Number(1, 9), "Price", omit_default=True)
    seats: int = option(3, Number(3, 4), "Seats")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("", "preset=plain seats=3"),
        ("price=1", "preset=plain seats=3"),
        ("price=2", "preset=plain seats=3 price=2"),
        ("preset=dear", "preset=dear seats=3 price=5"),
        ("preset=dear price=1", "preset=dear seats=3 price=1"),
    ],
)
def test_it_is_left_out_only_where_that_reads_back_the_same(typed, written):
    rules = Grown.parse(typed.split())
    assert " ".join(rules.settings()) == written
    assert Grown.parse(written.split()) == rules


def test_all_settings_follow_the_declared_options():
    assert Grown().all_settings() == ("preset=plain", "seats=3", "price=1")
    assert list(Grown.declared()) == ["preset", "seats", "price"]
