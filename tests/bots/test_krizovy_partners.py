import pytest

from marias.bots.krizovy import PartnershipMemory, play_krizovy
from marias.games import Rank
from marias.games.krizovy import KRIZOVY
from marias.games.krizovy.messages import Call, TakeOver
from marias.games.marias_core.answers import Double, NameGame, Pass, PickTrump
from marias.games.marias_core.contract import Flek, GameType, HigherGame
from tests.bots.positions import Position, card, cards

NO = Double(Flek.NO)


def dealt(*hands):
    filled = [*hands, *[None] * (4 - len(hands))]
    return Position(KRIZOVY, play_krizovy, filled, ["play=always"])


def called_eso_of_kule(*hands):
    """The forhont's eight cards start with a kule."""
    forhont = cards(hands[0])
    return dealt(forhont, *hands[1:]).say(PickTrump(forhont[0]), Call(Rank.ESO)).until("vys")


@pytest.mark.parametrize(
    ("packet", "rank"),
    [("k8 kK zA l7", Rank.ESO), ("k8 kA zA l7", Rank.TEN), ("kA kX k8 l7", Rank.KRAL)],
)
def test_it_calls_the_best_trump_that_it_lacks(packet, rank):
    position = dealt(cards(packet))
    assert position.choice().card.suit == "kule"
    assert position.say(position.choice()).choice() == Call(rank)


def test_with_four_trumps_to_the_eso_it_calls_its_own_card():
    assert dealt(cards("kA kX k9 k8")).until("call").choice() == Call(Rank.ESO)


@pytest.mark.parametrize(
    ("eight", "answer"),
    [
        ("87 87 987 7", TakeOver(HigherGame.BETL)),
        ("AKQ AK AK A", TakeOver(HigherGame.DURCH)),
        ("K7 A8 Q9 J7", Pass()),
    ],
)
def test_it_plays_a_higher_game_only_with_the_hand_for_it(eight, answer):
    assert dealt(None, eight).until("higher").say(Pass()).choice() == answer


HANDS = "k8 k9 kJ c7 c8 z7 l7 l8", "AK9 X7 98 9", "QJ AK KQJ J", "X Q AX AXKQ"


def test_the_holder_of_the_called_card_knows_the_sides_and_the_others_guess():
    position = called_eso_of_kule(*HANDS).until("put")
    forhont, defender, partner, _ = (PartnershipMemory(view).allies() for view in position.views)
    assert partner == {0: 1, 1: 0, 2: 1, 3: 0}
    assert forhont == pytest.approx({0: 1, 1: 1 / 3, 2: 1 / 3, 3: 1 / 3})
    assert defender[0] == 0
    assert 0.5 < defender[2] == defender[3] < 1


def test_a_player_who_doubles_is_no_longer_taken_for_the_partner():
    position = called_eso_of_kule(*HANDS).say(NO, Double(Flek.HRA)).until("put")
    assert PartnershipMemory(position.view).allies() == pytest.approx({0: 1, 1: 0, 2: 0.5, 3: 0.5})


def test_a_player_who_did_not_beat_a_trump_lacks_the_called_eso():
    position = called_eso_of_kule("kK k9 kJ c7 c8 z7 l7 l8", "AK9 87 98 9", "QJ AX KQJ J")
    allies = PartnershipMemory(position.put("kK k7 kX kQ").views[0]).allies()
    assert (allies[1], allies[2], allies[3]) == pytest.approx((0, 1, 0))


def test_the_secret_partner_smears_to_the_forhonts_trick():
    hands = "k8 k9 kJ cA c8 z7 l7 l8", "K9 X7 AX98 -", "QJ KQ KQJ J", "X7 A - AXKQ9"
    assert called_eso_of_kule(*hands).put("cA c9 cJ").choice().card == card("cX")


def test_a_defender_does_not_smear_to_the_forhonts_trick():
    hands = "k8 k9 kJ cA c8 z7 l7 l8", "K9 X7 AX98 -", "QJ AQ KQJ J", "X7 K - AXKQ9"
    assert called_eso_of_kule(*hands).put("cA c9 cJ").choice().card == card("c7")


def test_a_forhont_with_the_forty_and_sharp_cards_announces_a_sto():
    position = called_eso_of_kule("k8 kK kQ kX cA cX zA l8")
    assert position.choice() == NameGame(GameType.STO)


def test_the_defence_of_a_betl_reads_the_open_hands():
    hands = "- 9 987 J987", "987 A87 AK -", "AKQ KQJ QJ -", "JX X X AKQX"
    position = dealt(*hands).until("higher").say(TakeOver(HigherGame.BETL)).put("k9 kA kJ kX c7")
    odds = PartnershipMemory(position.view).odds
    assert odds[0][card("lJ")] == odds[3][card("lX")] == pytest.approx(1)
