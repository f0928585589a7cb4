import pytest

from marias.games.licitovany import LICITOVANY
from marias.protocol.codec import answer_text
from tests.games.marias_deals import STRONG_AT_AUCTION, licitovany
from tests.games.marias_table import SPECTATOR, Table, in_red, meek_answers

SEVENS = "kATKQ7 zATKQ7 | k8J z89 cTJQ l78Q | k9 zJ cKA9 l9TJKA | c78"
FOUR_HELPERS = "kATKQJ7 zATK7 | k8 z89JQ cTJQ l78 | k9 cKA9 l9TJQKA | c78"
NO_SEVEN = "k8ATKQ zATKQ c9 | k7J c7JQ l78Q z78 | k9 cKA l9TJKA z9J | c8T"


def auction(calls, hands=STRONG_AT_AUCTION):
    return Table(LICITOVANY, hands).say(calls)


def test_two_cards_go_to_the_talon_between_the_packets():
    table = Table(LICITOVANY, cut=False)
    pack = list(table.deal.layout().face_down)
    table.say("M rotate 2; pass; pass")
    assert table.views["F"].hand == pack[2:7] + pack[19:24] + pack[17:19]


@pytest.mark.parametrize(
    ("calls", "declarer", "rung"),
    [
        ("D bid 1; F hold; D bid 3; F pass; M hold; D pass", "M", 3),
        ("D pass; M pass", "F", 1),
        ("D pass; M bid 1; F pass", "M", 1),
        ("D bid 7; F pass; M pass", "D", 7),
        ("D bid 2; F hold; D pass; M pass", "F", 2),
        ("D bid 2; F hold; D pass; M bid 12; F hold; M pass", "F", 12),
        ("D bid 1; F pass; M hold; D bid 2; M pass", "D", 2),
    ],
)
def test_the_second_pass_ends_the_auction(calls, declarer, rung):
    table = auction(calls)
    assert table.asked == f"{declarer} announce"
    assert f"ginf {declarer} declares {rung}" in table.lines()
    seen = table.views[SPECTATOR].auction
    assert (table.names[seen.winner], seen.rung) == (declarer, rung)
    assert len(seen.calls) == len(calls.split(";"))


@pytest.mark.parametrize(
    ("calls", "move", "code"),
    [
        ("", "bid 0", "noSuchRung"),
        ("", "bid 13", "noSuchRung"),
        ("", "hold", "notAnAnswer"),
        ("bid 3", "bid 4", "notAnAnswer"),
        ("bid 3; hold", "bid 3", "bidHigher"),
        ("bid 3; hold; pass", "bid 3", "bidHigher"),
        ("bid 3; hold; pass; pass", "announce 1 kule", "belowBid"),
        ("bid 2; hold; pass; pass", "omyl", "noOmyl"),
        ("pass; pass", "raise 13", "noSuchRung"),
        ("pass; pass", "announce 1 zelene", "needsSeven"),
        ("pass; pass", "announce 1 cervene", "wrongSuits"),
        ("pass; pass", "announce 1", "wrongSuits"),
        ("pass; pass", "raise 5 kule", "wrongSuits"),
        ("pass; pass", "raise 7 kule", "wrongSuits"),
        ("pass; pass", "raise 9 kule", "wrongSuits"),
        ("pass; pass", "raise 9 kule kule", "wrongSuits"),
        ("pass; pass", "announce 3 kule", "wrongVerb"),
        ("pass; pass", "raise 1 kule", "wrongVerb"),
        ("pass; pass; announce 1 kule", "talon zA c8", "keepSharp"),
        ("pass; pass; announce 1 kule", "talon k7 c8", "keepAnnounced"),
        ("pass; pass; raise 9 kule cervene", "talon c7 c8", "keepAnnounced"),
    ],
)
def test_a_bad_call_or_announcement_is_refused(calls, move, code):
    assert auction(calls).refusal(move) == code


@pytest.mark.parametrize(("contract", "discard"), [("3 kule", "k7 c7"), ("7", "kA zT")])
def test_an_unannounced_seven_may_be_discarded_and_in_a_betl_anything(contract, discard):
    assert auction(f"pass; pass; raise {contract}; talon {discard}").asked == "M vys"


@pytest.mark.parametrize(
    ("calls", "meek"),
    [
        ("pass; pass", ["omyl"]),
        ("bid 2; hold; pass; pass", [f"announce 3 {s}" for s in ("kule", "zaludy", "zelene")]),
        ("bid 6; hold; pass; pass", ["announce 6 cervene"]),
    ],
)
def test_a_declarer_without_a_seven_always_has_a_way_that_raises_nothing(calls, meek):
    table = auction(calls, NO_SEVEN)
    assert list(map(answer_text, meek_answers(table.deal.question))) == meek


def test_an_omyl_costs_six_to_each_opponent():
    table = auction("pass; pass; omyl")
    assert table.payments == {"F": -12, "M": 6, "D": 6}
    assert (table.deal.result.contract, table.views["M"].folded) == ("omyl", True)


def test_the_contract_becomes_public_only_after_the_discard():
    table = auction("pass; pass; raise 10 kule zaludy")
    assert table.lines("M") == auction("pass; pass; raise 7").lines("M")
    assert table.views["F"].contract.helper == "zaludy"
    assert table.say("talon c78").lines()[-1] == "ginf F announce 10 kule zaludy"
    assert table.views["M"].contract.announced_sevens == table.views["F"].contract.announced_sevens


@pytest.mark.parametrize(("contract", "leader"), [("3 zelene", "F"), ("7", "D"), ("8", "D")])
def test_the_forhont_leads_except_in_betl_and_durch(contract, leader):
    table = auction(f"bid 1; pass; pass; raise {contract}; talon c78; F vys no; M vys no")
    assert table.asked == f"{leader} put"


def test_doubling_has_no_proti_and_stops_at_boty():
    table = licitovany("announce 1 kule")
    assert table.options == ["vys no", "vys hra", "vys sedma", "vys sedmaHra"]
    table.say("M vys hra; D vys no; F vys hra; M vys hra; F vys hra")
    assert (table.asked, table.views["D"].contract.main.multiplier) == ("F put", 16)


def test_a_red_sedma_without_a_flek_pays_six_unplayed():
    table = Table(LICITOVANY, in_red(STRONG_AT_AUCTION))
    table.say("pass; pass; raise 2 cervene; talon k78; vys no; vys no")
    assert table.payments == {"F": 12, "M": -6, "D": -6}


def test_a_sedma_is_played_only_if_it_is_doubled_or_the_hra_reaches_re():
    hra = "vys hra; vys no; "
    assert licitovany("announce 1 kule").say(hra + "vys no").payments["F"] == 0
    assert licitovany("announce 1 kule").say(hra + "vys hra; vys no; vys no").asked == "F put"
    assert licitovany("announce 1 kule").say("vys sedma; vys no; vys no").asked == "F put"


def test_a_defender_need_not_keep_a_seven_that_the_declarer_announced():
    hands = "k8ATKQ zATKQ c9 | k7J cTJQ l78Q z78 | k9 cKA l9TJKA z9J | c78"
    table = licitovany("raise 4 kule", hands=hands).say("vys no; vys no").put("kA k7")
    assert table.play_on().bill["sedma"] == -2


def test_each_of_dve_sedmy_is_held_back_until_its_trick():
    table = licitovany("raise 9 kule zaludy", hands=SEVENS).play_on(tricks=7)
    assert table.refusal("put z7") == table.refusal("put k7") == "keepSeven"
    assert table.play_on(tricks=8).options == ["put zaludy:7"]
    assert table.play_on().bill == {"dveSedmy": 40}


def test_a_red_helper_suit_does_not_double():
    hands = "kATKQ7 cATKQ7 | k8J c8 zT9JQ l78Q | k9 cJ9 zKA l9TJKA | z78"
    table = auction("pass; pass; raise 9 kule cervene; talon z78", hands)
    assert table.play_on().bill == {"dveSedmy": 40}


@pytest.mark.parametrize(
    ("doubling", "amount"),
    [
        ("M vys hra; D vys no; F vys hra; M vys hra", 500),
        ("M vys hra; D vys no; F vys hra; M vys no; D vys hra", 640),
        ("M vys hra; D vys no; F vys hra; M vys no; D vys hra; F vys hra", 750),
    ],
)
def test_the_limit_rises_if_both_defenders_doubled(doubling, amount):
    table = auction("pass; pass; raise 11 cervene zaludy; talon k78", in_red(SEVENS))
    assert table.say(doubling).play_on().payments["M"] == -amount


def test_four_helpers_in_one_hand_end_dve_sedmy_before_a_card_is_played():
    table = licitovany("raise 9 kule zaludy", hands=FOUR_HELPERS).say("vys hra; vys no; vys no")
    assert (table.bill, table.views["F"].tricks) == ({"dveSedmy": -80}, [])
    assert "ginf M fourHelpers" in table.lines()


def test_with_a_sto_the_four_helpers_are_revealed_only_in_the_bill():
    table = licitovany("raise 10 kule zaludy", hands=FOUR_HELPERS).play_on(tricks=9)
    assert table.views["F"].four_helpers == []
    assert table.play_on().bill == {"sto": 16, "dveSedmy": -40}
    assert table.views["F"].four_helpers == [table.seats["M"]]


def test_dve_sedmy_without_both_sevens_are_lost_at_once():
    table = licitovany("raise 9 zelene zaludy", hands=SEVENS)
    assert table.say("vys no; vys no").bill == {"dveSedmy": -40}


@pytest.mark.parametrize(("rung", "tricks"), [(9, 3), (10, 10)])
def test_a_seven_forced_out_ends_the_deal_unless_there_is_a_sto(rung, tricks):
    hands = "kATKQJ97 z7A c9 | z89J cTJQA l789 | zQKT cK k8 lTJQKA | c78"
    table = licitovany(f"raise {rung} kule zaludy", hands=hands).play_on("zA c9 cA z8J9")
    assert (len(table.views["F"].tricks), table.bill["dveSedmy"]) == (tricks, -40)


def test_dve_sedmy_are_lost_when_the_helper_seven_is_beaten():
    hands = "kATKQJ98 k7 z7A | z89J cTJQA l789 | zQKT cK9 lTJQKA | c78"
    table = licitovany("raise 9 kule zaludy", hands=hands).play_on("c9TJQKA l789TJQKA")
    assert (len(table.views["F"].tricks), table.bill) == (9, {"dveSedmy": -40})
