import copy
import pickle
import weakref

from marias.games import PACK, Answer, Suit
from marias.games.marias_core.answers import Cut, Discard


class Wish(Answer, form="wish {suit}"):
    suit: Suit


def test_equal_answers_are_one_object_however_they_are_made():
    discard = Discard(PACK[0], PACK[1])
    assert Discard(second=PACK[0], first=PACK[1]) is discard
    assert copy.deepcopy(discard) is discard
    assert pickle.loads(pickle.dumps(discard)) is discard
    assert Cut(99) is Cut(30) is not Cut(29)


def test_a_plain_string_never_stands_in_for_a_suit():
    plain = Wish("kule")
    assert Wish(Suit.KULE).suit is Suit.KULE is not plain.suit


def test_an_answer_that_nobody_holds_is_forgotten():
    answer = weakref.ref(Wish(Suit.ZELENE))
    assert answer() is None
