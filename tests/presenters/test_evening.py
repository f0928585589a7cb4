"""A match as a client shows it."""

import pytest

from harness.world import CATALOG, DEAL, World, play_deal
from marias.presenters.presentation import Presentation
from marias.presenters.sheet import listed_totals, past_match
from marias.protocol.client import REPLY_GRAMMAR
from marias.protocol.table_model import TableModel
from marias.text.i18n import Locale, using_locale
from tests.presenters.viewer import legible, seen_by

SEATS = ("table seat 0 Anna 0", "table seat 1 Jiří 0", "table seat 2 Karel 0")
QUESTION = ("game options put kule:eso", "game put")
END = (
    "table over Anna:-7 Jiří:6007 Karel:-6000",
    "table pays Karel Jiří 6000 1200.00Kč",
    "table pays Anna Jiří 7 1.40Kč",
    "table result a1 time",
)


def table(terms, *lines):
    presentation = Presentation(TableModel("1", "voleny", CATALOG["voleny"].game, "Anna", False))
    return told(presentation, "table rules play=always", f"table terms {terms}", *SEATS, *lines)


def told(presentation, *lines):
    for line in lines:
        assert presentation.hear(line), line
    return presentation


def offered(presentation):
    return [offer.kind for offer in presentation.display().offers]


@pytest.fixture
def played(tmp_path):
    """Two real deals at a table that names no term."""
    world = World(tmp_path, deals=[DEAL, DEAL], rules=["play=always"])
    players = world.table()
    play_deal(players)
    play_deal(players)
    yield players[0]
    world.store.close()


@pytest.mark.parametrize(
    ("terms", "line", "mark", "kinds"),
    [
        ("match.deals=12", "playing 6 12", "Deal 7 of 12", ["adjourn"]),
        ("match.minutes=9", "playing 1 0 61", "Deal 2 · 2 min left", ["last_round", "adjourn"]),
        ("match.open=yes", "lastRound 4 6", "Deal 5 of 6 · last round", ["adjourn"]),
        ("match.deals=3 match.purse=50", "playing 0 3", "Deal 1 of 3 · purse 50", ["adjourn"]),
        ("match.deals=9", "adjourned 4 9", "Deal 5 of 9 · adjourned", ["end"]),
        ("match.laydown=ask", "playing 2 0", "", []),
    ],
)
def test_the_progress_and_what_a_player_can_call_for(terms, line, mark, kinds):
    shown = table(terms, f"table match {line}", "ginf server newGame")
    assert (shown.display().progress, offered(shown)) == (mark, kinds)


def test_laying_down_and_giving_up_are_offered_for_one_question_only():
    shown = table("match.laydown=ask", "ginf server newGame", "table turn Anna put")
    told(shown, "table canClaim", "table canGiveUp", *QUESTION)
    assert offered(shown) == ["claim", "give_up"]
    assert offered(told(shown, "table turn Jiří put")) == []
    assert offered(told(shown, "table turn Anna put", *QUESTION)) == []


def test_a_hand_that_is_laid_down_is_held_and_stays_beside_the_bill():
    shown = table("match.laydown=ask", "ginf server newGame")
    claim = shown.hear("table claimed Jiří kule:eso kule:10 kule:kral")
    assert shown.linger(claim) >= 3
    assert shown.linger(shown.hear("ginf Jiří put kule:eso")) == 0
    display = told(shown, "table paid a1 Anna:-1 Jiří:2 Karel:-1").display()
    assert (display.laid_down.label, len(display.laid_down.cards)) == ("Jiří lays down", 3)
    assert told(shown, "ginf server newGame").display().laid_down is None


@pytest.mark.parametrize(
    ("language", "winner", "transfer"),
    [
        ("en", "+1,201.40 Kč", "Anna pays Jiří 1.40 Kč."),
        ("cs", "+1 201,40 Kč", "Anna platí 1,40 Kč, dostává Jiří."),
        ("sk", "+1 201,40 Kč", "Anna platí 1,40 Kč, dostáva Jiří."),
        ("de", "+1.201,40 Kč", "Anna zahlt 1,40 Kč an Jiří."),
    ],
)
def test_the_result_is_exact_in_the_readers_format(language, winner, transfer):
    with using_locale(Locale(language)):
        result = table("match.stake=0.20Kč", *END).display().result
    assert [row.label for row in result.standings] == ["Jiří", "Anna", "Karel"]
    assert legible(result.standings[0].amount) == winner
    assert legible(result.transfers[1]) == transfer


def test_a_rematch_starts_from_nothing():
    row = "table row 1 a1 betl Anna 0 Anna:-10:-10 Jiří:5:5 Karel:5:5"
    shown = table("match.deals=1", row, "info skore Anna:-10 Jiří:5 Karel:5", *END)
    assert (offered(shown), shown.display().waiting) == (["rematch"], "")
    sheet = told(shown, "table rematch Jiří").score_sheet()
    assert (shown.display().result, sheet.rows, sheet.totals) == (None, (), ("0", "0", "0"))


def test_a_bill_is_in_the_stake(played):
    shown = seen_by(played)
    units = shown.display().bill
    bill = told(shown, "table terms match.stake=0.25Kč").display().bill
    rows = zip((*units.rows, units.total), (*bill.rows, bill.total), strict=True)
    for plain, staked in (*rows, *zip(units.paid, bill.paid, strict=True)):
        assert legible(staked.amount).lstrip("+") == f"{int(plain.amount) / 4:.2f} Kč"


def test_a_table_without_terms_has_a_sheet_of_the_deals_seen(played):
    sheet = seen_by(played).score_sheet()
    assert [(row.number, row.contract) for row in sheet.rows] == [(1, "hra"), (2, "hra")]
    assert [row.declarer for row in sheet.rows] == ["Anna", "Jiří"]
    assert sheet.rows[1].deal == played.last(r"table paid (\S+) .*")
    assert [(line[0], line[2]) for line in sheet.series] == [(0, n) for n in played.scores.values()]


def test_a_past_match_has_its_sheet_with_leavers_and_its_result():
    head, *rest = map(
        REPLY_GRAMMAR.parse,
        (
            "history match a1 0 voleny classic 2 0.10€ Anna:9 Eva:1 Karel:-4 Jiří:-6",
            "history row 1 a1 normal Anna 2 Anna:8:8 Jiří:-4:-4 Karel:-4:-4",
            "history row 2 - - - 0 Anna:1:9 Jiří:-2:-6 Eva:1:1",
            "history pays Jiří Anna 6 0.60€",
            "history result a1 unfinished",
        ),
    )
    past = past_match([head, *rest])
    first, second = past.sheet.rows
    assert (past.sheet.names, past.sheet.currency) == (("Anna", "Eva", "Karel", "Jiří"), "€")
    assert (first.deal, first.declarer, first.contract) == ("a1", "Anna", "hra")
    assert (first.fleks, second.fleks) == ("2 fleks", "")
    assert (first.payments, second.deal) == (("+0.80", "", "-0.40", "-0.40"), "")
    assert second.totals == ("+0.90", "+0.10", "-0.40", "-0.60")
    assert past.sheet.series == ((0, 8, 9), (0, 0, 1), (0, -4, -4), (0, -4, -6))
    assert legible(past.result.title, *past.result.transfers) == (
        "The match has ended early. Jiří pays Anna 0.60 €."
    )
    assert legible(listed_totals(head)).startswith("Anna +0.90 €; Eva")


def test_at_the_brisk_pace_every_trick_is_seen_within_four_seconds(played):
    shown = table("match.pace=brisk")
    pauses = [shown.linger(event) for event in map(shown.hear, played.deal_lines) if event]
    assert [pause for pause in pauses if pause] == [0.4] * 10
