"""The words for a deal agree with what happened in it."""

import pytest

from marias.client.environment import ClientEnvironment
from marias.client.plain.narrator import Narrator
from marias.client.terminal.appearance import Appearance
from marias.client.terminal.table.controller import SETTLE
from marias.protocol.table_model import TableModel
from marias.text.i18n import Locale, using_locale
from tests.client.table.croupier import GAMES, Croupier
from tests.client.table.test_marias import HANDS, OPENING, after
from tests.games.marias_table import cards

TO_A_BETL = (*OPENING[:3], "barva spatna")


def billed(*lines, game="voleny", announced=("ginf Ana gameType sedma",)):
    table = Croupier(game)
    table.tell("ginf server newGame", " ".join(["ginf server players", *table.names.values()]))
    table.tell("info leader Ana", "game trumf kule", *announced, *lines, "table paid d1 Ana:0")
    return table


def narrated(table):
    """Plain mode's narrator after the same lines, and what it has said of them."""
    model = TableModel("7", table.game.name, table.game, table.model.me, False)
    narrator = Narrator(model, Appearance(ClientEnvironment(table.clock, GAMES)))
    return narrator, [narrator.sentence(model.hear(line)) for line in table.told]


@pytest.mark.parametrize(
    ("bill", "headline", "total"),
    [
        (["hra 1 1", "sedma 1 2"], "Ana has won the game", "Each defender pays 3"),
        (["hra 1 -1", "sedma 1 -2"], "Ana has lost the game", "Each defender gets 3"),
        (["hra 4 -4", "sedma 8 16", "cervene 2 12"], "Ana wins on balance", "pays 24"),
        (["hra 1 1", "sedma 1 -2"], "Ana loses on balance", "Each defender gets 1"),
        (["hra 2 -2", "sedma 1 2"], "The parts of the bill cancel out", "Nobody pays 0"),
        (["sto 1 512", "limit 1 -12"], "Ana has won the game", "Each defender pays 500"),
    ],
)
def test_the_headline_follows_the_money(bill, headline, total):
    result = "game result " + ("lost" if "-" in bill[0] else "won")
    table = billed(*(f"ginf server bill {item}" for item in bill), result)
    felt = " ".join(" ".join(row[:54] for row in table.rows).split())
    assert headline in felt
    assert total in felt
    assert f"{headline}." in narrated(table)[1]


def test_a_pair_is_named_and_each_of_it_pays_once():
    announced = ("ginf Ana gameType normal", "ginf server declarers Ana Cyril")
    table = billed(
        "ginf server bill hra 64 -64", "game result lost", game="krizovy", announced=announced
    )
    assert "Ana and Cyril have lost the game" in table.text
    assert "Each of the pair pays: 64" in narrated(table)[0].bill()


def test_a_forfeit_is_billed_to_the_one_who_left():
    table = billed("ginf Cyril forfeits", "ginf server bill hra 1 1")
    assert "Cyril has forfeited the deal" in table.text
    assert "Cyril pays each of the others" in table.text


def test_a_sto_lost_with_a_hundred_points_says_why():
    lines = ("ginf server points 110 40", "ginf server bill sto 1 -4", "game result lost")
    assert "Only one marriage counts" in billed(*lines, announced=["ginf Ana gameType sto"]).text


@pytest.mark.parametrize(
    ("suits", "reason"),
    [
        ("kule zaludy", "Bohouš held four cards of the helper suit."),
        ("kule zelene", "Ana lacks one of the two sevens."),
    ],
)
def test_dve_sedmy_lost_from_the_start_say_why(suits, reason):
    hands = "kATKQJ7 zATK7", "k8 z89JQ cTJQ l78", "k9 cKA9 l9TJQKA", "c78"
    if "zelene" in suits:
        hands = "kATKQJ7 lATKQ", "k8 z89JQ cTJQ l78", "k9 cKA9 l9J zATK7", "c78"
    table = Croupier("licitovany").begin(*(tuple(cards(hand)) for hand in hands))
    table.say("rotate 5", "pass", "pass", f"raise 9 {suits}", "talon cervene:7 cervene:8")
    table.say("vys no", "vys no")
    assert reason in table.text
    assert reason in narrated(table)[0].bill()


def test_plain_mode_sorts_the_ten_low_once_the_colour_is_bad():
    narrator, _said = narrated(after(*TO_A_BETL))
    assert list(narrator.in_order(cards("cTKA"))) == cards("cAKT")


def test_czech_is_spoken_as_at_the_table():
    with using_locale(Locale("cs")):
        assert "Zvolte trumfy." in after("rotate 5").text
        table = Croupier(seat=2).begin(*HANDS)
        table.say(*TO_A_BETL)
        table.play_until(lambda: table.deal.question.word == "betlType").say("betlType betl")
        assert "1 Dobrý" in table.text
        assert "2 Špatný – durch" in table.text
        table.say("barva dobra")
        said = narrated(table)[1]
    assert {"Bohouš: Špatná!", "Bohouš hlásí betla.", "Cyril: Dobrý."} <= set(said)


def test_a_remark_in_mau_mau_ends_with_the_next_turn_of_its_player():
    table = Croupier("maumau").begin()
    table.tell("ginf Cyril skipped")
    assert "skipped" in table.text
    table.tell("table turn Cyril put")
    assert "skipped" not in table.text


@pytest.mark.parametrize(("scoring", "word"), [("wins", "A win for"), ("pips", "Paid:")])
def test_a_win_at_mau_mau_is_paid_only_where_cards_are_counted(scoring, word):
    table = Croupier("maumau", f"scoring={scoring}").begin()
    table.play_until(lambda: table.deal.result)
    assert any(sentence.startswith(word) for sentence in narrated(table)[1][-2:])


def test_a_round_of_17_und_4_tells_its_bank_and_a_bust_banker():
    table = Croupier("17und4", "seats=2").begin()
    table.tell("ginf Bohouš shows 27 kule:8 kule:9 kule:10")
    assert "The bank holds 20." in narrated(table)[0].situation()
    table.tell("table paid d1 Ana:1 Bohouš:-1", "game options start", "game start")
    said = narrated(table)[1]
    assert {"A new round begins.", "Bohouš holds a bank of 20."} <= set(said)
    assert any(sentence.endswith("27, bust.") for sentence in said)
    assert "Ready for the next round?" in table.text


def test_a_newcomer_who_must_wait_is_told_why():
    table = Croupier("17und4", "seats=2", seat=None).begin()
    table.model.watching = False
    table.tell("table seat 2 Zed 0")
    assert "You came in mid-round" in table.text
    assert any("mid-round" in line for line in narrated(table)[0].situation())


def test_a_doubled_click_on_a_rung_picks_no_trumps():
    table = Croupier("licitovany").begin()
    table.say("rotate 5", "pass", "pass")
    table.wait()
    table.click("Dvě sedmy and sto")
    table.press("1")
    assert "which suit is trumps?" in table.text
    table.clock.advance(SETTLE)
    table.press("1")
    assert "which is the helper suit?" in table.text


def test_a_doubled_key_adds_one_bot():
    table = Croupier()
    table.tell("table free 1", "table free 2")
    table.press("enter", "enter")
    assert table.sent == ["lobby bot normal"]


@pytest.mark.parametrize(("why", "said"), [("rated", "is rated"), ("returned", "have left")])
def test_the_servers_reason_for_a_wait_is_given(why, said):
    table = Croupier("maumau", "seats=2", seat=None).begin()
    table.model.watching = False
    table.tell("table seat 2 Zed 0", f"table waits Zed {why}")
    assert any(said in row for row in table.rows[-7:])
    assert said in narrated(table)[1][-1]
