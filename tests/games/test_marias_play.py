"""Tricks, duties and marriages, which all variants share."""

import pytest

from marias.games import Suit
from marias.games.marias_core.duties import Duties
from marias.games.marias_core.tricks import winning_card
from marias.games.voleny import VOLENY
from tests.games.marias_deals import SEVEN_AGAINST, SEVENTY, STRONG, voleny
from tests.games.marias_table import SPECTATOR, Table, cards

PLAYED = "play=always"
BETL = "barva spatna; talon c78; betlType betl; barva dobra; barva dobra"
NO_FLEKS = "vys no; vys no"


@pytest.mark.parametrize(
    ("trumps", "trick", "winner"),
    [
        (Suit.KULE, "zK zT zQ", "zT"),
        (Suit.KULE, "zT zA zK", "zA"),
        (Suit.KULE, "z7 cA lA", "z7"),
        (Suit.KULE, "zA k7 zT", "k7"),
        (Suit.KULE, "zA kK kT", "kT"),
        (None, "zT zK z9", "zK"),
        (None, "zT zJ z9", "zJ"),
        (None, "z9 zT kA", "zT"),
    ],
)
def test_the_ten_is_high_with_trumps_and_below_the_spodek_without(trumps, trick, winner):
    assert [winning_card(cards(trick), trumps)] == cards(winner)


@pytest.mark.parametrize(
    ("trumps", "trick", "hand", "legal", "card", "code"),
    [
        (Suit.KULE, "", "z7 kA", "z7 kA", "c7", "notInHand"),
        (Suit.KULE, "zK", "z78 kA", "z78", "kA", "followSuit"),
        (Suit.KULE, "zK", "z7T kA", "zT", "z7", "beat"),
        (Suit.KULE, "z8 zK", "z9Q cA", "z9Q", "cA", "followSuit"),
        (Suit.KULE, "zK k7", "z7A k8", "z7A", "k8", "followSuit"),
        (Suit.KULE, "zK", "k7A cA", "k7A", "cA", "playTrump"),
        (Suit.KULE, "zK kJ", "k7A cA", "kA", "k7", "beat"),
        (Suit.KULE, "zK kA", "k7 cA", "k7", "cA", "playTrump"),
        (None, "zJ", "zTQ", "zQ", "zT", "beat"),
        (None, "zJ", "k7 cA", "k7 cA", "zA", "notInHand"),
    ],
)
def test_each_duty_narrows_the_legal_cards(trumps, trick, hand, legal, card, code):
    duties, hand, trick = Duties(trumps), cards(hand), cards(trick)
    assert list(duties.legal(hand, trick)) == cards(legal)
    assert duties.objection(*cards(card), hand, trick).code == code


def test_an_announced_seven_is_refused_in_the_ninth_trick_and_wins_the_tenth():
    table = voleny("sedma").play_on("c9 kATK zATKQ", tricks=8)
    assert table.refusal("put k7") == "keepSeven"
    assert table.play_on().bill["sedma"] == 2


def test_an_announced_seven_is_accepted_when_forced_and_is_then_lost():
    table = voleny(hands=SEVEN_AGAINST).say("M gameType sedma; M vys no; D vys no; F vys no")
    assert table.put("kA").refusal("put k7") == "keepSeven"
    table.put("kJ k9 kT k7")
    assert table.play_on().bill["sedmaProti"] == 2


def test_an_unannounced_seven_may_go_at_any_time():
    assert "put kule:7" in voleny(rules=PLAYED).say(NO_FLEKS).options


def test_a_quiet_seven_that_wins_the_last_trick_is_paid():
    assert voleny(rules=PLAYED).play_on("c9 kATKQ zATKQ").bill["tichaSedma"] == 1


def test_a_quiet_seven_beaten_by_the_partner_is_paid_to_the_declarer():
    hands = "kTKQJ98 z78 c78 l78 | k7 z9JQ c9JQ l9JQ | kA zATK cATK lATK"
    table = Table(VOLENY, hands, PLAYED)
    table.say("trumf kT; talon k89; barva dobra; barva dobra; gameType normal")
    table.play_on("z78ATK c78ATK l78ATK")
    assert table.views["F"].tricks[-1].cards == tuple(cards("kJ k7 kA"))
    assert table.bill["tichaSedma"] == 1


def test_a_marriage_is_announced_with_its_first_card_and_only_once():
    table = voleny("sto").play_on(SEVENTY)
    assert [line for line in table.lines() if "marriage" in line] == [
        "ginf F marriage zaludy 20",
        "ginf F marriage kule 40",
    ]
    assert "ginf server points 130 20" in table.lines()


def test_a_marriage_counts_when_it_is_not_led_and_its_side_wins_no_trick():
    hands = "k7ATKQJ zATKQ c78 | k8 c9TJQ l789 z78 | k9 cKA lTJQKA z9J"
    table = voleny("sto", hands=hands).play_on("kA")
    assert "ginf D marriage zelene 20" in table.lines()
    assert "ginf server points 150 20" in table.lines()


def test_with_svrsek_first_the_kral_waits_except_in_a_betl():
    table = voleny("sto", "marriage_card=svrsek").say(NO_FLEKS)
    assert table.refusal("put kK") == "svrsekFirst"
    assert "put kule:kral" in table.put("kQ k8 k9").options
    betl = Table(VOLENY, STRONG, "marriage_card=svrsek").say(f"{BETL}; {NO_FLEKS}")
    assert betl.put("kK").views[SPECTATOR].marriages == []


def test_a_betl_ends_at_the_first_trick_that_the_declarer_wins():
    table = Table(VOLENY, STRONG).say(f"{BETL}; {NO_FLEKS}").put("kT kJ k9  z7 z9 zA")
    assert table.payments == {"F": -10, "M": 5, "D": 5}


def test_a_durch_ends_at_the_first_trick_that_the_declarer_loses():
    table = Table(VOLENY, STRONG).say(f"barva spatna; talon c78; betlType durch; {NO_FLEKS}")
    assert table.put("kA k8 k9  kT kJ cA").payments == {"F": -20, "M": 10, "D": 10}


@pytest.mark.parametrize(
    ("hands", "game", "price"),
    [
        ("c789T k789T z78 lAK | cJQKA kJQKA z9T | zJQKA l789TJQ", "betl", 5),
        ("cAKQJT kAKQJT l78 | c789 k789 z789T | zJQKA l9TJQKA", "durch", 10),
    ],
)
def test_a_betl_or_durch_that_lasts_ten_tricks_is_won(hands, game, price):
    discard = "lAK" if game == "betl" else "l78"
    table = Table(VOLENY, hands).say(f"barva spatna; talon {discard}; betlType {game}").play_on()
    assert (len(table.views["M"].tricks), table.bill) == (10, {game: price})
