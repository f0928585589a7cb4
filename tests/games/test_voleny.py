"""Volený from the cut to the end of the doubling."""

import pytest

from marias.games.voleny import VOLENY
from tests.games.marias_deals import ACCEPTED, SEVEN_AGAINST, STRONG, voleny
from tests.games.marias_table import SPECTATOR, Table, cards, in_red, spelled


def lines_of(text):
    return [line.strip() for line in spelled(text).split(";")]


def test_a_trump_game_is_told_in_the_classic_order():
    table = voleny("stoSedma").say("M vys yes; D vys no; F vys no").put("kA k8 k9")
    play = """ginf F gameType stoSedma; ginf M vys hra; ginf D vys no; ginf F vys no;
        ginf server newTrick; ginf F put kA; ginf M put k8; ginf D put k9; ginf server endTrick;
        ginf server newTrick"""
    colours = "ginf F talon; ginf M barva dobra; ginf D barva dobra; game trumf kule"
    assert table.classic_lines("F") == lines_of(
        f"""info leader F; game leader; game cards k7ATKQ zAT; ginf F trumf; game cards zKQ c987;
        {colours}; {play}"""
    )
    assert table.classic_lines("M") == lines_of(
        f"""info leader F; game cards k8J cTJQ l78Q z78; ginf F trumf; {colours};
        game gameType stosedma; {play}"""
    )


@pytest.mark.parametrize(("typed", "cut"), [(-5, 2), (2, 2), (17, 17), (30, 30), (99, 30)])
def test_the_cut_is_clamped_and_moves_cards_to_the_bottom(typed, cut):
    table = Table(VOLENY, cut=False)
    pack = list(table.deal.layout().face_down)
    table.say(f"M rotate {typed}")
    pack = pack[cut:] + pack[:cut]
    assert table.views["F"].hand == pack[:7]
    assert table.views["M"].hand == pack[7:12] + pack[22:27]


def test_the_forhont_picks_only_among_the_first_seven():
    assert Table(VOLENY, STRONG).refusal("trumf zK") == "notInHand"


def test_the_blind_trump_is_the_first_of_the_other_five_and_only_the_forhont_learns_it():
    table = Table(VOLENY, STRONG).say("trumf lid")
    assert table.classic_lines("F")[-3:] == lines_of(
        "ginf F trumf; game cards zKQ c987; game trumf zK"
    )
    assert table.lines("M") == Table(VOLENY, STRONG).say("trumf kA").lines("M")
    assert [table.views[name].trumps for name in "FM"] == ["zaludy", None]
    assert table.refusal("talon zK c7") == "keepPicked"


@pytest.mark.parametrize(
    ("discard", "code"),
    [
        ("zA c7", "keepSharp"),
        ("c7 kT", "keepSharp"),
        ("kK c7", "keepPicked"),
        ("c7 c7", "twoCards"),
        ("c7 l7", "notInHand"),
    ],
)
def test_a_bad_discard_is_refused(discard, code):
    assert Table(VOLENY, STRONG).say("trumf kK").refusal(f"talon {discard}") == code


def test_a_discarded_seven_or_marriage_cannot_be_announced():
    table = Table(VOLENY, STRONG).say("trumf kA; talon k7 c7; barva dobra; barva dobra")
    assert table.options == ["gameType normal", "gameType sto"]
    assert table.refusal("gameType sedma") == "needsSeven"
    table = Table(VOLENY, STRONG).say("trumf kA; talon kK zQ; barva dobra; barva dobra")
    assert table.refusal("gameType stosedma") == "needsMarriage"


@pytest.mark.parametrize("turning", ["barva spatna", "trumf kA; barva spatna"])
def test_the_forhont_may_turn_to_a_higher_game_and_discard_anything(turning):
    table = Table(VOLENY, STRONG).say(f"{turning}; F talon kA zT; F betlType betl")
    assert table.asked == "M barva"
    assert table.views["F"].info("trumf") is None


def test_a_takeover_gets_the_talon_and_the_others_are_asked_again_from_its_left():
    table = Table(VOLENY, STRONG).say("trumf kA; talon c78; M barva spatna")
    assert table.classic_lines("M")[-4:] == lines_of(
        "ginf M barva spatna; game talon c78; game leader; info leader M"
    )
    table.say("M talon cT c7; M betlType betl; D barva dobra; F barva dobra; D vys no; F vys no")
    assert table.asked == "M put"


def test_only_a_durch_beats_a_betl_and_nobody_is_asked_after_it():
    table = Table(VOLENY, STRONG).say("trumf kA; talon c78; barva dobra; D barva spatna")
    table.say("talon cA lA; betlType betl; F barva spatna")
    assert set(cards("cA lA")) < set(table.views["F"].hand)
    assert table.say("talon c9 k7").refusal("betlType betl") == "onlyDurch"
    assert table.say("betlType durch").asked == "M vys"


def test_an_answer_to_another_question_is_refused():
    assert Table(VOLENY, STRONG).refusal("put kA") == "notAnAnswer"


def test_the_second_defender_cannot_double_what_the_first_just_did():
    table = voleny("sedma").say("M vys hra")
    assert table.options == ["vys no", "vys sedma", "gameType sto"]
    assert table.refusal("vys hra") == "nothingToDouble"


def test_a_part_passed_over_is_closed():
    table = voleny("sedma").say("M vys sedmaHra; D vys no; F vys sedma")
    assert table.options == ["vys no", "vys sedma"]
    assert table.say("M vys no; D vys sedma").options == ["vys no", "vys sedma"]


def test_after_the_first_round_only_a_player_with_something_to_double_is_asked():
    assert voleny().say("M vys hra; D vys no; F vys hra; M vys hra").asked == "F vys"


def test_doubling_stops_at_the_twelfth_flek():
    table = voleny("sto", "limit=none").say("vys hra; vys no" + "; vys hra" * 11)
    assert (table.asked, table.views["D"].contract.main.multiplier) == ("F put", 4096)


def test_a_defender_who_announces_a_proti_is_asked_again_and_the_declarer_may_double_it():
    table = voleny(hands=SEVEN_AGAINST).say("M gameType sedma")
    assert table.options == ["vys no", "vys hra", "gameType sto"]
    assert table.say("M vys no; D vys no").options == ["vys no", "vys sedma"]


def test_sto_proti_replaces_the_hra_and_its_fleks():
    table = voleny().say("M vys hra; D gameType sto")
    assert table.options == ["vys no"]
    table.say("D vys no; F vys no").play_on("c9 kATKQ zATKQ")
    assert table.views[SPECTATOR].bill[0].multiplier == 1
    assert table.bill == {"stoProti": 4 * (8 + 6), "tichaSedma": 1}
    assert table.lines()[-1] == "game result won"


@pytest.mark.parametrize(
    ("contract", "before", "proti", "code"),
    [
        ("normal", "", "sedma", "needsSeven"),
        ("sedma", "", "sedma", "sedmaAnnounced"),
        ("sto", "", "sto", "stoAnnounced"),
        ("normal", "gameType sto; vys no", "sto", "stoAnnounced"),
        ("normal", "", "stosedma", "noProti"),
        ("normal", "vys hra; vys no", "sto", "noProti"),
        ("normal", "vys hra; vys no; vys hra", "sto", "noProti"),
    ],
)
def test_a_bad_proti_is_refused(contract, before, proti, code):
    assert voleny(contract).say(before).refusal(f"gameType {proti}") == code


def test_there_is_no_proti_against_a_durch():
    table = Table(VOLENY, STRONG).say("barva spatna; talon c78; betlType durch")
    assert table.refusal("gameType sto") == "noProti"


@pytest.mark.parametrize("play", ["flek", "re", "always"])
@pytest.mark.parametrize(
    ("contract", "fleks", "pays", "unplayed_under"),
    [
        ("normal", "no no", 1, ["flek", "re"]),
        ("normal", "hra no no", -2, ["re"]),
        ("sedma", "no no", 3, ["re"]),
        ("sedma", "hra no no", 0, ["flek", "re"]),
        ("normal", "hra no hra no no", None, []),
        ("sedma", "hra no hra no no", None, []),
        ("sedma", "sedma no no", None, []),
        ("sto", "no no", None, []),
    ],
)
def test_a_deal_with_too_little_at_stake_is_not_played(contract, fleks, pays, unplayed_under, play):
    table = voleny(contract, f"play={play}").say(";".join(f"vys {f}" for f in fleks.split()))
    if play in unplayed_under:
        assert table.payments == {"F": 2 * pays, "M": -pays, "D": -pays}
        assert not table.views["M"].played_out
    else:
        assert table.asked == "F put"


@pytest.mark.parametrize("proti", ["sedma", "sto"])
def test_a_deal_with_a_proti_is_always_played(proti):
    table = voleny(rules="play=re", hands=SEVEN_AGAINST)
    assert table.say(f"gameType {proti}; vys no; vys no; vys no").asked == "F put"


def test_with_one_flek_at_most_a_flek_counts_as_re():
    assert voleny(rules="play=re max_flek=1").say("vys hra; vys no").asked == "F put"


def test_red_trumps_double_an_unplayed_deal():
    table = Table(VOLENY, STRONG).say(ACCEPTED)
    red = Table(VOLENY, in_red(STRONG)).say(in_red(ACCEPTED))
    assert table.play_on().bill == {"hra": 1}
    assert red.play_on().bill == {"hra": 1, "cervene": 1}
