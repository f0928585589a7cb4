import pytest

from marias.bots.voleny import play_voleny
from marias.games.marias_core.answers import Discard, Double, NameGame, NameHigherGame, PickTrump
from marias.games.marias_core.contract import Flek, GameType, HigherGame
from marias.games.voleny import VOLENY
from marias.games.voleny.messages import Colour, PickBlind, SayColour
from tests.bots.positions import Position, card, cards, hand

GOOD, BAD = SayColour(Colour.GOOD), SayColour(Colour.BAD)


def dealt(forhont=None, middle=None, settings=()):
    return Position(VOLENY, play_voleny, [forhont, middle, None], settings)


def in_kule(forhont, middle=None, settings=()):
    """The forhont has picked the first kule of the hand, and is to discard."""
    twelve = sorted(hand(forhont), key=lambda c: c.suit != "kule")
    return dealt(twelve, middle, settings).say(PickTrump(twelve[0]))


def named(forhont, middle=None, game=None, settings=()):
    """The bot has discarded, and the contract is named if one is given."""
    position = in_kule(forhont, middle, settings)
    position.say(position.choice(), GOOD, GOOD)
    return position.say(NameGame(game)) if game else position


def test_it_picks_its_long_suit_and_shows_a_card_that_tells_nothing():
    assert dealt(cards("cA k7 k9 kK kQ zA zX")).choice() == PickTrump(card("k9"))


def test_it_prefers_a_marriage_to_three_low_cards():
    assert dealt(cards("c8 c9 cJ zK zQ kA l7")).choice().card.suit == "zaludy"


def test_it_picks_blind_from_seven_cards_with_no_promise():
    assert dealt(cards("c8 c9 k8 kJ z9 zJ lA")).choice() == PickBlind()


def test_it_discards_to_make_a_void():
    assert in_kule("A98 AXJ98 J8 A8").choice() == Discard(*cards("zJ z8"))


def test_it_discards_neither_a_marriage_nor_the_guard_of_a_ten():
    assert set(in_kule("X8 AJ98 KQ AJ98").choice().cards) < set(cards("lJ l9 l8"))


@pytest.mark.parametrize(
    ("twelve", "game"),
    [
        ("A98 K987 J98 Q8", GameType.NORMAL),
        ("KQ8 KQ9 J98 XJ8", GameType.NORMAL),
        ("A98 AKJ987 J8 A", GameType.SEDMA),
        ("AX AXKQ98 J8 A8", GameType.STO),
        ("AX AXKQ97 J8 A8", GameType.STO_SEDMA),
    ],
)
def test_it_names_what_the_hand_bears_and_no_more(twelve, game):
    assert named(twelve).choice() == NameGame(game)


@pytest.mark.parametrize(
    ("twelve", "game", "talon"),
    [
        ("987 987 A87 K87", HigherGame.BETL, "zA lK"),
        ("AKQJ AKQ AK8 A7", HigherGame.DURCH, "z8 l7"),
    ],
)
def test_the_forhont_turns_to_a_higher_game_and_discards_for_it(twelve, game, talon):
    position = in_kule(twelve)
    assert position.choice() == BAD
    assert position.say(BAD).choice() == Discard(*cards(talon))
    assert position.say(position.choice()).choice() == NameHigherGame(game)


@pytest.mark.parametrize(
    ("ten", "colour"), [("987 87 987 87", BAD), ("AKQJ - AKQ AKQ", BAD), ("K97 J8 A87 Q8", GOOD)]
)
def test_a_defender_takes_over_only_with_a_betl_or_a_durch_in_hand(ten, colour):
    position = dealt(middle=ten).until("barva")
    assert position.choice() == colour


def test_a_betl_hand_does_not_take_a_betl_over():
    position = dealt(middle="987 87 987 87").say(BAD).until("barva")
    assert position.choice() == GOOD


def test_a_defender_with_trumps_and_sharp_cards_doubles_and_a_weak_one_does_not():
    forhont = "K97 J987 J98 Q7"
    assert named(forhont, "AX AXK AQ AK8", GameType.NORMAL).choice().flek is Flek.HRA
    assert named(forhont, "QJ8 Q K7 KJ98", GameType.NORMAL).choice().flek is Flek.NO


def test_a_defender_with_long_trumps_doubles_the_seven():
    answer = named("A97 J987 J98 A7", "QJ8 AXKQ 7 98", GameType.SEDMA).choice()
    assert answer.flek in (Flek.SEDMA, Flek.BOTH)


def test_a_defender_with_the_seven_and_most_trumps_announces_it():
    answer = named("A97 98 AJ98 AQ7", "QJ8 AXKJ7 7 9", GameType.NORMAL).choice()
    assert answer == NameGame(GameType.SEDMA)


def test_a_defender_with_the_forty_and_sharp_cards_doubles_a_sto():
    forhont = "A8 AXJ98 AX8 KQ"
    assert named(forhont, "XK KQ7 Q9 AX7", GameType.STO).choice().flek is Flek.HRA
    assert named(forhont, "J97 7 J97 987", GameType.STO).choice().flek is Flek.NO


@pytest.mark.parametrize(
    ("twelve", "reply"), [("AX AXKJ98 J8 A8", Flek.HRA), ("A98 K987 J98 Q8", Flek.NO)]
)
def test_only_a_strong_declarer_answers_a_flek_with_re(twelve, reply):
    position = named(twelve, game=GameType.NORMAL).say(Double(Flek.HRA))
    assert position.say(Double(Flek.NO)).choice() == Double(reply)


def test_even_a_strong_hand_stops_doubling_against_an_opponent_who_never_does():
    position = named("A98 AXKQ8 J8 A8", game=GameType.NORMAL).say(Double(Flek.HRA), Double(Flek.NO))
    while position.choice() == Double(Flek.HRA):
        position.say(Double(Flek.HRA), Double(Flek.HRA))
    assert 1 < position.view.contract.main.fleks < 8
