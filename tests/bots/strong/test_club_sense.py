"""Positions in which a club player would laugh at the wrong answer."""

from random import Random

import pytest

from marias.bots.strong import advise_licitovany, strong_licitovany
from marias.bots.strong.expert import explain
from marias.games import Suit
from marias.games.licitovany import LICITOVANY
from marias.games.licitovany.messages import Raise
from marias.games.marias_core.answers import Discard, Double, NameGame, NameHigherGame, Pass
from marias.games.marias_core.contract import Flek, GameType, HigherGame
from tests.bots.positions import Position, card, cards
from tests.bots.strong.test_choices import BAD, GOOD, advice, picked, voleny

HRA, SEDMA, STO, STO_SEDMA = map(NameGame, GameType)
NO, FLEK = Double(Flek.NO), Double(Flek.HRA)


def naming(forhont, trump, talon, settings=()):
    return picked(forhont, trump, settings=settings).say(Discard(*cards(talon))).until("gameType")


@pytest.mark.parametrize("settings", [[], ["preset=club"], ["play=always"]])
def test_seven_trumps_are_not_a_plain_hra(settings):
    position = naming("98 AKQJ987 A8 9", "k8", "c9 c8", settings)
    assert position.choice() in (SEDMA, STO_SEDMA)


def test_a_plain_hra_is_not_promised_a_flek_that_will_not_come():
    values = advice(naming("AKQ7 987 J AKQ9", "c7", "k9 zJ"))
    assert values[HRA] < 25


def test_a_defender_with_four_esa_a_ten_and_a_marriage_doubles():
    assert picked("- J9 - -", "k9", "AX A8 AKQ A98").until("vys").choice().bold


@pytest.mark.parametrize(
    ("forhont", "trump"), [("J98 K8 AX9 AQ98", "kK"), ("AQ9 AKJ8 X9 KJ8", "k8")]
)
def test_it_lays_no_trump_in_the_talon(forhont, trump):
    discard = picked(forhont, trump).choice()
    assert all(card.suit is not Suit.KULE for card in discard.cards)


def test_a_hand_without_three_sevens_takes_no_game_over():
    assert voleny(None, "Q8 J98 97 J98").until("barva").choice() == GOOD


def test_a_betl_full_of_holes_is_expected_to_fail():
    position = voleny("AKQ8 J98 97 J98").say(BAD, Discard(*cards("cA cK")))
    outlook = explain(position.view, position.deal.question, Random(0)).outlooks
    betl = outlook[NameHigherGame(HigherGame.BETL)]
    assert betl.parts["betl"] < 0.4
    assert betl.money < -4


def auction_won(forhont, talon, left=None):
    return Position(LICITOVANY, strong_licitovany, [forhont, left, None, talon]).say(Pass(), Pass())


def test_a_doubled_betl_with_a_hole_gets_no_re():
    position = auction_won("Q8 J98 97 J98", "AK - - -").say(Raise(7, None, None))
    position.say(Discard(*cards("cA cK")), NO, FLEK)
    assert position.view.seat == 0
    values = advise_licitovany(position.view, position.deal.question, Random(0))
    assert values[FLEK] < values[NO] < 0


def test_a_defender_without_trumps_does_not_double_dve_sedmy():
    position = auction_won("- AXK987 AX87 -", "98 - - -", left="AXKQ - J AXKQJ")
    position.say(Raise(9, Suit.KULE, Suit.ZALUDY), Discard(*cards("c9 c8")))
    assert position.choice() == NO


def test_a_hopeless_dve_sedmy_is_valued():
    position = auction_won("AX9 KQ7 J87 A", "- - - 98")
    values = advise_licitovany(position.view, position.deal.question, Random(0))
    assert values[Raise(9, Suit.KULE, Suit.ZALUDY)] < max(values.values()) - 60


@pytest.mark.parametrize("alone", [False, True])
def test_a_discard_that_breaks_both_marriages_is_valued(alone):
    position = picked("98 AXKQ97 AKQ A", "k9")
    good, bad = Discard(*cards("c9 c8")), Discard(card("kK"), card("zK"))
    question = position.deal.question
    question = question._replace(answers=(bad, good)) if alone else question
    outlooks = explain(position.view, question, Random(0)).outlooks
    assert outlooks[bad].money < outlooks[good].money - 15
    assert outlooks[bad].points < outlooks[good].points - 50


def test_the_price_of_a_betl_decides_a_takeover():
    def gain(price):
        position = voleny(None, "987 987 K7 87", settings=[f"betl={price}"]).until("barva")
        values = advice(position)
        return values[BAD] - values[GOOD]

    assert gain(30) > gain(5) + 20
