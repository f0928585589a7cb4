import pytest

from marias.bots.licitovany import play_licitovany
from marias.games import Suit
from marias.games.licitovany import LICITOVANY
from marias.games.licitovany.messages import Announce, Bid, Fold, Hold, Raise
from marias.games.marias_core.answers import Pass
from marias.games.marias_core.contract import Flek
from tests.bots.positions import Position, cards

KULE, ZALUDY = Suit.KULE, Suit.ZALUDY
NOTHING = "K98 Q8 X97 J8"
TWO_SEVENS = "- AXK987 AX87 -"


def dealt(forhont=None, middle=None, dealer=None, talon=None):
    return Position(LICITOVANY, play_licitovany, [forhont, middle, dealer, talon and cards(talon)])


def highest_rung_held(ten):
    position, rung = dealt(ten), 0
    while rung < 12 and position.say(Bid(rung + 1)).choice() == Hold():
        position.say(Hold())
        rung += 1
    return rung


def test_it_passes_with_nothing_and_opens_at_the_lowest_rung_with_a_good_hand():
    assert dealt(dealer=NOTHING).choice() == Pass()
    assert dealt(dealer="A AXKQ97 A8 A").choice() == Bid(1)


@pytest.mark.parametrize(
    ("ten", "rung"),
    [
        (NOTHING, 0),
        ("A8 AKJ97 A9 A", 1),
        ("AX AXKQ8 A9 A", 4),
        ("AXKQ97 A8 A9 -", 6),
        ("987 87 987 87", 7),
        ("AKQJ AK AK AK", 8),
    ],
)
def test_it_holds_as_high_as_its_hand_goes(ten, rung):
    assert highest_rung_held(ten) == rung


def test_it_goes_beyond_a_durch_with_two_long_suits_and_their_sevens():
    assert highest_rung_held(TWO_SEVENS) >= 9


@pytest.mark.parametrize(
    ("ten", "talon", "answer"),
    [
        ("K98 Q8 XJ9 J8", "kJ lK", Fold()),
        ("A8 AKJ97 A9 A", "l8 c9", Announce(1, KULE)),
        ("AX AXKQ8 A9 A", "k9 l8", Raise(3, KULE)),
        ("987 87 987 87", "kA lK", Raise(7)),
        (TWO_SEVENS, "c8 l9", Raise(9, KULE, ZALUDY)),
    ],
)
def test_a_forhont_left_with_the_first_rung_announces_what_the_talon_allows(ten, talon, answer):
    assert dealt(ten, talon=talon).until("announce").choice() == answer


def test_it_discards_for_dve_sedmy_and_makes_them():
    position = dealt(TWO_SEVENS, "AXK Q KQ AXKQ", talon="c8 l9").until("announce")
    position.say(Raise(9, KULE, ZALUDY))
    assert position.choice().cards == cards("c8 l9")
    assert position.bots_finish().payments[0] > 0


@pytest.mark.parametrize(
    ("ten", "flek"), [("AXK - KQJ9 AXK", Flek.HRA), ("AXK Q KQ AXKQ", Flek.NO)]
)
def test_a_defender_doubles_dve_sedmy_with_four_helpers(ten, flek):
    position = dealt(TWO_SEVENS, ten, talon="c8 l9").until("announce").say(Raise(9, KULE, ZALUDY))
    assert position.until("vys").choice().flek is flek
