import pytest

from marias.text.card_names import named_card

NAMES = ("kráľ (guľa)", "eso (guľa)", "eso (červeň)", "sedma (žaludy)", "ace of hearts")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "kráľ (guľa)") for typed in ("guľový kráľ", "KRAL gula", "guľového kráľa")),
        *((typed, "eso (červeň)") for typed in ("červené eso", "eso, cerven", "červeňové eso")),
        ("žaludskou sedmu", "sedma (žaludy)"),
        ("heart ace", "ace of hearts"),
    ],
)
def test_a_card_is_known_by_its_words_in_any_order_and_form(typed, meant):
    assert named_card(typed, NAMES) == meant


@pytest.mark.parametrize("typed", ["", "eso", "guľa", "eso eso", "zelené eso", "nie guľové eso"])
def test_anything_else_names_no_card(typed):
    assert named_card(typed, NAMES) is None


def test_words_that_fit_two_cards_name_neither():
    assert named_card("redder ace", ["ace (red)", "ace (redder)"]) is None
