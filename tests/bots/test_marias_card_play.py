"""The card play that all variants share, shown in volený. Kule are trumps."""

import pytest

from marias.bots.marias_core.memory import Memory
from marias.bots.voleny import play_voleny
from marias.games.marias_core.answers import Discard, NameGame, NameHigherGame, PickTrump
from marias.games.marias_core.contract import GameType, HigherGame
from marias.games.voleny import VOLENY
from marias.games.voleny.messages import Colour, SayColour
from tests.bots.positions import Position, card, cards, hand


def dealt(hands, settings=()):
    """The talon is the two cards that are in none of the three hands."""
    tens = [hand(words) for words in hands]
    forhont = sorted(tens[0], key=lambda c: c.suit != "kule")
    position = Position(VOLENY, play_voleny, [forhont, *tens[1:]], ["play=always", *settings])
    return position, forhont


def discard_the_rest(position, kept):
    return position.say(Discard(*(c for c in position.view.hand if c not in kept)))


def trump_game(*hands, game=GameType.NORMAL, settings=()):
    position, kept = dealt(hands, settings)
    discard_the_rest(position.say(PickTrump(kept[0])), kept)
    return position.until("gameType").say(NameGame(game)).until("put")


def higher_game(game, *hands):
    position, kept = dealt(hands)
    discard_the_rest(position.say(SayColour(Colour.BAD)), kept)
    return position.say(NameHigherGame(game)).until("put")


def plays(position):
    return position.choice().card


ORDINARY = ("A98 AXJ87 - Q8", "XJ7 K9 X98 J9", "KQ Q AKQJ AXK")


def test_it_remembers_who_could_not_follow_suit():
    memory = Memory(trump_game(*ORDINARY).put("l8 l9 lA zA k7").view)
    assert memory.length(0, "zaludy") == 0
    assert memory.length(2, "zaludy") > 2


def test_it_remembers_who_could_not_beat_a_card():
    memory = Memory(trump_game(*ORDINARY).put("lQ l9 lK zA k7 z8").view)
    assert memory.odds[1][card("lA")] == memory.odds[1][card("lX")] == 0
    assert memory.odds[1][card("lJ")] > 0


def test_it_remembers_the_other_half_of_a_marriage():
    memory = Memory(trump_game(*ORDINARY).put("c8 cJ cQ").views[0])
    assert memory.odds[2][card("cK")] == pytest.approx(1)


def test_a_declarer_with_long_trumps_draws_them_before_cashing_sharp_cards():
    position = trump_game("AX AXKJ9 AX A", "KQ7 Q8 KQJ 98", "J98 7 987 XKQ")
    assert plays(position).suit == "kule"


def test_it_does_not_lead_a_ten_while_the_eso_is_out():
    position = trump_game("X8 A987 X9 X8", "AK7 XK AKJ 97", "QJ9 QJ Q8 AKQ")
    assert plays(position).rank != "10"


def test_the_last_player_takes_the_trick_with_a_ten_that_the_eso_could_catch():
    position = trump_game("A98 AXJ87 - Q8", "J7 K9 X987 J9", "XKQ Q AKQJ AX").put("c8 cJ")
    assert plays(position) == card("cX")


def test_a_defender_smears_to_the_partners_trick_and_not_to_the_declarers():
    hands = "A98 XJ987 - Q8", "KJ7 AKQ A9 X9", "XQ - XKQJ8 AK7"
    assert plays(trump_game(*hands).put("kX kA")).rank == "10"
    hands = "A98 AJ987 - Q8", "KJ7 XKQ A9 X9", "XQ - XKQJ8 AK7"
    assert plays(trump_game(*hands).put("kA kQ")).rank not in ("10", "eso")


def test_a_declarer_with_few_trumps_guards_the_seven_by_leading_plain_suits():
    position = trump_game("AKQJ9 J97 A 8", "X8 AX8 X98 J9", "7 KQ KQJ7 AXK", game=GameType.SEDMA)
    assert plays(position).suit == "cervene"


def test_the_defence_hunts_a_seven_by_making_the_declarer_trump():
    hands = "A98 AJ987 - Q8", "XJ XKQ J987 9", "KQ7 - AXKQ AXK"
    position = trump_game(*hands, game=GameType.SEDMA).put("l8 l9 lA zQ k8 z7 k9 kQ c7")
    assert plays(position).suit == "zaludy"


def test_it_keeps_a_quiet_seven_that_will_outlast_the_other_trumps():
    position = trump_game("AX AXKJ97 AX -", "KQ7 Q KQJ 987", "J98 8 98 AXKQ")
    position.bots_finish()
    assert position.views[0].tricks[-1].cards[0] == card("k7")


def test_where_the_first_marriage_counts_it_announces_the_forty_first():
    hands = "AKQ AXKQ98 A -", "XJ7 J XKQ 987", "98 7 J98 AXKQ"
    position = trump_game(*hands, game=GameType.STO, settings=["hundred_marriage=first"])
    assert plays(position) in cards("kK kQ")


BETL = "X987 Q 987 J7", "AK A987 AK A8", "QJ KJX QJX 9X"


def test_a_betl_opens_with_its_one_bare_high_card():
    position = higher_game(HigherGame.BETL, "X987 K 987 87", "AK A987 AK A9", "QJ QJX QJX JX")
    assert plays(position) == card("kK")


def test_a_betl_opens_so_as_to_draw_the_only_card_missing_from_its_suit():
    position = higher_game(HigherGame.BETL, "AKQJX87 - - 987", "9 AKQJ AKQ AK", "- X987 JX9 QJX")
    assert plays(position) in cards("c7 c8")


def test_a_betl_throws_its_most_dangerous_card_when_it_cannot_follow():
    position = higher_game(HigherGame.BETL, *BETL).put("kQ kA kX k7 kJ")
    assert plays(position) == card("lJ")


def test_the_defence_of_a_betl_leads_low_and_not_into_the_declarers_void():
    position = higher_game(HigherGame.BETL, "X987 Q 987 J7", "AK 987 AK A98", "QJ AKJX QJX X")
    position.put("kQ k9 kA kX lJ k8").put("lX l7 lA")
    assert plays(position).suit != "kule"


def test_a_durch_plays_from_the_top_and_is_made():
    position = higher_game(HigherGame.DURCH, "AKQ87 AK AK A", "JX QJX QJ KQJ", "9 987 X98 X98")
    assert position.bots_finish().payments[0] > 0


def test_the_defence_of_a_durch_keeps_its_guard_to_the_end():
    hands = "AKQJX987 - A9 -", "- 987 K7 KQJ98", "- AKQJX QJ8 AX"
    assert higher_game(HigherGame.DURCH, *hands).bots_finish().payments[0] < 0
