from random import Random

import pytest

from marias.bots.strong import advise_voleny, strong_krizovy, strong_licitovany, strong_voleny
from marias.games import Rank, Suit
from marias.games.krizovy import KRIZOVY
from marias.games.krizovy.messages import Call, TakeOver
from marias.games.licitovany import LICITOVANY
from marias.games.licitovany.messages import Bid
from marias.games.marias_core.answers import (
    Discard,
    Double,
    NameGame,
    NameHigherGame,
    Pass,
    PickTrump,
    Put,
)
from marias.games.marias_core.contract import Flek, GameType, HigherGame
from marias.games.voleny import VOLENY
from marias.games.voleny.messages import Colour, SayColour
from tests.bots.positions import Position, card, cards, hand

GOOD, BAD = SayColour(Colour.GOOD), SayColour(Colour.BAD)


def voleny(*hands, settings=()):
    return Position(VOLENY, strong_voleny, [*hands, None, None][:3], settings)


def picked(forhont, trump, *others, settings=()):
    packet = sorted(hand(forhont), key=lambda own: own != card(trump))
    return voleny(packet, *others, settings=settings).say(PickTrump(card(trump)))


def advice(position):
    return advise_voleny(position.view, position.deal.question, Random(0))


def test_it_picks_its_long_suit():
    assert voleny("7 AXKQ9 8 -").choice().card.suit is Suit.KULE


def test_it_discards_a_short_suit_and_keeps_its_marriages():
    assert picked("98 AXKQ97 AKQ A", "k9").choice() == Discard(*cards("c9 c8"))


def naming(forhont):
    return picked(forhont, "k9").say(Discard(*cards("c9 c8"))).until("gameType")


def test_a_sure_sedma_adds_its_price_to_a_sure_sto():
    values = advice(naming("98 AXKQJ97 AX A"))
    sto, sto_sedma = values[NameGame(GameType.STO)], values[NameGame(GameType.STO_SEDMA)]
    assert 2 * 16 + 2 <= sto < 2 * 16 + 6  # A rash flek comes now and then.
    assert sto_sedma == pytest.approx(sto + 2, abs=1.5)


def test_it_announces_no_sto_that_the_hand_cannot_make():
    assert naming("98 KQ98 J98 J98").choice() == NameGame(GameType.NORMAL)


def test_a_sure_contract_is_worth_its_price_from_everyone_who_pays():
    def value(seats):
        position = picked("AKQ AKQJ AKQ 87", "kJ", settings=[f"seats={seats}", "durch=30"])
        position.say(BAD, Discard(*cards("l8 l7")))
        return advice(position)[NameHigherGame(HigherGame.DURCH)]

    assert 50 < value(3) < 90  # A rash flek comes now and then.
    assert value(4) == pytest.approx(1.5 * value(3), rel=0.15)


@pytest.mark.parametrize(("own", "colour"), [("987 987 87 87", BAD), ("AJ9 X9 KJ QJ9", GOOD)])
def test_it_takes_the_game_over_only_with_the_hand_for_it(own, colour):
    assert voleny(None, own).until("barva").choice() == colour


@pytest.mark.parametrize(("own", "doubles"), [("AX AXKQ AX A7", True), ("J987 8 987 87", False)])
def test_a_defender_raises_only_with_good_cards(own, doubles):
    position = picked("- J9 - -", "k9", own).until("vys")
    assert position.choice().bold == doubles


def test_it_does_not_answer_a_flek_with_a_poor_hand():
    position = picked("J98 987 J98 J98", "k9").until("vys").say(Double(Flek.HRA), Double(Flek.NO))
    assert position.choice() == Double(Flek.NO)


def test_a_defender_gives_a_ten_to_the_partners_trick():
    defenders = "AXKQ A AK KQJ", "- - XJ987 AX987"
    position = picked("J987 XKQJ987 Q -", "k9", *defenders, settings=["play=always"])
    position.say(Discard(*cards("c8 c7"))).put("k9 kA")
    assert position.choice() in {Put(card("zX")), Put(card("lX")), Put(card("lA"))}


def test_a_betl_is_opened_with_the_one_dangerous_card():
    position = voleny("987AK 987 987 Q").say(BAD, Discard(*cards("cA cK")))
    assert position.say(NameHigherGame(HigherGame.BETL)).until("put").choice() == Put(card("lQ"))


@pytest.mark.parametrize(("own", "call"), [("A AXKQJ7 AX A", Bid(1)), ("KJ8 QX9 J8 K9", Pass())])
def test_in_an_auction_it_bids_only_with_a_contract_in_sight(own, call):
    assert Position(LICITOVANY, strong_licitovany, [None, None, own, None]).choice() == call


def test_it_calls_the_eso_that_it_lacks():
    position = Position(KRIZOVY, strong_krizovy, ["- XKQ 8 -", None, None, None])
    assert position.say(PickTrump(card("kQ"))).choice() == Call(Rank.ESO)


def test_it_plays_a_sure_durch_against_three():
    position = Position(KRIZOVY, strong_krizovy, [None, "AK AK AK AK", None, None])
    assert position.until("higher").say(Pass()).choice() == TakeOver(HigherGame.DURCH)
