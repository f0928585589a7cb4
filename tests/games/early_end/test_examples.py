"""Laying down and giving up in fixed deals."""

import pytest

from marias.games import Refusal
from marias.games.krizovy import KRIZOVY
from marias.games.marias_core.early_end import claim
from marias.games.voleny import VOLENY
from tests.games.marias_deals import SEVEN_AGAINST, STRONG, krizovy, licitovany, voleny
from tests.games.marias_table import Table

PLAYED = "play=always"
TOP_CARDS = "k7ATKQ zATKQ cA87 | k8J cTJQ l78Q z78 | k9 cK9 l9TJKA z9J"
_HIGH_CARDS = "kTJQKA zTJQKA | cJQKA lTJQKA c9"


def offers(table):
    return [name for name, view in table.views.items() if table.game.early_end.may_claim(view)]


def laid_down(table, name):
    for _, answer in table.game.early_end.moves_after_claim(table.deal, table.views[name]):
        table.answer(answer)
    return table


def given_up(table, name):
    table.game.early_end.give_up(table.deal, table.seats[name])
    return table.deal.result.payments[table.seats[name]]


def betl(hands, talon):
    table = Table(VOLENY, hands).say(f"barva spatna; talon {talon}; betlType betl")
    return table.say("barva dobra; barva dobra; vys no; vys no")


def test_a_hand_of_winners_is_laid_down_at_once_and_scores_its_marriages_and_its_seven():
    table = voleny(rules=PLAYED, hands=TOP_CARDS)
    assert offers(table) == []
    assert offers(table.say("vys no; vys no")) == ["F"]
    assert laid_down(table, "F").bill == {"ticheSto": 12, "tichaSedma": 1}
    assert offers(table) == []


def test_one_losing_card_forbids_it():
    assert offers(voleny(rules=PLAYED).say("vys no; vys no")) == []


def test_a_seat_that_is_not_on_lead_may_lay_down():
    table = voleny(rules=PLAYED).say("vys no; vys no").put("c9 cT cA k9")
    assert offers(table) == ["F"]
    assert laid_down(table, "F").bill == {"ticheSto": 8, "tichaSedma": 1}


def test_but_not_while_a_later_player_might_trump_the_open_trick():
    assert offers(voleny(rules=PLAYED).say("vys no; vys no").put("c9 cT cA z9")) == []


def test_the_last_card_is_simply_played():
    table = voleny(rules=PLAYED, hands=TOP_CARDS).play_on("kATKQ zATKQ", tricks=8)
    assert offers(table) == ["F"]
    assert offers(table.play_on(tricks=9)) == []


def test_a_betl_of_low_cards_is_laid_down_before_its_first_card():
    table = betl(f"k789 z789 l789 c78T | {_HIGH_CARDS}", "c8T")
    assert offers(table) == ["F"]
    assert laid_down(table, "F").bill == {"betl": 5}


def test_a_betl_with_a_gap_in_two_suits_is_not():
    hands = "k78T z78T l789 c78T | k9JQKA z9JQKA | cJQKA lTJQKA c9"
    assert offers(betl(hands, "c8T")) == []


def test_a_betl_whose_search_is_too_long_is_not_offered(monkeypatch):
    monkeypatch.setattr(claim, "MOST_CARDS_TRIED", 0)
    assert offers(betl(f"k789 z789 l789 c78T | {_HIGH_CARDS}", "c8T")) == []


def test_giving_up_costs_what_leaving_does_once_no_seven_can_score():
    def table():
        return voleny("sto", hands=SEVEN_AGAINST).play_on("kAT7", tricks=2)

    assert given_up(table(), "F") == table().forfeit("F").payments["F"]


@pytest.mark.parametrize("hands", [STRONG, SEVEN_AGAINST])
def test_giving_up_also_pays_for_a_quiet_seven_that_is_still_open(hands):
    def table():
        return voleny("sto", hands=hands).say("vys no; vys no")

    assert given_up(table(), "F") == table().forfeit("F").payments["F"] - 2


def test_giving_up_is_told_as_a_forfeit_with_its_bill():
    table = licitovany("raise 7").say("vys hra; vys no; vys no")
    table.deal.take_notices()
    assert given_up(table, "F") == -60
    table.heard["M"].clear()
    table.heard["M"] += [event for event, _ in table.deal.take_notices()]
    assert table.lines("M") == ["ginf F forfeits", "ginf server bill betl 2 -30"]


@pytest.mark.parametrize(("call", "may"), [("10", []), ("kral", ["F"])])
def test_a_forhont_of_krizovy_gives_up_only_without_a_partner(call, may):
    table = krizovy(call, PLAYED).say("vys no; vys no; vys no; vys no")
    assert [n for n, view in table.views.items() if KRIZOVY.early_end.may_give_up(view)] == may


def test_nobody_gives_up_while_the_stakes_can_rise_or_after_the_bill():
    table = voleny("sto")
    for _ in ("in the doubling", "after the last trick"):
        assert not VOLENY.early_end.may_give_up(table.views["F"])
        with pytest.raises(Refusal, match="only a declarer who plays alone"):
            given_up(table, "F")
        table.play_on()
